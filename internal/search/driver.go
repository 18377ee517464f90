package search

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
)

// Rules are what a driver keeps to.
type Rules struct {
	Budget *exact.Num     // a cap on the prices
	Time   *time.Duration // a cap on the time that probes take
	Jobs   int            // probes at once; 0 means 1
	Repeat int            // runs of one value that are undone together; at least 1
}

// A Driver carries out a search. [Driver.Run] does so with a prober; a simulation or a
// person can call [Driver.Next] and [Driver.Record] instead. It is not safe for
// concurrent use.
type Driver struct {
	strategy Strategy
	rules    Rules
	journal  Journal // or nil

	log           []Observation
	spent         exact.Num
	took, longest time.Duration
	stuck         Ending // why Next found no probe, if the evidence does not say
}

// NewDriver returns a driver for a strategy that has observed nothing.
func NewDriver(s Strategy, rules Rules) *Driver { return &Driver{strategy: s, rules: rules} }

// Strategy returns the strategy, which is nil for a zero Driver.
func (d *Driver) Strategy() Strategy { return d.strategy }

// Observations returns all that were not undone, in order. The caller must not change them.
func (d *Driver) Observations() []Observation { return d.log }

// State returns what is known now.
func (d *Driver) State() State {
	s := State{d.strategy.Known(), d.spent}
	if s.Ending == Running {
		s.Ending = d.stuck
	}
	return s
}

// Next returns the value to probe, beside those that are busy. ok is false on an error,
// and when there is none. If none is busy, the search has then ended.
func (d *Driver) Next(ctx context.Context, busy ...uint64) (x uint64, ok bool, err error) {
	x, none, err := d.propose(ctx, busy)
	if len(busy) == 0 {
		d.stuck = none
	}
	return x, none == Running && err == nil, err
}

// Matters reports whether a probe of x that is running can still tell something.
func (d *Driver) Matters(x uint64) bool {
	return d.strategy.Matters(x) && d.strategy.Known().Ending == Running
}

// propose returns the value to probe beside the busy ones, or else why there is none.
func (d *Driver) propose(ctx context.Context, busy []uint64) (x uint64, none Ending, err error) {
	if ending := d.strategy.Known().Ending; ending != Running || ctx.Err() != nil {
		return 0, ending, ctx.Err()
	}
	x, runs, err := d.strategy.Propose(ctx, busy)
	if err != nil {
		return 0, Running, err
	} else if runs == 0 {
		return 0, Skipped, nil
	}
	price, err := d.strategy.Price(ctx, Observation{Value: x, Verdict: Skip})
	most := d.spent.Add(price.Mul(exact.Int(int64(runs))))
	for _, y := range busy {
		price, _ := d.strategy.Price(ctx, Observation{Value: y, Verdict: Skip}) // it was priced when it started
		most = most.Add(price)
	}
	switch r := d.rules; {
	case err != nil:
		return 0, Running, err
	case r.Budget != nil && most.Cmp(*r.Budget) > 0,
		r.Time != nil && d.took+max(d.longest, 1)*time.Duration(runs+len(busy)) > *r.Time:
		return 0, OverBudget, nil
	}
	return x, Running, nil
}

// Record adds an observation of any candidate. One that tells nothing new is kept, and
// gives [ErrSettled]. One that cannot be true is not kept, and gives a [*Contradiction].
func (d *Driver) Record(ctx context.Context, o Observation) error {
	o, err := d.priced(ctx, o)
	if err != nil {
		return err
	}
	news := d.strategy.Check(o)
	if news != nil && news != ErrSettled {
		return news
	}
	if err := d.keep(o); err != nil {
		return err
	}
	return news
}

// Witness adds an observation that a probe has made. It is kept even if it contradicts
// others, and then ends the search.
func (d *Driver) Witness(ctx context.Context, o Observation) error {
	o, err := d.priced(ctx, o)
	if err != nil {
		return err
	}
	return d.keep(o)
}

func (d *Driver) priced(ctx context.Context, o Observation) (_ Observation, err error) {
	o.Price, err = d.strategy.Price(context.WithoutCancel(ctx), o) // a verdict outlives an interruption
	return o, err
}

// keep adds an observation and journals it.
func (d *Driver) keep(o Observation) error {
	if d.add(o); d.journal != nil {
		return d.journal.Append(o)
	}
	return nil
}

func (d *Driver) add(o Observation) {
	d.log, d.spent, d.stuck = append(d.log, o), d.spent.Add(o.Price), Running
	d.took, d.longest = d.took+o.Took, max(d.longest, o.Took)
	d.strategy.Observe(o)
}

// Undo takes back the last value's runs and their cost, and reports whether there were any.
func (d *Driver) Undo() (bool, error) {
	kept := Undone(d.log, d.rules.Repeat)
	if len(kept) == len(d.log) {
		return false, nil
	}
	if d.journal != nil {
		if err := d.journal.AppendUndo(); err != nil {
			return false, err
		}
	}
	d.replay(kept)
	return true, nil
}

// Undone returns log without its last verdict, the runs of the same value just before that,
// up to repeat in all, and the stopped probes after it.
func Undone(log []Observation, repeat int) []Observation {
	last := len(log) - 1
	for last >= 0 && log[last].Verdict == None {
		last--
	}
	if last < 0 {
		return log
	}
	first := last
	for first > 0 && last-first+1 < repeat && log[first-1].Value == log[last].Value {
		first--
	}
	return log[:first]
}

func (d *Driver) replay(log []Observation) {
	*d = Driver{strategy: d.strategy, rules: d.rules, journal: d.journal}
	d.strategy.Reset()
	for _, o := range log {
		d.add(o)
	}
}

// Resume takes the observations of a journal, before any other. It fails if one is of no
// candidate or contradicts what is declared. Others that contradict each other ended
// an earlier run; they are set aside, so that this one can try again.
func (d *Driver) Resume(ctx context.Context, log []Observation) error {
	for i, o := range log {
		o, err := d.priced(ctx, o)
		if c := (*Contradiction)(nil); err == nil && o.Verdict != None && errors.As(d.strategy.Check(o), &c) && c.Earlier.Evidence == Declared {
			err = c
		}
		if err != nil {
			return fmt.Errorf("probe %d does not fit this search: %w", i+1, err)
		}
		o.Resumed = true
		d.add(o)
	}
	return nil
}

// Keep has d write all that follows to a journal.
func (d *Driver) Keep(j Journal) { d.journal = j }

// Close releases the journal, if there is one.
func (d *Driver) Close() error {
	j := d.journal
	if d.journal = nil; j != nil {
		return j.Close()
	}
	return nil
}
