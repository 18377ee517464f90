package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/probe"
)

// A runner carries out one search.
type runner struct {
	*app
	*spec.Problem
	flags   *runFlags
	options hilo.SearchOptions
	command probe.Command
	rules   probe.Rules

	search   *hilo.Search
	dialogue *dialogue // if there is no command
	journal  *journal.Journal
	entries  []journal.Entry // one for each probe of the search
	resumed  int             // of those, from the journal
}

func (r *runner) run(ctx context.Context) (err error) {
	if r.command.Args == nil {
		if r.dialogue, err = r.newDialogue(ctx, r.stderr); err != nil {
			return err
		}
	}
	if r.flags.journal != "" {
		if r.journal, err = journal.Open(r.flags.journal, r.identity()); err != nil {
			return r.journalError(err)
		}
		defer r.journal.Close()
		if err := r.resume(); err != nil {
			return r.journalError(err)
		}
	}
	var outputs []io.Writer
	if r.flags.showOutput {
		outputs = append(outputs, r.stderr)
	}
	if r.flags.log != "" {
		log, err := r.openLog()
		if err != nil {
			return err
		}
		defer log.Close()
		outputs = append(outputs, log)
	}
	r.command.Output = io.MultiWriter(outputs...)

	r.announce()
	for more := true; more && err == nil; {
		more, err = r.step(ctx)
	}
	return r.conclude(ctx, err)
}

func (r *runner) openLog() (*os.File, error) {
	log, err := os.OpenFile(r.flags.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, exitError{exitFailed, fmt.Errorf("--log: %w", err)}
	}
	info, _ := log.Stat()
	if other, err := os.Stat(r.flags.journal); err == nil && os.SameFile(info, other) {
		log.Close()
		return nil, errors.New("--log and --journal name the same file")
	}
	return log, nil
}

// step makes one probe, and reports whether there was one to make.
func (r *runner) step(ctx context.Context) (bool, error) {
	x, ok, err := r.search.Next(ctx)
	if !ok && (err != nil || r.dialogue == nil || r.dialogue.echo || len(r.entries) == 0) {
		return false, err
	}
	start := time.Now()
	e := journal.Entry{Value: &x, Label: label(r.Problem, x)}
	if !ok {
		// At a keyboard, the last answer can be a slip like any other.
		if e.Verdict, _ = r.dialogue.choose("That ends the search:", "done", journal.Undo); e.Verdict != journal.Undo {
			return false, nil
		}
	} else if r.dialogue != nil {
		e.Verdict, err = r.dialogue.choose(fmt.Sprintf("Test %s:", r.Name(x)), "pass", "fail", "skip", journal.Undo)
		if err == io.EOF {
			err = errors.New("there are no more answers")
		}
	} else {
		r.probing.Lock() // until the probe is gone and its verdict is safe
		defer r.probing.Unlock()
		err = r.execute(ctx, &e)
	}
	if err != nil {
		return false, err
	}
	e.Seconds, e.Time = time.Since(start).Round(time.Microsecond).Seconds(), time.Now().UTC().Truncate(time.Second)

	if e.Verdict == journal.Undo {
		if e.Value, e.Label = nil, ""; len(r.entries) == 0 {
			r.say("there is nothing to undo")
			return true, nil
		}
	}
	if err := r.apply(e); err != nil {
		return false, err
	}
	defer r.tell(e) // only once it is on the disk, so that no verdict is shown and then lost
	if r.journal != nil {
		if err := r.journal.Append(e); err != nil {
			return false, r.journalError(err)
		}
	}
	return true, nil
}

// execute runs the command on the value of e, and fills in the verdict.
func (r *runner) execute(ctx context.Context, e *journal.Entry) error {
	name := r.Name(*e.Value)
	fmt.Fprintf(r.command.Output, "== hilo: probing %s\n", name)
	stop := func() {}
	if !r.flags.showOutput {
		_, stop = r.progress("probing " + name)
	}
	result, err := r.command.Run(ctx, r.Label(*e.Value))
	if stop(); err != nil {
		return err
	}
	exit, tail := result.Exit, result.Tail
	v, err := r.rules.Judge(exit)
	if err != nil {
		if lines := strings.Split(strings.TrimSpace(tail), "\n"); !r.flags.showOutput && lines[0] != "" {
			for _, line := range lines[max(0, len(lines)-5):] {
				r.say("| %s", line)
			}
		}
		return fmt.Errorf("the probe of %s gave no verdict: %w", name, err)
	}
	e.Exit, e.Verdict = exit, v.String()
	return nil
}

// apply hands an entry to the search.
func (r *runner) apply(e journal.Entry) error {
	if e.Verdict == journal.Undo {
		r.search.Undo()
		r.entries = r.entries[:len(r.search.Report().Probes)]
		r.resumed = min(r.resumed, len(r.entries))
		return nil
	}
	err := r.search.Record(*e.Value, verdictOf(e.Verdict))
	if err == nil {
		r.entries = append(r.entries, e)
	}
	return err
}

func (r *runner) identity() journal.Search {
	s := journal.Search{Range: r.Range.String(), Command: r.command.Args, Shell: r.command.Shell,
		Find: r.flags.find, Step: r.options.Step, Repeat: r.options.Repeat}
	if r.Labels != nil {
		s.Labels = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.Join(r.Labels, "\x00"))))
	}
	return s
}

// resume replays the journal, provided that today's flags agree with its verdicts.
func (r *runner) resume() error {
	for i, e := range r.journal.Entries {
		err := r.apply(e)
		if v, _ := r.rules.Judge(e.Exit); err == nil && e.Exit != (probe.Exit{}) {
			if limit := r.command.Timeout.Seconds(); v.String() != e.Verdict || e.Timeout > 0 && (limit == 0 || limit > e.Timeout) {
				err = fmt.Errorf("it counts %q as a %s, and these flags do not", e.Exit, e.Verdict)
			}
		}
		if err != nil {
			return fmt.Errorf("entry %d does not fit this search: %w; %w", i+1, err, journal.ErrRefused)
		}
	}
	r.resumed = len(r.entries)
	return r.journal.Begin()
}

func (r *runner) journalError(err error) error {
	status := exitFailed
	if errors.Is(err, journal.ErrRefused) {
		status = exitUsage
	}
	return exitError{status, fmt.Errorf("the journal %s: %w", r.flags.journal, err)}
}
