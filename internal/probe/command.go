// Package probe runs one probe of a real search as a process, and turns the way it
// ends into a verdict.
package probe

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Placeholder stands for the value in an argument, and Variable holds it in the
// environment.
const (
	Placeholder = "{}"
	Variable    = "HILO_VALUE"
)

// grace is how long a process has between being asked to end and being killed.
const grace = time.Second

// A Command is a test to run on one value after another.
type Command struct {
	Args    []string
	Shell   bool          // the arguments, joined, are a line for the shell
	Timeout time.Duration // 0 for none
	Output  io.Writer     // for the probes' stdout and stderr, or nil
}

// An Exit is how a probe ended: by exactly one of a status, a signal and a timeout.
type Exit struct {
	Status  *int    `json:"status,omitempty"`
	Signal  int     `json:"signal,omitempty"`
	Timeout float64 `json:"timeout,omitempty"` // the limit, in seconds
}

// Run runs c on a value. It returns how that ended and the end of its output. When
// it returns, the probe and all in its process group are gone. A probe that ctx
// interrupts gives an error.
func (c Command) Run(ctx context.Context, value string) (Exit, string, error) {
	var cmd *exec.Cmd
	if c.Shell {
		cmd = shellCommand(strings.Join(c.Args, " "), value)
	} else {
		args := make([]string, len(c.Args))
		for i, arg := range c.Args {
			if args[i] = strings.ReplaceAll(arg, Placeholder, value); isScript(c.Args, i) {
				args[i] = substitute(arg, value)
			}
		}
		cmd = exec.Command(args[0], args[1:]...)
		if err := checkArguments(cmd, value); err != nil {
			return Exit{}, "", err
		}
	}
	cmd.Env = append(os.Environ(), Variable+"="+value)
	isolate(cmd)

	// With a pipe of its own, a process that the probe leaves behind cannot hold up Wait.
	r, w, err := os.Pipe()
	if err != nil {
		return Exit{}, "", err
	}
	defer r.Close()
	cmd.Stdout, cmd.Stderr = w, w
	err = cmd.Start()
	w.Close()
	if err != nil {
		if len(c.Args) == 1 && strings.Contains(c.Args[0], " ") {
			err = fmt.Errorf("%w; if that is a line of shell, add --shell", err)
		}
		return Exit{}, "", fmt.Errorf("the command cannot start: %w", err)
	}
	defer watch(cmd)()
	out := &sink{to: c.Output}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		io.Copy(out, r) // it ends when r is closed; out keeps its own error
	}()

	exit := c.wait(ctx, cmd)
	select {
	case <-copied:
	case <-time.After(grace): // a daemon has left the group, and kept the pipe
		r.Close()
		<-copied
	}
	if n := len(out.tail); n > 0 && out.tail[n-1] != '\n' && c.Output != nil {
		io.WriteString(c.Output, "\n") // so that the next line starts on its own
	}
	if ctx.Err() != nil {
		return Exit{}, "", ctx.Err()
	}
	return exit, string(out.tail), out.err
}

func (c Command) wait(ctx context.Context, cmd *exec.Cmd) (exit Exit) {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		cmd.Wait() // the process state tells all
	}()
	var timeout <-chan time.Time
	if c.Timeout > 0 {
		timeout = time.After(c.Timeout)
	}
	defer func() {
		endGroup(cmd, true)
		<-ended
	}()
	select {
	case <-ended:
		return exitOf(cmd.ProcessState)
	case <-timeout:
		select {
		case <-ended: // long ago, perhaps, while hilo was suspended
			return exitOf(cmd.ProcessState)
		case <-time.After(20 * time.Millisecond):
			exit.Timeout = c.Timeout.Seconds()
		}
	case <-ctx.Done():
	}
	endGroup(cmd, false)
	select {
	case <-ended:
	case <-time.After(grace):
	}
	return exit
}

const tailBytes = 2000

// A sink passes output on and keeps the end of it. It never blocks a probe by failing.
type sink struct {
	to   io.Writer
	tail []byte
	err  error
}

func (s *sink) Write(p []byte) (int, error) {
	if s.to != nil && s.err == nil {
		if _, err := s.to.Write(p); err != nil {
			s.err = fmt.Errorf("the probe's output cannot be written: %w", err)
		}
	}
	s.tail = append(s.tail, p[max(0, len(p)-tailBytes):]...)
	s.tail = s.tail[max(0, len(s.tail)-tailBytes):]
	return len(p), nil
}
