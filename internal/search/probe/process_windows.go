package probe

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/hilo/hilo/internal/search"
)

func (c Command) build(label string) (*exec.Cmd, error) {
	if c.Shell {
		line, err := expandCmdLine(strings.Join(c.Args, " "), label)
		cmd := exec.Command("cmd.exe")
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /D /V:ON /S /C "` + line + `"`}
		return cmd, err
	}
	args, err := expand(c.Args, label)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(args[0], args[1:]...)
	ext := strings.ToLower(filepath.Ext(cmd.Path))
	if (ext == ".bat" || ext == ".cmd") && !isPlain(label) && strings.Contains(strings.Join(c.Args, " "), Placeholder) {
		return nil, &UnsafeError{label, "cmd.exe would read it as code, as it does the arguments of a batch file"}
	}
	return cmd, nil
}

// Detach gives a command a process group of its own, which Ctrl-C does not reach.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
}

// start has no watcher: a probe outlives a hilo that is killed.
func (c Command) start(cmd *exec.Cmd) (release func(), err error) {
	// cmd.exe exits 1 for a command that it cannot find, which would pass for a fail.
	if name := firstProgram(strings.Join(c.Args, " ")); c.Shell && name != "" {
		_, inPath := exec.LookPath(name)
		if here, _ := filepath.Glob(filepath.Join(cmd.Dir, name) + "*"); inPath != nil && here == nil {
			return nil, fmt.Errorf("cmd.exe will not find %q", name)
		}
	}
	Detach(cmd)
	return func() {}, cmd.Start()
}

// end ends the tree of a probe that still runs. Windows has no gentle way.
func end(cmd *exec.Cmd, force bool) {
	if force {
		cmd.Process.Kill()
	} else {
		exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

func exitOf(state *os.ProcessState) search.Exit { return search.Exit{Status: new(state.ExitCode())} }
