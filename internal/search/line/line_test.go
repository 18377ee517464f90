package line

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

func TestGapsAgainstAList(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var g []Span
		for range r.IntN(5) {
			lo := r.Uint64N(30)
			g = append(g, Span{lo, lo + r.Uint64N(6)})
		}
		within := Span{r.Uint64N(10), 10 + r.Uint64N(30)}
		var want []uint64
		for i := within.Lo; i < within.End; i++ {
			if !slices.ContainsFunc(g, func(s Span) bool { return s.Lo <= i && i < s.End }) {
				want = append(want, i)
			}
		}
		var got []uint64
		for n := range Union(g).open(within) {
			got = append(got, Union(g).NthOpen(within.Lo, n))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%v leaves %v of %v, want %v", g, got, within, want)
		}
	}
}

// A value that was skipped may get a verdict later, from a person.
func TestUntriedCountsEachValueOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	p := core.Problem{Lo: 1, End: 41, Threshold: true, Price: core.Constant{Value: exact.Int(1)}}
	for range 300 {
		s, first := New(taskOf(p), Options{Step: 1, MaxSkips: 99, Avoid: []Span{{10, 14}}}).Suspects(), 1+r.Uint64N(41)
		tried := map[uint64]bool{10: true, 11: true, 12: true, 13: true}
		for range 20 {
			if x := 1 + r.Uint64N(40); r.IntN(4) == 0 {
				s.Narrow(x, x >= first)
			} else if !tried[x] {
				s.Skip(x)
				tried[x] = true
			}
			want := uint64(0)
			for x := uint64(1); x <= 40; x++ {
				if s.Tells(x) && !tried[x] {
					want++
				}
			}
			x, ok := s.Choose(nil, 0)
			if s.Known().Untried != want || ok != (want > 0) || ok && (tried[x] || !s.Tells(x)) {
				t.Fatalf("%+v, and it chooses %d, %v; want %d untried", s.Known(), x, ok, want)
			}
		}
	}
}

// taskOf returns p with a meter whose call never ends.
func taskOf(p core.Problem) core.Task {
	t := core.Task{Problem: p, Meter: new(core.Meter)}
	t.Run(context.Background(), nil, func() {})
	return t
}
