package probe

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/hilo/hilo/internal/search/evidence"
)

// build returns the command that gets the label.
func (c Command) build(label string) (*exec.Cmd, error) {
	if c.Shell {
		line, err := expandCmdLine(c.split(c.line()), label)
		if err != nil {
			return nil, err
		}
		cmd := exec.Command("cmd.exe")
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /D /V:ON /S /C "` + line + `"`}
		return cmd, nil
	}
	args, err := c.expand(label)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(args[0], args[1:]...)
	ext := strings.ToLower(filepath.Ext(cmd.Path))
	if (ext == ".bat" || ext == ".cmd") && !isPlain(label) && c.UsesPlaceholder() {
		return nil, &UnsafeError{label, "cmd.exe would read it as code, as it does the arguments of a batch file"}
	}
	return cmd, nil
}

// Detach gives a command a process group of its own, which Ctrl-C does not reach.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
}

// checkProgram reports a line whose first program cmd.exe will not find. It would exit 1,
// which would pass for a fail.
func (c Command) checkProgram() error {
	name := firstProgram(c.line())
	if !c.Shell || name == "" {
		return nil
	}
	_, err := exec.LookPath(name)
	here, _ := filepath.Glob(filepath.Join(c.Dir, name) + "*")
	if err != nil && here == nil {
		return fmt.Errorf("cmd.exe will not find %q", name)
	}
	return nil
}

// startDetached has no watcher, so a probe outlives a hilo that is killed.
func startDetached(cmd *exec.Cmd) error {
	Detach(cmd)
	return cmd.Start()
}

// CreateAtDeath does nothing, for the same reason.
func CreateAtDeath(string) {}

// terminate ends the tree of a probe that still runs. Windows has no gentle way.
func (p *process) terminate() {
	exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.cmd.Process.Pid)).Run()
}

// killSession does nothing, since Windows has no sessions that would hold what a probe left.
func (p *process) killSession() error { return nil }

// refusesKill kills the probe itself if it still runs, and reports whether that was refused.
func (p *process) refusesKill() bool { return errors.Is(p.cmd.Process.Kill(), os.ErrPermission) }

// name returns the name of the program that the probe runs.
func (p *process) name() string { return filepath.Base(p.cmd.Path) }

func exitOf(state *os.ProcessState) evidence.Exit {
	return evidence.Exit{Status: new(state.ExitCode())}
}

// Windows does not tell how much memory a process held once it has ended, nor what its children have used.
const knowsUsage = false

func peakMemory(*os.ProcessState) float64 { return 0 }
