package hilo_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hilo/hilo"
)

// simulate searches a world whose verdict changes at first, and in which skip says
// what cannot be tested.
func simulate(p hilo.Problem, o hilo.SearchOptions, first uint64, skip func(uint64) bool) (*hilo.Search, hilo.Report) {
	s := must(hilo.NewSearch(context.Background(), p, o))
	return s, must(s.Run(context.Background(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
		switch {
		case skip != nil && skip(x):
			return hilo.Skip, nil
		case (x < first) != o.FindPass:
			return hilo.Pass, nil
		}
		return hilo.Fail, nil
	}))
}

func TestSearchClaimsOnlyWhatItSaw(t *testing.T) {
	forRandomCases(t, 1500, checkSearch)
}

func checkSearch(t *testing.T, g generator) {
	lo := oneOf[uint64](g, 0, 1, 7, hilo.MaxValue-60)
	hi := lo + g.between(0, 60)
	p := hilo.Problem{
		Range:     hilo.Range{Lo: lo, Hi: hi},
		Objective: oneOf(g, hilo.Worst, hilo.Average),
		Price:     formula(oneOf(g, "1", "x", "x%7")),
		PassPrice: oneOf(g, hilo.Series{}, formula("3")),
		Prior:     oneOf(g, hilo.Series{}, formula("x%5+1")),
	}
	o := hilo.SearchOptions{FindPass: g.either(), KnownStart: g.either(), KnownEnd: g.either(), Unbounded: g.either(),
		Step: g.between(1, 4), MaxSkips: 100}
	if g.either() {
		from := g.between(lo, hi)
		o.Avoid = []hilo.Range{{Lo: from, Hi: from + g.between(0, 20)}}
	}
	skips := make([]uint64, g.between(0, 40))
	for i := range skips {
		skips[i] = g.between(lo, hi)
	}
	first := g.between(lo, hi+1)
	if o.KnownEnd {
		first = min(first, hi)
	}
	s, r := simulate(p, o, first, func(x uint64) bool { return slices.Contains(skips, x) })

	// The tightest sides that any search could have seen.
	var before, after hilo.Side
	var allowed []uint64
	open := 0 // values on the step between them
	if o.KnownStart {
		before.Evidence = hilo.Declared
	}
	for x := lo; x <= hi; x++ {
		avoided := len(o.Avoid) > 0 && o.Avoid[0].Contains(x)
		switch {
		case (x-lo)%o.Step != 0 && x != hi:
		case x == hi && o.KnownEnd && after.Evidence == hilo.Unseen:
			after = hilo.Side{Value: x, Evidence: hilo.Declared}
		case x == hi && o.KnownEnd:
		case avoided || slices.Contains(skips, x):
			if !avoided {
				allowed = append(allowed, x)
			}
			if after.Evidence == hilo.Unseen {
				open++
			}
		case x < first:
			allowed, before, open = append(allowed, x), hilo.Side{Value: x, Evidence: hilo.Seen}, 0
		default:
			if allowed = append(allowed, x); after.Evidence == hilo.Unseen {
				after = hilo.Side{Value: x, Evidence: hilo.Seen}
			}
		}
	}
	ending := hilo.Found
	switch {
	case open > 0:
		ending = hilo.Skipped
	case after.Evidence == hilo.Unseen:
		ending = hilo.AboveRange
	case before.Evidence == hilo.Unseen:
		ending = hilo.BelowRange
	}
	if r.Before != before || r.After != after || r.Ending != ending {
		t.Fatalf("report %+v; want %v between %v and %v", r, ending, before, after)
	}
	if first <= hi && r.Ending != hilo.AboveRange && !r.Left.Contains(first) {
		t.Fatalf("%v is left, but the boundary is at %d", r.Left, first)
	}
	skipped := false
	for _, probe := range r.Probes {
		i := slices.Index(allowed, probe.Value)
		if i < 0 {
			t.Fatalf("%d is probed twice, or must not be: %v", probe.Value, r.Probes)
		}
		allowed, skipped = slices.Delete(allowed, i, i+1), skipped || probe.Verdict == hilo.Skip
	}
	if cost, c := s.Cost(); p.Objective == hilo.Worst && c != hilo.Unknown && !skipped && r.Spent.Cmp(cost) > 0 {
		t.Fatalf("spent %v of %v", r.Spent, cost)
	}
}

func TestSearchKeepsToAnUnprovenBound(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one goroutine")
	}
	p := hilo.Problem{Range: upTo(6500), PassPrice: formula("x%13+5"), FailPrice: formula("x%7*9+20")}
	s, _ := simulate(p, hilo.SearchOptions{KnownEnd: true}, 1, nil)
	bound, certainty := s.Cost()
	for first := uint64(1); first <= 6500; first += 61 {
		for s.Undo() {
		}
		r := must(s.Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
			return map[bool]hilo.Verdict{true: hilo.Pass, false: hilo.Fail}[x < first], nil
		}))
		if certainty != hilo.AtMost || r.After.Value != first || r.Spent.Cmp(bound) > 0 {
			t.Fatalf("found %d for %v; want %d for %v %v", r.After.Value, r.Spent, first, certainty, bound)
		}
	}
}

func TestSearchLeavesALongRunOfSkips(t *testing.T) {
	run := hilo.Range{Lo: 100_000, Hi: 900_000}
	for first, most := range map[uint64]int{5: 26, 99_999: 50, 900_002: 50, 999_000: 30, 500_000: 75} {
		_, r := simulate(hilo.Problem{Range: upTo(1e6), Objective: hilo.Average}, hilo.SearchOptions{}, first, run.Contains)
		want := hilo.Range{Lo: first, Hi: first}
		if run.Contains(first) {
			want = hilo.Range{Lo: run.Lo, Hi: run.Hi + 1}
		}
		if r.Left != want || len(r.Probes) > most {
			t.Errorf("%v in %d probes; want %v in %d", r.Left, len(r.Probes), want, most)
		}
	}
}

func TestSearchStopsAtTheBudget(t *testing.T) {
	o := hilo.SearchOptions{Budget: new(hilo.Whole(5)), Repeat: 2}
	_, r := simulate(hilo.Problem{Range: upTo(100)}, o, 30, nil)
	if r.Ending != hilo.OverBudget || r.Spent.String() != "4" || r.Left != (hilo.Range{Lo: 26, Hi: 50}) {
		t.Errorf("report %+v", r)
	}
}

func TestSearchReportsAFlakyProbe(t *testing.T) {
	s := must(hilo.NewSearch(t.Context(), hilo.Problem{Range: upTo(9)}, hilo.SearchOptions{Repeat: 3}))
	verdicts := []hilo.Verdict{hilo.Pass, hilo.Pass, hilo.Pass, hilo.Fail, hilo.Pass}
	r := must(s.Run(t.Context(), func(context.Context, uint64) (v hilo.Verdict, _ error) {
		v, verdicts = verdicts[0], verdicts[1:]
		return v, nil
	}))
	if r.Ending != hilo.Flaky || r.Left != (hilo.Range{Lo: 6, Hi: 9}) {
		t.Errorf("report %+v", r)
	}
	if s.Undo(); s.Record(5, hilo.Pass) == nil || s.Record(7, 0) == nil || s.Record(7, hilo.Fail) != nil {
		t.Error("Record takes a settled value or no verdict, or refuses an open value")
	}
}
