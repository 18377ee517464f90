// Package probe runs one probe of a real search as a process, and turns the way it
// ends into a verdict.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/hilo/hilo/internal/search"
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
	Args         []string
	Shell        bool          // the arguments, joined, are a line for the shell
	Timeout      time.Duration // 0 for none
	Dir          string        // where it runs; by default where hilo does
	Env          []string      // by default hilo's
	ShellScripts bool          // a script without a #! line is for sh, as in git bisect run
	Output       io.Writer     // for the probes' stdout and stderr, or nil
	Verbatim     bool          // the arguments hold no placeholder, whatever they look like
	Input        io.Reader     // for stdin, or nil
	Stdout       io.Writer     // takes stdout away from Output and the tail, if set
}

// A Result is a probe that has ended.
type Result struct {
	search.Exit
	Tail string // the end of its output
	Lost error  // why not all of its output could be passed on
}

// Check reports the first of the labels that c might not get just as it is.
func (c Command) Check(labels []string) error {
	seen := map[string]bool{}
	for _, label := range labels {
		// What matters of a label is which special characters it has, and its last one.
		kind := strings.Map(func(r rune) rune {
			if isPlain(string(r)) {
				return -1
			}
			return r
		}, label)
		if kind += fmt.Sprint(strings.HasSuffix(label, `\`)); !isPlain(label) && !seen[kind] {
			if _, err := c.build(label); err != nil {
				return err
			}
			seen[kind] = true
		}
	}
	return nil
}

// Run runs c on a label. When it returns, the probe and all in its session are gone.
// A probe that ctx interrupts gives an error, but one that has ended keeps its result.
func (c Command) Run(ctx context.Context, label string) (Result, error) {
	cmd, err := c.command(label)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Result{}, err
	}
	cmd.Dir, cmd.Env = c.Dir, slices.Clip(c.Env)
	cmd.Env = append(cmd.Environ(), Variable+"="+label)

	// With a pipe of its own, a process that the probe leaves behind cannot hold up Wait.
	r, w, err := os.Pipe()
	if err != nil {
		return Result{}, err
	}
	defer r.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = c.Input, cmp.Or[io.Writer](c.Stdout, w), w, grace
	path, release := cmd.Path, func() {}
	if first, _, _ := strings.Cut(strings.TrimSpace(c.Args[0]), " "); c.Shell && strings.Contains(first, "/") {
		path = first
	}
	if err = checkLineEnds(c.Dir, path); err == nil {
		if release, err = c.start(cmd); err != nil {
			err = c.explainStart(path, err)
		}
	}
	if w.Close(); c.ShellScripts && errors.Is(err, syscall.ENOEXEC) {
		c.Args, c.ShellScripts = slices.Concat([]string{"/bin/sh", path}, c.Args[1:]), false
		return c.Run(ctx, label)
	} else if err != nil {
		return Result{}, fmt.Errorf("the command cannot start: %w", err)
	}
	defer release()
	out := &sink{to: c.Output}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		io.Copy(out, r) // it ends when r is closed; out keeps its own error
	}()

	exit := c.wait(ctx, cmd)
	select {
	case <-copied:
	case <-time.After(grace): // a daemon has left the session, and kept the pipe
		r.Close()
		<-copied
	}
	if n := len(out.tail); n > 0 && out.tail[n-1] != '\n' && c.Output != nil {
		io.WriteString(c.Output, "\n") // so that the next line starts on its own
	}
	if exit == (search.Exit{}) {
		return Result{}, ctx.Err()
	}
	return Result{exit, string(out.tail), out.err}, nil
}

// wait returns how the probe ended, or no exit if ctx ended it.
func (c Command) wait(ctx context.Context, cmd *exec.Cmd) (exit search.Exit) {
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
		end(cmd, true)
		<-ended
	}()
	select {
	case <-ended:
		return exitOf(cmd.ProcessState)
	case <-timeout:
		exit.Timeout = c.Timeout.Seconds()
	case <-ctx.Done():
	}
	select {
	case <-ended: // just now, or long ago while hilo was suspended
		return exitOf(cmd.ProcessState)
	case <-time.After(20 * time.Millisecond):
	}
	end(cmd, false)
	select {
	case <-ended:
	case <-time.After(grace):
	}
	return exit
}

func (c Command) command(label string) (*exec.Cmd, error) {
	if c.Verbatim {
		return exec.Command(c.Args[0], c.Args[1:]...), nil
	}
	return c.build(label)
}
