package searches

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/session"
)

// run probes until the search ends, and reports it. Without a test it asks the user.
func (r *reporter) run(ctx context.Context, p processes, f *probeFlags) error {
	r.outputShown = f.showOutput || f.interactive
	test, err := r.testOf(ctx, p)
	if err != nil {
		return err
	}
	if err := r.session.Resume(ctx); err != nil {
		return err
	}
	disconnect, err := f.connect(r.Console, p, r.setup)
	if err != nil {
		return err
	}
	defer disconnect()

	r.announce()
	r.Busy.Lock() // The process must last until every probe is gone, and all is put back.
	stopped, mess := r.session.Run(ctx, test, r)
	r.Busy.Unlock()
	err = r.conclude(ctx, stopped)
	if mess != nil {
		r.Note("%v", mess)
		return cmp.Or(err, console.Failed(nil))
	}
	return err
}

// testOf returns what the session does at each value.
func (r *reporter) testOf(ctx context.Context, p processes) (test session.Test, err error) {
	if p.build != nil {
		test.Build = func(ctx context.Context, x uint64, slot int, dir string) error {
			return r.in(dir, p.build).Build(ctx, x, slot)
		}
	}
	if p.test != nil {
		test.Prober = func(dir string) search.Prober { return r.in(dir, p.test) }
		return test, nil
	}
	if err := r.setup.CheckByHand(); err != nil {
		return test, err
	}
	dialogue, err := r.NewDialogue(ctx, r.Stderr)
	test.Prober = func(dir string) search.Prober { return person{dialogue, r, dir} }
	return test, err
}

// A shownProcess is a process in a folder, which shows on a terminal how long it has run.
type shownProcess struct {
	process probe.Prober
	r       *reporter
}

func (r *reporter) in(dir string, process *probe.Prober) shownProcess {
	there := *process
	there.Dir = dir
	there.Label = r.subject.label
	if sets, ok := r.subject.(setWords); ok {
		there.Members = sets.sets.Members
	}
	return shownProcess{there, r}
}

func (p shownProcess) Probe(ctx context.Context, x uint64, slot int) (search.Observation, error) {
	defer p.show("probing", x)()
	return p.process.Probe(ctx, x, slot)
}

func (p shownProcess) Build(ctx context.Context, x uint64, slot int) error {
	defer p.show("building", x)()
	return p.process.Build(ctx, x, slot)
}

// show starts to show the progress, unless other lines would run into it.
func (p shownProcess) show(doing string, x uint64) (stop func()) {
	if p.r.outputShown || p.r.setup.Jobs > 1 {
		return func() {}
	}
	_, stop = p.r.Progress(doing + " " + p.r.subject.name(x))
	return stop
}

// A person is a prober that asks the user.
type person struct {
	*console.Dialogue
	r   *reporter
	dir string
}

func (p person) Probe(_ context.Context, x uint64, _ int) (o search.Observation, err error) {
	if p.r.setup.UsesWorktrees() {
		p.r.say("it is checked out in %s", p.dir)
	}
	reply, err := p.Choose(fmt.Sprintf("Test %s:", p.r.subject.name(x)), "pass", "fail", "skip", "undo")
	switch {
	case err == io.EOF:
		return o, errors.New("there are no more answers")
	case err != nil:
		return o, err
	case reply == "undo":
		return o, search.ErrUndo
	}
	err = o.Verdict.UnmarshalText([]byte(reply))
	return o, err
}

// Regrets asks at a keyboard, where the last answer can be a slip like any other.
func (p person) Regrets() bool {
	if !p.AtKeyboard {
		return false
	}
	reply, _ := p.Choose("That ends the search:", "done", "undo")
	return reply == "undo"
}
