package session

import (
	"context"
	"errors"
	"time"

	"github.com/hilo/hilo/internal/search"
)

// A Test is what a search does at each value, in the folder in which its subject has made that
// ready. The folder is empty if the subject has none.
type Test struct {
	// Build, if set, runs once when a slot arrives at a value. An [*search.Unreachable] skips the value.
	Build func(ctx context.Context, x uint64, slot int, dir string) error

	// Prober returns the prober for a folder.
	Prober func(dir string) search.Prober
}

// Run probes until the search ends, and then has the subject put back what it has moved. It
// returns why the search had to stop, and what could not be put back. l may be nil.
func (s *Session) Run(ctx context.Context, test Test, l search.Listener) (stopped, mess error) {
	stopped = s.Driver.Run(ctx, visitor{s.subject, test, make([]place, 2*s.Setup.Jobs+1), s.Setup.InPlace}, l)
	return stopped, s.subject.PutBack()
}

// A visitor is a prober that takes each slot to its value, and builds there.
type visitor struct {
	subject Subject
	test    Test
	places  []place // Each slot uses only its own. A search that measures has two for each job.
	shared  bool    // All slots have the same folder, and so the same place.
}

// A place is where a slot has arrived.
type place struct {
	value uint64
	dir   string
	used  bool // A run may have changed something there.
}

func (v visitor) Arrive(ctx context.Context, x uint64, slot int) error {
	dir, err := v.subject.Arrive(x, slot)
	*v.placeOf(slot) = place{value: x, dir: dir}
	if err != nil || v.test.Build == nil {
		return err
	}
	var failed error
	err = v.subject.Build(slot, func() { failed = v.test.Build(ctx, x, slot, dir) })
	if _, onlySkips := errors.AsType[*search.Unreachable](failed); onlySkips && err != nil {
		return err
	}
	return errors.Join(failed, err)
}

func (v visitor) Probe(ctx context.Context, x uint64, slot int) (search.Observation, error) {
	at := v.placeOf(slot)
	if at.value != x {
		return v.probeAfterReturn(ctx, x, slot)
	}
	if at.used {
		if err := v.subject.Tidy(slot); err != nil {
			return search.Observation{}, err
		}
	}
	at.used = true
	return v.test.Prober(at.dir).Probe(ctx, x, slot)
}

func (v visitor) Regrets() bool { return search.Regrets(v.test.Prober("")) }

func (v visitor) placeOf(slot int) *place {
	if v.shared {
		slot = 0
	}
	return &v.places[slot]
}

// probeAfterReturn probes a value from which another slot has moved the shared folder. The first run
// after the build only warms the caches.
func (v visitor) probeAfterReturn(ctx context.Context, x uint64, slot int) (search.Observation, error) {
	start := time.Now()
	if err := v.Arrive(ctx, x, slot); err != nil {
		return search.Observation{}, err
	}
	if _, err := v.Probe(ctx, x, slot); err != nil {
		return search.Observation{}, err
	}
	arrived := time.Now()
	o, err := v.Probe(ctx, x, slot)
	o.Arrival, o.Took = arrived.Sub(start), time.Since(arrived)
	return o, err
}
