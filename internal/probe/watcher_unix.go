//go:build unix

package probe

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"syscall"
)

// No detached probe may outlive hilo, however that dies. Two helpers see to it, and both are
// this program again, started under another name.
//
// The watcher reads the sessions of the probes from a pipe, and kills them when the
// pipe is closed, which hilo's death does. The gate writes its own session to that
// pipe and only then becomes the probe. It holds the pipe open until it has, so there
// is no moment at which a probe runs unknown to the watcher.
const (
	watcherName = "(probe watcher)"
	gateName    = "(probe gate)"
)

func init() {
	switch os.Args[0] {
	case watcherName:
		watch()
		os.Exit(0)
	case gateName:
		gate(os.Args[1], os.Args[2:])
		os.Exit(126)
	}
}

// self returns the path of this program. On Linux it outlasts the file.
func self() string {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe"
	}
	path, _ := os.Executable()
	return path
}

// theWatcher returns the pipe to the watcher, or nil if that cannot be started.
var theWatcher = sync.OnceValue(func() *os.File {
	r, w, err := os.Pipe()
	if err != nil {
		return nil
	}
	defer r.Close()
	cmd := &exec.Cmd{Path: self(), Args: []string{watcherName}, Dir: "/", Stdin: r}
	Detach(cmd)
	if cmd.Start() != nil {
		w.Close()
		return nil
	}
	return w
})

// startDetached starts a command that has been detached. Its session is killed if hilo is, until unwatch
// is called.
func startDetached(cmd *exec.Cmd) error {
	watcher := theWatcher()
	if cmd.Err != nil || watcher == nil {
		return cmd.Start() // The search is sound without a watcher.
	}
	failure, report, err := os.Pipe()
	if err != nil {
		return err
	}
	defer failure.Close()
	path := cmd.Path
	cmd.Path = self()
	cmd.Args = append([]string{gateName, path}, cmd.Args...)
	cmd.ExtraFiles = []*os.File{watcher, report}
	err = cmd.Start()
	report.Close()
	if err != nil {
		return err
	}

	// The gate reports nothing if it has become the probe.
	var errno syscall.Errno
	if _, err := fmt.Fscan(failure, &errno); err != nil {
		return nil
	}
	cmd.Wait()
	unwatch(cmd.Process.Pid)
	return &os.PathError{Op: "run", Path: path, Err: errno}
}

// unwatch takes a session back from the watcher. Like any write to a nil file, that does nothing if there is none.
func unwatch(session int) { fmt.Fprintln(theWatcher(), -session) }

// CreateAtDeath has a file created if hilo dies, once the probes are gone. The empty path takes that back.
func CreateAtDeath(path string) { fmt.Fprintf(theWatcher(), "%q\n", path) }

func watch() {
	toCreate := ""
	sessions := map[int]bool{}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		if session, err := strconv.Atoi(lines.Text()); err != nil {
			toCreate, _ = strconv.Unquote(lines.Text())
		} else if session > 1 {
			sessions[session] = true
		} else {
			delete(sessions, -session)
		}
	}
	for session := range sessions {
		signalSession(session, syscall.SIGKILL)
	}
	os.WriteFile(toCreate, nil, 0o666)
}

// gate returns only if the program cannot be run, and then reports why.
func gate(path string, args []string) {
	const watcher, report = 3, 4
	fmt.Fprintln(os.NewFile(watcher, "watcher"), os.Getpid())
	syscall.CloseOnExec(watcher)
	syscall.CloseOnExec(report)
	errno := syscall.Exec(path, args, os.Environ())
	fmt.Fprintf(os.NewFile(report, "report"), "%d", errno)
}
