//go:build unix

package probe

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/hilo/hilo/internal/search"
)

func (c Command) build(label string) (*exec.Cmd, error) {
	args := c.Args
	if c.Shell {
		args = []string{"/bin/sh", "-c", strings.Join(args, " ")}
	}
	args, err := expand(args, label)
	if err != nil {
		return nil, err
	}
	return exec.Command(args[0], args[1:]...), nil
}

// Detach gives a command a session of its own, which Ctrl-C does not reach.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// start starts the probe in a session of its own, which is killed if hilo is, until
// release is called. Without a terminal, a prompt for a password fails at once
// instead of hanging.
func (c Command) start(cmd *exec.Cmd) (release func(), err error) {
	Detach(cmd)
	watcher := theWatcher()
	if cmd.Err != nil || watcher == nil {
		return func() {}, cmd.Start() // the search is sound without a watcher
	}
	failure, report, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer failure.Close()
	path := cmd.Path
	cmd.Path, cmd.Args, cmd.ExtraFiles = self(), append([]string{gateName, path}, cmd.Args...), []*os.File{watcher, report}
	err = cmd.Start()
	if report.Close(); err != nil {
		return nil, err
	}
	release = func() { tell(watcher, -cmd.Process.Pid) }
	text, _ := io.ReadAll(failure) // empty once the gate has become the probe
	if errno, err := strconv.Atoi(string(text)); err == nil {
		cmd.Wait()
		release()
		return nil, &os.PathError{Op: "run", Path: path, Err: syscall.Errno(errno)}
	}
	return release, nil
}

// end signals all that is left of the probe, which may be nothing by now.
func end(cmd *exec.Cmd, force bool) {
	signal := syscall.SIGTERM
	if force {
		signal = syscall.SIGKILL
	}
	signalSession(cmd.Process.Pid, signal)
}

// signalSession signals each process group of a session once. Programs such as timeout
// and shells with job control make groups of their own.
func signalSession(session int, signal syscall.Signal) {
	syscall.Kill(-session, signal)
	done := map[int]bool{session: true}
	for again := true; again; { // a group may be made while the list is read
		again = false
		for _, pid := range processes() {
			if sid, _ := unix.Getsid(pid); sid != session {
				continue
			}
			if group, err := unix.Getpgid(pid); err == nil && !done[group] {
				syscall.Kill(-group, signal)
				done[group], again = true, signal == syscall.SIGKILL
			}
		}
	}
}

// processes lists the processes of the machine.
func processes() (pids []int) {
	var names []string
	if dir, err := os.Open("/proc/self/.."); err == nil {
		names, _ = dir.Readdirnames(0)
		dir.Close()
	} else {
		list, _ := exec.Command("ps", "-A", "-o", "pid=").Output()
		names = strings.Fields(string(list))
	}
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

func exitOf(state *os.ProcessState) search.Exit {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return search.Exit{Signal: int(status.Signal())}
	}
	return search.Exit{Status: new(state.ExitCode())}
}
