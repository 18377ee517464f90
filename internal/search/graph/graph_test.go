package graph

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// randomHistory returns n values with merges, octopus merges and several roots. The first
// is good, and all are ancestors of the last.
func randomHistory(r *rand.Rand, n int) Options {
	o := Options{Parents: make([][]uint64, n), Good: []uint64{1}, Bad: uint64(n), MaxSkips: 1000}
	childless := map[uint64]bool{}
	for x := uint64(2); x <= o.Bad; x++ {
		for range []int{1, 1, 1, 1, 1, 2, 2, 3, 0}[r.IntN(9)] {
			p := x - 1 - r.Uint64N(min(x-1, 6))
			o.Parents[x-1], childless[p] = append(o.Parents[x-1], p), false
		}
		childless[x] = true
	}
	for x := uint64(1); x < o.Bad; x++ {
		if childless[x] {
			o.Parents[n-1] = append(o.Parents[n-1], x)
		}
	}
	return o
}

// descends is the plain definition: it reports whether a is b or an ancestor of it.
func descends(o Options, a, b uint64) bool {
	reached := map[uint64]bool{b: true}
	for x := b; x > a; x-- {
		for _, p := range o.Parents[x-1] {
			reached[p] = reached[p] || reached[x]
		}
	}
	return reached[a]
}

func graphOf(t testing.TB, o Options, price core.Source) *Graph {
	g, err := New(taskOf(core.Problem{Lo: 1, End: uint64(len(o.Parents)) + 1, Threshold: true, Average: true, Price: price}), o)
	if err != nil {
		t.Fatal(err)
	}
	g.Plan()
	return g
}

var one = core.Constant{Value: exact.Int(1)}

// A simulation is the probes of a search, and what they have shown.
type simulation struct {
	evidence.Suspects
	log []evidence.Observation
}

func (s simulation) result() evidence.Boundary {
	b := s.Known()
	b.Ending = cmp.Or(b.Ending, evidence.Skipped)
	return b
}

func simulate(t testing.TB, g *Graph, verdict func(x uint64) evidence.Verdict) simulation {
	s := simulation{Suspects: g.Suspects()}
	for s.Known().Ending == evidence.Running {
		x, ok := s.Choose(nil, 0)
		if !ok {
			break
		}
		v := verdict(x)
		s.log = append(s.log, evidence.Observation{Value: x, Verdict: v})
		if _, contradicts := s.Against(x, v == evidence.Fail); v == evidence.Skip {
			s.Skip(x)
		} else if contradicts || !s.Tells(x) {
			t.Fatalf("the probe of %d tells nothing, or contradicts another", x)
		} else {
			s.Narrow(x, v == evidence.Fail)
		}
	}
	return s
}

func TestMassesAreSumsOverAncestors(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		o := randomHistory(r, 2+r.IntN(30))
		g := graphOf(t, o, one)
		var masses []float64
		for _, x := range g.start {
			masses = append(masses, float64(uint64(1)<<x))
		}
		g.whole.sumAncestors(masses)
		for i, got := range masses {
			want := uint64(0)
			for _, a := range g.start {
				if descends(o, a, g.start[i]) {
					want += 1 << a
				}
			}
			if uint64(got) != want {
				t.Fatalf("%v: the ancestors of %d are %b, want %b", o.Parents, g.start[i], uint64(got), want)
			}
		}
	}
}

// There may be no culprit, one, two, or one among the good commits.
func TestASearchClaimsOnlyWhatItSaw(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	endings := map[evidence.Ending]int{}
	for range 3000 {
		o := randomHistory(r, 2+r.IntN(1<<r.IntN(6)))
		var culprits, skips []uint64
		for range []int{1, 1, 1, 2, 0}[r.IntN(5)] {
			culprits = append(culprits, 1+r.Uint64N(o.Bad))
		}
		for range r.IntN(2) * r.IntN(int(o.Bad)) {
			skips = append(skips, 1+r.Uint64N(o.Bad))
		}
		fails := func(x uint64) bool {
			return slices.ContainsFunc(culprits, func(c uint64) bool { return descends(o, c, x) })
		}
		price := []core.Source{one, solvetest.ListOf(solvetest.Prices("zeros", int(o.Bad)+1, 1))}[r.IntN(2)]
		d := simulate(t, graphOf(t, o, price), func(x uint64) evidence.Verdict {
			if slices.Contains(skips, x) {
				return evidence.Skip
			} else if fails(x) {
				return evidence.Fail
			}
			return evidence.Pass
		})
		saw := func(v evidence.Verdict, fits func(x uint64) bool) bool {
			return slices.ContainsFunc(d.log, func(o evidence.Observation) bool { return o.Verdict == v && fits(o.Value) })
		}
		isFirst := func(x uint64) bool { return fails(x) && !slices.ContainsFunc(o.Parents[x-1], fails) }
		s, right := d.result(), false
		switch endings[s.Ending]++; s.Ending {
		case evidence.Found:
			right = isFirst(s.After.Value) && saw(evidence.Fail, func(x uint64) bool { return x == s.After.Value }) && saw(evidence.Pass, func(uint64) bool { return true })
			for _, p := range o.Parents[s.After.Value-1] {
				right = right && saw(evidence.Pass, func(x uint64) bool { return x == p })
			}
		case evidence.AboveRange:
			right = !fails(o.Bad)
		case evidence.BelowRange:
			right = fails(1)
		case evidence.Skipped:
			right = skips != nil && s.Untried == 0 && (slices.ContainsFunc(s.Suspects, isFirst) || s.Assumed != nil && (fails(1) || !fails(o.Bad)))
		}
		if !right {
			t.Fatalf("%v with the culprits %v and the skips %v: %+v", o.Parents, culprits, skips, s)
		}
	}
	if len(endings) != 4 {
		t.Errorf("the endings were %v", endings)
	}
}

// With reverts, any commit may have any verdict.
func TestACulpritFailsAndItsParentsPassDespiteReverts(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	wentOn := 0
	for range 3000 {
		o := randomHistory(r, 3+r.IntN(40))
		verdicts := map[uint64]evidence.Verdict{1: evidence.Pass, o.Bad: evidence.Fail}
		for x := uint64(2); x < o.Bad; x++ {
			verdicts[x] = evidence.Pass + evidence.Verdict(r.IntN(2))
		}
		d := simulate(t, graphOf(t, o, one), func(x uint64) evidence.Verdict { return verdicts[x] })
		saw := map[uint64]evidence.Verdict{}
		for _, probe := range d.log {
			if saw[probe.Value] != evidence.None {
				t.Fatalf("%v with %v: %d is probed twice", o.Parents, verdicts, probe.Value)
			}
			for earlier, v := range saw {
				if v == evidence.Pass && probe.Verdict == evidence.Fail && descends(o, probe.Value, earlier) {
					wentOn++
				}
			}
			saw[probe.Value] = probe.Verdict
		}
		s := d.result()
		if s.Ending != evidence.Found || saw[s.After.Value] != evidence.Fail {
			t.Fatalf("%v with %v: %+v", o.Parents, verdicts, s)
		}
		parents := o.Parents[s.After.Value-1]
		if slices.ContainsFunc(parents, func(p uint64) bool { return saw[p] != evidence.Pass }) || parents != nil && s.Before.Value != parents[0] {
			t.Fatalf("%v: %+v after seeing only %v", o.Parents, s, saw)
		}
	}
	if wentOn < 100 {
		t.Errorf("only %d searches met a revert", wentOn)
	}
}

func TestOnlyAnAncestorOfAPassIsContradicted(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 1000 {
		o := randomHistory(r, 12)
		pass, fail := 1+r.Uint64N(12), 1+r.Uint64N(12)
		passed, failed := graphOf(t, o, one).Suspects(), graphOf(t, o, one).Suspects()
		passed.Narrow(pass, false)
		failed.Narrow(fail, true)
		_, late := passed.Against(fail, true)
		_, early := failed.Against(pass, false)
		// The parent of a suspect is itself in doubt, whatever follows it.
		inDoubt := fail != pass && slices.ContainsFunc(passed.Known().Suspects, func(x uint64) bool { return slices.Contains(o.Parents[x-1], fail) })
		if early != descends(o, fail, pass) || late != (early && !inDoubt) {
			t.Fatalf("%v: a pass at %d and a fail at %d contradict: %v, %v", o.Parents, pass, fail, late, early)
		}
	}
}

func TestAChainHasTheProvenPlan(t *testing.T) {
	const n = 40
	o, prices := Options{Parents: make([][]uint64, n), Good: []uint64{1}, Bad: n, MaxSkips: 1}, solvetest.Prices("cached", n+1, 1)
	for x := uint64(2); x <= n; x++ {
		o.Parents[x-1] = []uint64{x - 1}
	}
	ref := solvetest.Plain(prices[2:n], true)
	ref.Weights = slices.Repeat([]int64{1}, n-1)
	want := exact.Int(solvetest.Cubic(ref).Cost[0][n-2])
	g, total := graphOf(t, o, solvetest.ListOf(prices)), exact.Int(-prices[1]-prices[n]) // each end is probed in one search
	for first := uint64(2); first <= n; first++ {
		for _, o := range simulate(t, g, func(x uint64) evidence.Verdict {
			return map[bool]evidence.Verdict{true: evidence.Pass, false: evidence.Fail}[x < first]
		}).log {
			total = total.Add(exact.Int(prices[o.Value]))
		}
	}
	if f := g.Plan(); f.Certainty != evidence.Proven || f.Cost.Mul(exact.Int(n-1)).Cmp(want) != 0 || total.Cmp(want) != 0 {
		t.Errorf("the forecast is %v, and all searches cost %v; want %v", f, total, want)
	}
}

func TestBadHistories(t *testing.T) {
	for want, o := range map[string]Options{
		"outside 1..2":         {Parents: [][]uint64{nil, {3}}, Bad: 2},
		"names 0":              {Parents: [][]uint64{nil, {1}}},
		"does not come before": {Parents: [][]uint64{{2}, {1}}, Bad: 2},
		"is a good end":        {Parents: [][]uint64{nil, {1}}, Good: []uint64{2}, Bad: 1},
		"needs the range":      {Parents: [][]uint64{nil}, Bad: 1},
	} {
		if _, err := New(taskOf(core.Problem{Lo: 1, End: 3, Price: one}), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

// taskOf returns p with a meter whose call never ends.
func taskOf(p core.Problem) core.Task {
	t := core.Task{Problem: p, Meter: new(core.Meter)}
	t.Run(context.Background(), nil, func() {})
	return t
}
