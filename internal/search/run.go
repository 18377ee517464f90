package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A job is a probe that is running in a slot.
type job struct {
	Proposal
	slot    int
	stays   bool // The slot is at the value already.
	crowded bool
	stop    context.CancelCauseFunc

	result Observation
	err    error
}

var errNeedless = errors.New("the probe can no longer matter")

// Run probes until the search ends, with as many probes at once as the setup allows. When it returns,
// none is left running, and it can be called again. observed hears of each probe once that is in the
// journal, and may be nil.
func (s *Search) Run(ctx context.Context, p evidence.Prober, observed func(Observation)) (err error) {
	if len(s.contents.Running) > 0 && s.Problem.MaxFails > 0 {
		return &Cutoff{s.contents.Running[0]}
	}
	jobs := make([]*job, len(s.positions))
	clear(s.positions) // The prober may have put its slots back since an earlier call.
	finished := make(chan *job, len(jobs))
	for {
		// A result that is in may change what to start, so it is taken first.
		if err == nil && len(finished) == 0 {
			err = s.startJobs(ctx, p, jobs, finished)
		}
		if valuesOf(jobs) == nil {
			return cmp.Or(err, s.noteRunning(nil))
		}
		for _, j := range jobs {
			if j != nil && (err != nil || !s.Matters(j.Value)) {
				j.stop(errNeedless)
			}
		}
		j := <-finished
		jobs[j.slot-1] = nil
		if !s.Builds && s.Commits == nil {
			j.result.Arrival = 0 // There was nothing to do but to call the prober.
		}
		s.positions.finish(j.slot-1, j.result)
		err = cmp.Or(err, s.finishProbe(ctx, j.result, observed), j.err)
	}
}

// A Cutoff is a probe that was running when an earlier command died. Under a cap on fails it is not run again,
// since it may have failed, and have taken that command with it.
type Cutoff struct{ Value uint64 }

func (c *Cutoff) Error() string {
	return fmt.Sprintf("the probe of %d never ended, and may have spent a fail; record its verdict before the search goes on", c.Value)
}

// noteRunning journals the values whose probes have started, if fails are capped.
func (s *Search) noteRunning(values []uint64) error {
	if s.journal == nil || s.Problem.MaxFails == 0 {
		return nil
	}
	return Failed(s.journal.AppendRunning(values))
}

// finishProbe keeps what a prober has seen, if anything.
func (s *Search) finishProbe(ctx context.Context, o Observation, observed func(Observation)) error {
	if o.Verdict == none && !o.Stopped {
		return nil
	}
	before := len(s.log.all)
	err := s.keep(ctx, o)
	if observed != nil && len(s.log.all) > before {
		observed(s.log.all[before])
	}
	return err
}

// startJobs starts a probe in each free slot, as long as there is one to start. A single job runs on
// the caller's goroutine.
func (s *Search) startJobs(ctx context.Context, p evidence.Prober, jobs []*job, finished chan<- *job) error {
	for len(valuesOf(jobs)) < s.Jobs {
		next, err := s.next(ctx, valuesOf(jobs[:s.Jobs]), valuesOf(jobs[s.Jobs:]))
		if next.Runs == 0 {
			return err
		}
		if err := s.noteRunning(append(valuesOf(jobs), next.Value)); err != nil {
			return err
		}
		// Slots that share a folder may have built over each other.
		sharesFolder := s.Jobs > 1 && s.Commits == nil && s.confirms()
		if sharesFolder && next.Alone {
			clear(s.positions)
		}
		free := s.positions.slotFor(next.Value, func(slot int) bool { return jobs[slot] == nil && (slot >= s.Jobs) == next.Reference })
		own, stop := context.WithCancelCause(ctx)
		j := &job{Proposal: next, slot: free + 1, stays: s.positions.is(free, next.Value), crowded: sharesFolder && !next.Alone, stop: stop}
		if !j.stays {
			s.positions[free] = position{}
		}
		jobs[free] = j
		if s.Jobs == 1 {
			finished <- j.run(ctx, p)
		} else {
			go func() { finished <- j.run(own, p) }()
		}
	}
	return nil
}

// valuesOf returns the values that are being probed in some slots.
func valuesOf(jobs []*job) (busy []uint64) {
	for _, j := range jobs {
		if j != nil {
			busy = append(busy, j.Value)
		}
	}
	return busy
}

// run brings the slot to the value if need be, and runs the probe there.
func (j *job) run(ctx context.Context, p evidence.Prober) *job {
	defer j.stop(nil)
	var arrival time.Duration
	if start := time.Now(); !j.stays {
		j.err = p.Arrive(ctx, j.Value, j.slot)
		arrival = time.Since(start)
	}
	o := Observation{Unreached: "it was stopped on the way"}
	if start := time.Now(); j.err == nil {
		o, j.err = p.Probe(ctx, j.Value, j.slot)
		o.Took = cmp.Or(o.Took, time.Since(start), 1)
	}
	if unreachable, ok := errors.AsType[*evidence.Unreachable](j.err); ok {
		o, j.err = unreachable.Skip(j.Value), nil
	}
	// Only an exit shows that the test ended by itself, and did not fail for being stopped.
	if context.Cause(ctx) == errNeedless && o.Exit == (evidence.Exit{}) {
		o = Observation{Stopped: true, Took: o.Took, Unreached: o.Unreached}
		if !errors.Is(j.err, evidence.ErrStillRunning) {
			j.err = nil
		}
	}
	o.Value = j.Value
	o.Reference = j.Reference
	o.Stayed = j.stays
	o.Crowded = j.crowded
	o.Arrival += arrival
	o.Time = time.Now()
	j.result = o
	return j
}
