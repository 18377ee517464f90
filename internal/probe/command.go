// Package probe runs one probe of a real search as a process, and turns the way it
// ends into a verdict.
//
// # Labels that are refused
//
// A label is plain if it has only letters, digits and the characters "._-+/:@". Any other is
// refused:
//
//   - in an argument that looks like code, since it has a space, a quote or one of "({;|"; a label
//     may still have the characters "~,=%" there
//   - in the arguments of ssh, eval and the like
//   - in a nested shell, a pipe to a shell, $((…)), ${…} or a quoted here-document
//
// # Processes
//
// If the system refuses a kill, as for a process of another user, the search stops and names the
// process. Ctrl-Z suspends only hilo, and not the probe.
//
// # Windows
//
// A line of shell goes to cmd.exe, with a label that is not plain in double quotes. A label with a
// double quote, %, ! or ^ is refused. In the arguments of cmd /c, PowerShell or a batch file, only
// plain labels are taken.
//
// cmd.exe exits 1 for a command that it cannot find, which is a fail. So the first command of a
// line is checked before the search starts, but the later ones are not.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// DefaultPlaceholder usually stands for the label in an argument, and Variable holds the
// label in the environment.
const (
	DefaultPlaceholder = "{}"
	Variable           = "HILO_VALUE"
)

// A Command is a test to run on one value after another.
type Command struct {
	Args         []string
	Placeholder  string        // It stands for the label in Args. If it is empty, nothing does.
	Shell        bool          // The arguments, joined, are a line for the shell.
	Timeout      time.Duration // Zero means none.
	Dir          string        // The probe runs here, or else where hilo does.
	Env          []string      // If it is nil, the probe has hilo's.
	ShellScripts bool          // A script without a #! line is for sh, as in git bisect run.
	Weighed      bool          // Its peak memory is to be measured. It has no Stdout or Capture then.
	Output       io.Writer     // If set, it gets the probe's stdout and stderr.
	Input        io.Reader     // If set, it is the probe's stdin.
	Stdout       io.Writer     // If set, it takes stdout away from Output and the tail.
	Capture      io.Writer     // If set, it gets a copy of stdout.
	Terminal     *Terminal     // If set, the probe is interactive, and has no Input or Stdout.

	added []string // These variables are added to its environment.
}

// A Result is a probe that has ended.
type Result struct {
	evidence.Exit
	Tail string // This is the end of its output, unless that went only to a terminal.
	Lost error  // It says why not all of the output could be passed on.

	// This is what it has used, with the processes that it has waited for. It is zero after a timeout.
	Wall, CPU time.Duration
	Memory    float64 // This is the most bytes that any one of them held.
}

// UsesPlaceholder reports whether a label is put into any of the arguments.
func (c Command) UsesPlaceholder() bool { return len(c.split(c.line())) > 1 }

// split returns the parts of text between its placeholders.
func (c Command) split(text string) []string {
	if c.Placeholder == "" {
		return []string{text}
	}
	return strings.Split(text, c.Placeholder)
}

// line returns the arguments as a line for the shell.
func (c Command) line() string { return strings.Join(c.Args, " ") }

// Check reports the first of the labels that c might not get just as it is.
func (c Command) Check(labels []string) error {
	// All that matters of a label is which special characters it has, and whether it ends
	// in a backslash. So one label of each kind is tried.
	tried := map[string]bool{}
	for _, label := range labels {
		kind := fmt.Sprint(specialCharacters(label), strings.HasSuffix(label, `\`))
		if isPlain(label) || tried[kind] {
			continue
		}
		if _, err := c.build(label); err != nil {
			return err
		}
		tried[kind] = true
	}
	return nil
}

// Run runs c on a label. A probe that ctx interrupts gives an error and no result, but one
// that has ended keeps its result.
//
// When Run returns, the probe and all in its session are gone. If the system refuses to kill
// one of them, the error wraps [evidence.ErrStillRunning], and a probe that has ended or timed out still
// has its result.
func (c Command) Run(ctx context.Context, label string) (result Result, err error) {
	cmd, err := c.build(label)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return result, err
	}
	cmd.Dir, cmd.Env = c.Dir, c.Env
	cmd.Env = slices.Concat(cmd.Environ(), c.added, []string{Variable + "=" + label})
	path := c.programPath(cmd)
	if err := checkLineEnds(c.Dir, path); err != nil {
		return result, err
	}
	output, err := c.connect(cmd)
	if err != nil {
		return result, err
	}
	interruption := func(evidence.Exit) error { return nil }
	if c.Terminal != nil {
		interruption = watchForInterrupt(ctx)
	}
	p, notStarted := c.start(cmd)
	if notStarted == nil {
		result = p.wait(ctx, c.Timeout)
		err = p.finish()
	}
	output.close()
	switch stopped := interruption(result.Exit); {
	case c.ShellScripts && errors.Is(notStarted, syscall.ENOEXEC):
		c.Args, c.ShellScripts = append([]string{"/bin/sh", path}, c.Args[1:]...), false
		return c.Run(ctx, label)
	case notStarted != nil:
		return result, fmt.Errorf("the command cannot start: %w", c.explainStart(path, notStarted))
	case stopped != nil || result.Exit == (evidence.Exit{}):
		return Result{}, cmp.Or(err, ctx.Err(), stopped)
	}
	result.Tail, result.Lost = string(output.tail), output.err
	return result, err
}

// programPath returns the path of the program that cmd runs. In a line for the shell, that is
// the first word if it is a path.
func (c Command) programPath(cmd *exec.Cmd) string {
	first, _, _ := strings.Cut(strings.TrimSpace(c.Args[0]), " ")
	if c.Shell && strings.Contains(first, "/") {
		return first
	}
	return cmd.Path
}
