//go:build unix

package probe

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func shellCommand(line, value string) *exec.Cmd {
	return exec.Command("/bin/sh", "-c", substitute(line, value))
}

func checkArguments(*exec.Cmd, string) error { return nil }

// isolate gives the probe a session, and so a process group, of its own. Without a
// terminal, a prompt for a password fails at once instead of hanging.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// watch has the probe's process group killed if hilo is, until release is called.
// The watcher waits on a pipe that only hilo's death closes.
func watch(cmd *exec.Cmd) (release func()) {
	watcher := exec.Command("/bin/sh", "-c", "read line; kill -KILL -"+strconv.Itoa(cmd.Process.Pid))
	isolate(watcher)
	if _, err := watcher.StdinPipe(); err != nil || watcher.Start() != nil {
		return func() {} // the search is sound without it
	}
	return func() {
		watcher.Process.Kill()
		watcher.Wait()
	}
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
