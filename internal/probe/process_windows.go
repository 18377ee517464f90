package probe

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// build returns the command that gets the label.
func (c Command) build(label string) (*exec.Cmd, error) {
	if c.Shell {
		line, err := expandCmdLine(c.split(c.line()), label)
		cmd := exec.Command("cmd.exe")
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /D /V:ON /S /C "` + line + `"`}
		return cmd, cmp.Or(err, checkProgram(c.Dir, c.line()))
	}
	cmd, err := c.expand(label)
	ext := strings.ToLower(filepath.Ext(cmd.Path))
	if (ext == ".bat" || ext == ".cmd") && !isPlain(label) && c.UsesPlaceholder() {
		return nil, refuse(label, "cmd.exe would read it as code, as it does the arguments of a batch file")
	}
	return cmd, err
}

// Detach gives a command a process group of its own, which Ctrl-C does not reach.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
}

// checkProgram reports a line whose first program cmd.exe will not find. It would exit 1,
// which would pass for a fail.
func checkProgram(dir, line string) error {
	name := firstProgram(line)
	_, err := exec.LookPath(name)
	here, _ := filepath.Glob(filepath.Join(dir, name) + "*")
	if name != "" && err != nil && here == nil {
		return fmt.Errorf("the command cannot start: cmd.exe will not find %q", name)
	}
	return nil
}
