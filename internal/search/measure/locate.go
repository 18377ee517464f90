package measure

import (
	"math"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
)

// A locator is the step that finds out where a number steps. It hands each pair of a candidate and the good
// end to the posterior of package stats, as one run.
type locator struct {
	*stats.Changepoint
	pairing
	attemptKey
	within func(x uint64) bool
	gap    float64

	// limit is the number of pairs, earlier ones included, after which the likeliest value is taken
	// as it is. On a slope none would ever be likely enough.
	limit int

	// Steps that go both ways can leave a gap that is smaller than any of them. So a first attempt at all steps
	// keeps the differences by value, and ends once one of those shows a part of the range with a wider gap.
	// It gives the ends of that part as its step.
	differences map[uint64][]float64
	noise       spread
	wider       *evidence.Change
}

func (a attempt) locate(gap *evidence.Change) evidence.Boundary {
	return a.Step(a.attemptKey, a.good, a.bad, func(candidates evidence.Candidates) evidence.Step {
		options := a.Options.Options
		// The posterior pays for one run where a pair takes two, so the build and the run that warms up count half.
		options.Arrival = func(x uint64) exact.Num {
			price, _ := candidates.MustPrices(x)
			if a.Arrival != nil {
				price = price.Add(a.Arrival(x))
			}
			return price.Quo(exact.Int(2))
		}
		options.Confidence = locatingConfidence[a.number-1]
		changepoint := stats.New(candidates, newModel(), options)
		earlier := pairsOf(a.Log)
		l := &locator{Changepoint: changepoint, attemptKey: a.attemptKey, within: a.Within(a.good, a.bad), gap: gap.Size()}
		l.noise = spreadOf(earlier, a.unit)
		l.limit = len(earlier) + patience(l.noise.scale/l.gap, changepoint.Known().Untried)
		// Slots that differ make every gap look wider, so that is not followed far.
		const deepest = 1
		if a.seeksAll() && a.number == 1 && a.depth <= deepest {
			l.differences = map[uint64][]float64{}
		}
		return l
	})
}

// patience returns several times the pairs that it takes to locate a step among so many
// candidates, if the noise is the given share of the step.
func patience(noise float64, candidates uint64) int {
	bits := math.Log2(float64(candidates) + 2)
	return int(min(bits*(6+60*noise*noise), locatingPairs))
}

func (l *locator) Observe(o evidence.Observation) {
	if !l.add(o) {
		if l.skipsCandidate(o) && !o.Reference && l.within(o.Value) {
			l.Changepoint.Observe(o)
		}
		return
	}
	p := l.pairs[len(l.pairs)-1]
	if p.reference != l.good || !l.within(p.value) {
		return
	}
	if l.differences != nil && p.value != l.good && p.value != l.bad {
		l.seekWiderGap(p)
	}
	l.Changepoint.Observe(evidence.Observation{Value: p.value, Verdict: evidence.Pass, Number: new(l.unit.difference(p) / l.gap)})
}

// seekWiderGap asks whether the value of a pair lies well outside the numbers of the two ends.
func (l *locator) seekWiderGap(p pair) {
	const outside, sure = 0.25, 0.99
	l.differences[p.value] = append(l.differences[p.value], l.unit.difference(p))
	e := estimateOf([][]float64{l.differences[p.value]}, l.noise)
	switch {
	case len(l.differences[p.value]) < leastPairs:
	case e.chanceBeyond((1+outside)*l.gap, l.gap) >= sure:
		l.wider = &evidence.Change{From: l.good, To: p.value}
	case e.chanceBeyond(-outside*l.gap, -l.gap) >= sure:
		l.wider = &evidence.Change{From: p.value, To: l.bad}
	}
}

func (l *locator) Propose(slots evidence.Slots) evidence.Proposal {
	next := l.Changepoint.Propose(slots)
	if next.Runs == 0 {
		return next
	}
	return l.next(next.Value, l.good, slots)
}

func (l *locator) Known() evidence.Boundary {
	k := l.Changepoint.Known()
	switch {
	case k.Ending != evidence.Running:
	case l.untestable(l.good):
		k.Ending = evidence.Skipped
		k.Assumed = []uint64{l.good}
	case l.wider != nil:
		k.Ending, k.Step = evidence.Unsure, l.wider
	case len(l.pairs) >= l.limit:
		k.Ending = evidence.Found
		k.After = evidence.InferredAt(k.Odds.Likeliest[0].Value)
	}
	return k
}
