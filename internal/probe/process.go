package probe

import (
	"context"
	"fmt"
	"os/exec"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// grace is how long a process has between being asked to end and being killed.
const grace = time.Second

// A process is a probe that has been started.
type process struct {
	cmd      *exec.Cmd
	detached bool          // It leads a session of its own.
	ended    chan struct{} // It is closed once cmd has been waited for.
	wall     time.Duration // It has run so long by then.
}

// A SurvivorError is a process of a probe that the system does not let hilo kill.
type SurvivorError struct {
	PID  int
	Name string
}

func (e *SurvivorError) Error() string {
	return fmt.Sprintf("the probe's process %d (%s) still runs, and hilo is not permitted to kill it, as when it belongs to another user; "+
		"end it yourself, and have the command end what it starts", e.PID, words.Printable(e.Name))
}

// Unwrap returns [evidence.ErrStillRunning], so that the error outlasts a probe that was stopped.
func (e *SurvivorError) Unwrap() error { return evidence.ErrStillRunning }

// start starts cmd. Unless it is interactive it gets a session of its own, where a prompt for
// a password fails at once instead of hanging.
func (c Command) start(cmd *exec.Cmd) (*process, error) {
	if err := c.checkProgram(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, detached: c.Terminal == nil, ended: make(chan struct{})}
	start := (*exec.Cmd).Start
	if p.detached {
		start = startDetached
	}
	started := time.Now()
	if err := start(cmd); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.ended)
		cmd.Wait() // The process state tells all that the error would.
		p.wall = time.Since(started)
	}()
	return p, nil
}

// wait returns how the probe ended, or no exit if ctx ended it. A probe that is out of time or
// interrupted is asked to end, and may still run.
func (p *process) wait(ctx context.Context, limit time.Duration) evidence.Exit {
	var timeout <-chan time.Time
	if limit > 0 {
		timeout = time.After(limit)
	}
	var exit evidence.Exit
	select {
	case <-p.ended:
		return exitOf(p.cmd.ProcessState)
	case <-timeout:
		exit.Timeout = limit.Seconds()
	case <-ctx.Done():
	}

	// The probe may have ended just now, or long ago while hilo was suspended.
	patience := 20 * time.Millisecond
	if !p.detached {
		patience = grace // It has had Ctrl-C too, and may be cleaning up.
	}
	if closesWithin(p.ended, patience) {
		return exitOf(p.cmd.ProcessState)
	}
	p.terminate()
	closesWithin(p.ended, grace)
	return exit
}

// finish kills all that is left of the probe, and reports a process that may not be killed.
func (p *process) finish() error {
	survivor := p.killSession()

	// A process that has just ended may refuse a kill too, so a refusal is given time.
	if p.refusesKill() && !closesWithin(p.ended, grace) {
		return &SurvivorError{p.cmd.Process.Pid, p.name()}
	}
	<-p.ended
	return survivor
}

// usage returns what the probe has used, or nothing if it still runs.
func (p *process) usage() Usage {
	select {
	case <-p.ended:
		state := p.cmd.ProcessState
		return Usage{Wall: p.wall, CPU: state.UserTime() + state.SystemTime(), Memory: peakMemory(state)}
	default:
		return Usage{}
	}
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
