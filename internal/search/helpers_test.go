package search

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// upTo returns the setup of 1..n at the price 1.
func upTo(n uint64) Setup {
	p := core.Problem{Lo: 1, End: n + 1, Threshold: true, Price: core.Constant{Value: exact.Int(1)}}
	return Setup{Resolved: Resolved{Problem: p}}
}

// begun returns the search of a setup, which has resumed from any journal.
func begun(t testing.TB, setup Setup) *Search {
	s, err := New(t.Context(), setup)
	if err == nil {
		err = s.Resume(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// begunWith is begun for the setup of 1..n with a change.
func begunWith(t testing.TB, n uint64, change func(*Setup)) *Search {
	setup := upTo(n)
	change(&setup)
	return begun(t, setup)
}

// A diary is a prober that notes where it arrives. It cannot arrive at the value broken.
type diary struct {
	test   func(ctx context.Context, x uint64) (Observation, error)
	calls  []string
	broken uint64
	mu     sync.Mutex
}

func (d *diary) Arrive(_ context.Context, x uint64, _ int) error {
	if x == d.broken {
		return errors.New("broken")
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls = append(d.calls, fmt.Sprint("arrive ", x))
	return nil
}

func (d *diary) Probe(ctx context.Context, x uint64, _ int) (Observation, error) {
	return d.test(ctx, x)
}

func (d *diary) Close() error {
	d.calls = append(d.calls, "close")
	return nil
}

// lettered returns a prober with a letter for each value: p, f or s.
func lettered(letters string) *diary {
	return &diary{test: func(_ context.Context, x uint64) (Observation, error) {
		return Observation{Verdict: map[byte]evidence.Verdict{'p': pass, 'f': fail, 's': skip}[letters[x-1]]}, nil
	}}
}

func failsFrom(first, x uint64) Observation {
	if x >= first {
		return Observation{Value: x, Verdict: fail}
	}
	return Observation{Value: x, Verdict: pass}
}
