//go:build unix

package probe

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// build returns the command that gets the label.
func (c Command) build(label string) (*exec.Cmd, error) {
	if !c.Shell {
		return c.expand(label)
	}
	line, err := expandLine(c.split(c.line()), "sh", label)
	return exec.Command("/bin/sh", "-c", line), err
}

// Detach gives a command a session of its own, which Ctrl-C does not reach.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// terminate asks the probe to end, with all in its session if it has one.
func (p *process) terminate() {
	if p.detached {
		signalSession(p.Process.Pid, syscall.SIGTERM)
	} else {
		p.Process.Signal(syscall.SIGTERM)
	}
}

// killSession kills all in a session, and reports what survives.
func killSession(session int) error {
	members := signalSession(session, syscall.SIGKILL)
	unwatch(session)
	return survivorAmong(members)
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
