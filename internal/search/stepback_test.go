package search_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/hilo/hilo"
)

// A tangle is a random history with merges, whose root is 1.
type tangle struct {
	hilo.History
	holds [][]bool // holds[x][y] says that y is x or an ancestor of it.
}

func newTangle(r *rand.Rand) tangle {
	n := 3 + r.Uint64N(30)
	h := tangle{History: hilo.History{Parents: make([][]uint64, n), Bad: n}, holds: make([][]bool, n+1)}
	for x := uint64(1); x <= n; x++ {
		h.holds[x] = make([]bool, n+1)
		h.holds[x][x] = true
		for range min(x-1, 1+r.Uint64N(4)/3) {
			parent := x - 1 - r.Uint64N(min(x-1, 4))
			if !slices.Contains(h.Parents[x-1], parent) {
				h.Parents[x-1] = append(h.Parents[x-1], parent)
			}
			for y, held := range h.holds[parent] {
				h.holds[x][y] = h.holds[x][y] || held
			}
		}
	}
	return h
}

// pick returns an ancestor of the bad end other than the root.
func (h tangle) pick(r *rand.Rand) uint64 {
	for {
		if x := 2 + r.Uint64N(h.Bad-1); h.holds[h.Bad][x] {
			return x
		}
	}
}

// endless returns a check that fails once a search has made far too many probes.
func endless() func() error {
	var probes atomic.Int64
	return func() error {
		if probes.Add(1) > 20_000 {
			return errors.New("the search does not end")
		}
		return nil
	}
}

func TestSteppingBackThroughMerges(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 25))
	for trial := range 500 {
		h := newTangle(r)
		culprit := h.pick(r)
		check := endless()
		report, err := steppingBack(t, &h.History, 1+trial%3).Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
			return failsIf(h.holds[x][culprit]), check()
		})
		if err != nil || report.Ending != hilo.Found || report.After.Value != culprit {
			t.Fatalf("trial %d: %v at %d, and not at %d: %v", trial, report.Ending, report.After.Value, culprit, err)
		}
	}
}

// Some commits each add to a number. Whatever is named must be one of those.
func TestMeasuringThroughMerges(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 25))
	for trial := range 600 {
		h := newTangle(r)
		h.Good = []uint64{1}
		sizes := map[uint64]float64{}
		for range 1 + r.IntN(7) {
			sizes[h.pick(r)] += float64(10 + r.IntN(90))
		}
		noise := float64(trial % 4 / 3)
		check := endless()
		report, err := open(t, hilo.Problem{}, hilo.SearchOptions{History: &h.History, Measured: true}).Measure(t.Context(), func(_ context.Context, x uint64) (float64, bool, error) {
			number := 1000 + noise*r.NormFloat64()
			for commit, size := range sizes {
				if h.holds[x][commit] {
					number += size
				}
			}
			return number, true, check()
		})
		found := report.Ending == hilo.Found
		if err != nil || found && sizes[report.After.Value] == 0 || !found && len(sizes) == 1 {
			t.Errorf("trial %d: %v at %d, with the steps %v in %v: %v", trial, report.Ending, report.After.Value, sizes, h.Parents, err)
		}
	}
}
