package probe

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// grace is how long a process has between being asked to end and being killed.
const grace = time.Second

// A process is a probe that has been started.
type process struct {
	*exec.Cmd
	detached bool          // It leads a session of its own.
	ended    chan struct{} // It is closed once the command has been waited for.
	result   Result        // From then on this has its exit and its usage.
}

// stillRuns returns the error for a process of a probe that the system does not let hilo kill. It wraps
// [evidence.ErrStillRunning], and so outlasts a probe that was stopped.
func stillRuns(pid int, name string) error {
	return fmt.Errorf("%w: hilo is not permitted to kill its process %d (%s), as when that belongs to another user; "+
		"end it yourself, and have the command end what it starts", evidence.ErrStillRunning, pid, words.Printable(name))
}

// start starts cmd. Unless it is interactive it gets a session of its own, where a prompt for
// a password fails at once instead of hanging.
func (c Command) start(cmd *exec.Cmd) (*process, error) {
	p := &process{Cmd: cmd, detached: c.Terminal == nil, ended: make(chan struct{})}
	var weight bytes.Buffer
	if c.Weighed {
		weigh(cmd, &weight)
	}
	start := (*exec.Cmd).Start
	if p.detached {
		Detach(cmd)
		start = startDetached
	}
	started := time.Now()
	if err := start(cmd); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.ended)
		cmd.Wait() // The process state tells all that the error would.
		state := cmd.ProcessState
		p.result = Result{Exit: exitOf(state), Wall: time.Since(started), CPU: state.UserTime() + state.SystemTime(), Memory: peakMemory(state)}
		fmt.Fscan(&weight, &p.result.Memory)
	}()
	return p, nil
}

func exitOf(state *os.ProcessState) evidence.Exit {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return evidence.Exit{Signal: int(status.Signal())}
	}
	return evidence.Exit{Status: new(state.ExitCode())}
}

// wait returns how the probe ended, which is no exit if ctx ended it. A probe that is out of time or
// interrupted is asked to end, and may still run.
func (p *process) wait(ctx context.Context, limit time.Duration) (stopped Result) {
	select {
	case <-p.ended:
		return p.result
	case <-time.After(cmp.Or(limit, math.MaxInt64)):
		stopped.Timeout = limit.Seconds()
	case <-ctx.Done():
	}

	// The probe may have ended just now, or long ago while hilo was suspended.
	patience := 20 * time.Millisecond
	if !p.detached {
		patience = grace // It has had Ctrl-C too, and may be cleaning up.
	}
	if closesWithin(p.ended, patience) {
		return p.result
	}
	p.terminate()
	closesWithin(p.ended, grace)
	return stopped
}

// killProcess does nothing to a process that has been waited for. Tests replace it, since a real
// refusal takes a second user.
var killProcess = (*os.Process).Kill

// finish kills all that is left of the probe, and reports a process that may not be killed.
func (p *process) finish() (survivor error) {
	if p.detached {
		survivor = killSession(p.Process.Pid)
	}
	// A process that has just ended may refuse a kill too, so a refusal is given time.
	if errors.Is(killProcess(p.Process), os.ErrPermission) && !closesWithin(p.ended, grace) {
		return cmp.Or(survivor, stillRuns(p.Process.Pid, filepath.Base(p.Path)))
	}
	<-p.ended
	return survivor
}

// closesWithin waits until done is closed, and reports whether that came within the limit.
func closesWithin(done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}
