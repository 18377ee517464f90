//go:build unix

package probe

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"github.com/hilo/hilo/internal/search/evidence"
)

// build returns the command that gets the label.
func (c Command) build(label string) (*exec.Cmd, error) {
	if c.Shell {
		line, err := expandLine(c.split(c.line()), "sh", label)
		if err != nil {
			return nil, err
		}
		return exec.Command("/bin/sh", "-c", line), nil
	}
	args, err := c.expand(label)
	if err != nil {
		return nil, err
	}
	return exec.Command(args[0], args[1:]...), nil
}

// checkProgram has nothing to check, since sh has a status of its own for a missing program.
func (c Command) checkProgram() error { return nil }

// Detach gives a command a session of its own, which Ctrl-C does not reach.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// terminate asks the probe to end, with all in its session if it has one.
func (p *process) terminate() {
	if p.detached {
		signalSession(p.cmd.Process.Pid, syscall.SIGTERM)
	} else {
		p.cmd.Process.Signal(syscall.SIGTERM)
	}
}

// killSession kills all in the probe's session if it has one, and reports what survives.
func (p *process) killSession() error {
	if !p.detached {
		return nil
	}
	members := signalSession(p.cmd.Process.Pid, syscall.SIGKILL)
	unwatch(p.cmd.Process.Pid)
	return survivorAmong(members)
}

// refusesKill kills the probe itself if it still runs, and reports whether that was refused.
func (p *process) refusesKill() bool {
	select {
	case <-p.ended:
		return false // Its number may be another's by now.
	default:
		return kill(p.cmd.Process.Pid, syscall.SIGKILL) == syscall.EPERM
	}
}

// name returns the name of the program that the probe runs by now.
func (p *process) name() string {
	name, _ := describe(p.cmd.Process.Pid)
	return name
}

func exitOf(state *os.ProcessState) evidence.Exit {
	status := state.Sys().(syscall.WaitStatus)
	if status.Signaled() {
		return evidence.Exit{Signal: int(status.Signal())}
	}
	return evidence.Exit{Status: new(state.ExitCode())}
}

const knowsUsage = true

// peakMemory returns the most bytes that a process held. Only macOS counts those in bytes.
func peakMemory(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
