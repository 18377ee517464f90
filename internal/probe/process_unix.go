//go:build unix

package probe

import (
	"os"
	"os/exec"
	"syscall"
)

func shellCommand(line, value string) *exec.Cmd {
	return exec.Command("/bin/sh", "-c", substitute(line, value))
}

func checkArguments(*exec.Cmd, string) error { return nil }

// isolate gives the probe a process group of its own.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

// endGroup signals the probe's process group, which may be empty by now.
func endGroup(cmd *exec.Cmd, force bool) {
	signal := syscall.SIGTERM
	if force {
		signal = syscall.SIGKILL
	}
	syscall.Kill(-cmd.Process.Pid, signal)
	if force {
		cmd.Process.Kill() // it may have left the group
	}
}

func exitOf(state *os.ProcessState) Exit {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return Exit{Signal: int(status.Signal())}
	}
	return Exit{Status: new(state.ExitCode())}
}
