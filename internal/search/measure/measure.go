// Package measure finds where a number steps, such as the time that a benchmark takes.
// docs/method.md explains it.
//
// A number that repeats exactly is bisected. Any other is taken to drift, so it is only ever
// compared with the run next to it, in a pair. The search then has three stages:
//
//  1. Pairs of the two ends show whether there is a gap between them, and how large it is.
//  2. Pairs of a candidate and the good end locate a step, by the posterior of package stats.
//  3. Fresh pairs of the culprit and its parent confirm it. Only those decide what is claimed.
//
// If they do not confirm it, the search begins again, with all that it has seen. A search for all steps
// first goes on in a part of the range, if the pairs show that several steps have misled it.
package measure

import (
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
)

// Options say how a number is searched.
type Options struct {
	// The arrival of these options is the price of a build.
	stats.Options

	// Step returns what the step with a key knows. If there is none yet, it opens one on the candidates
	// from a good end to a bad one. A step whose two ends are equal gets none. Within tells which those are.
	Step   func(key any, good, bad uint64, open func(evidence.Candidates) evidence.Step) evidence.Boundary
	Within func(good, bad uint64) func(x uint64) bool
	// Log has the observations so far.
	Log []evidence.Observation
	// Branches returns those parents of a merge, other than the first, that are not declared good.
	Parents, Branches func(x uint64) []uint64
	Avoids            func(x uint64) bool

	// NextDoubt returns how likely it may be that the next claim is false. It is nil if there can be only one claim.
	NextDoubt func() float64

	// The rest is set if all steps are sought.

	// Count returns the number of candidates after a good end.
	Count func(good, bad uint64) uint64
	// IsPart says that the ends are not those of the whole search.
	IsPart bool

	depth int // So many attempts have led to this range by going on in a part of theirs.
}

func (o Options) seeksAll() bool { return o.Count != nil }

// LeastShare is the share of the gap that a step must have to be named.
const LeastShare = 0.2

// In a search for all steps, a smaller one is named if it is so many times the mean change from one candidate to
// the next. An exact number shows every bend of a slope, and so needs more.
const timesSlope, timesExactSlope = 2, 5

// leastShare returns the share of the gap that a step needs if no noise hides it.
func (o Options) leastShare(good, bad uint64, times float64) float64 {
	if !o.seeksAll() {
		return LeastShare
	}
	return min(LeastShare, times/float64(o.Count(good, bad)))
}

// A search makes so many attempts. Each has at most so many pairs of the ends, so many to locate
// the step, and so many for any other comparison.
const (
	attempts       = 3
	EndPairs       = 150
	locatingPairs  = 400
	confirmedPairs = 100
)

// A search for all steps asks for more proof of each, and so gives it more pairs.
const patientPairs = 300

// RunsPerStep estimates the runs that a search for all steps takes for each that it finds among so many
// candidates. Few are enough if the step is far above the noise, and it takes many if the two are alike.
func RunsPerStep(candidates uint64) (few, many int) {
	return 2 * patience(0, candidates), 2 * (patience(1, candidates) + EndPairs)
}

// locatingConfidence is that at which each attempt takes a step to be located. The first can be hasty,
// since the step is confirmed anyway. The others have to get past the pairs that misled it.
var locatingConfidence = [attempts]float64{0.85, 0.998, 0.99999}

// Find returns what is known of a step from a good end to a bad one, in either direction.
//
// A merge differs from each parent if both have changed on their own. So it is blamed only if no
// branch that it merges holds a large part of the gap.
func (o Options) Find(good, bad uint64) evidence.Boundary {
	k := o.findStep(good, bad)
	if k.Ending != evidence.Found {
		return k
	}
	for _, branch := range o.Branches(k.After.Value) {
		inBranch := o.Find(good, branch)
		if inBranch.Ending == evidence.Alike {
			continue
		}
		if inBranch.Stage == evidence.ComparingEnds {
			k.Ending, k.Assumed = inBranch.Ending, inBranch.Assumed
			return k
		}
		if shareOf(k.Gap, inBranch.Gap) >= LeastShare {
			return withGap(inBranch, k.Gap)
		}
	}
	return k
}

func shareOf(gap, part *evidence.Change) float64 { return part.Size() / gap.Size() }

// withGap returns what is known of a part of a search, as the knowledge of the whole.
func withGap(part evidence.Boundary, gap *evidence.Change) evidence.Boundary {
	part.Stage = max(part.Stage, evidence.Locating)
	part.Gap = gap
	return part
}

func (o Options) findStep(good, bad uint64) evidence.Boundary {
	whole := o.bisect(good, bad)
	if whole.Ending != inexact {
		return whole
	}
	whole.Ending = evidence.Running

	var k evidence.Boundary
	for number := 1; number <= attempts; number++ {
		k = attempt{o, whole, attemptKey{good, bad, number, unitOf(o.Log)}}.run()
		if k.Ending != evidence.Unsure {
			break
		}
	}
	return k
}

// An attempt is one pass through the three stages.
type attempt struct {
	Options
	whole evidence.Boundary // This is what is known before any run.
	attemptKey
}

type attemptKey struct {
	good, bad uint64
	number    int
	unit      unit
}

// doubt returns how likely it may be that a step which is confirmed is none. Each attempt gives
// chance another try, so the later ones allow less.
func (a attempt) doubt() float64 { return (1 - a.Confidence) / float64(a.number*a.number*a.number) }

func (a attempt) run() evidence.Boundary {
	// A gap that is not there only wastes runs, so it needs less proof than a step.
	var question rule = endsRule{doubt: 2 * a.doubt(), mustCross: a.number > 1}
	if a.IsPart {
		question = partRule{reuses: a.number == 1}
	}
	ends := a.compare(a.good, a.bad, question)
	if ends.Ending != evidence.Found {
		k := a.whole
		k.Ending, k.Assumed = ends.Ending, ends.Assumed
		k.Gap = ends.Step
		return k
	}

	k := a.locate(ends.Step)
	k.Gap = ends.Step
	k.Stage = evidence.Locating
	if wider := k.Step; wider != nil {
		k.Step = nil
		return a.goOnIn(wider, k)
	}
	stuckTooSoon := k.Ending == evidence.Skipped && a.number == 1
	if k.IsAbsent() || stuckTooSoon {
		k.Ending = evidence.Unsure
	}
	if k.Ending == evidence.Found {
		k.Stage = evidence.Confirming
		a.confirm(&k)
	}
	if k.Ending == evidence.Alike && k.Stage == evidence.Confirming {
		return a.withoutStep(k)
	}
	return k
}

// confirm gives the knowledge of a step that has been located its ending.
func (a attempt) confirm(k *evidence.Boundary) {
	culprit := k.After.Value
	parents := a.Parents(culprit)
	if len(parents) == 0 {
		parents = []uint64{a.good}
	}
	rule := a.shareRule(*k)
	if a.NextDoubt != nil {
		rule.confidence = 1 - a.NextDoubt()
		rule.patient = true
	}
	for _, parent := range parents {
		step := a.compare(parent, culprit, rule)
		k.Ending, k.Assumed = step.Ending, step.Assumed
		// The step from the first parent is reported, unless another stands in the way.
		if parent == parents[0] || step.Ending != evidence.Found {
			k.Step = step.Step
			k.Before = evidence.InferredAt(parent)
		}
		if step.Ending != evidence.Found {
			break
		}
	}
}

// shareRule returns the rule for a step that has been located. A culprit that was only the best of
// many needs more proof.
func (a attempt) shareRule(k evidence.Boundary) shareRule {
	doubt := a.doubt() * k.Odds.Likeliest[0].Probability
	return shareRule{gap: k.Gap.Size(), least: a.leastShare(a.good, a.bad, timesSlope), confidence: 1 - doubt}
}

// withoutStep ends an attempt whose culprit has no step. If a part of the gap lies on each side of it, the
// change is gradual, or made of several steps. A first attempt may just have missed one of two.
//
// A search for all steps tells those apart. It goes on in the side that changes more, which has fewer steps.
func (a attempt) withoutStep(k evidence.Boundary) evidence.Boundary {
	culprit := k.After.Value
	isClear := k.Gap.Pairs <= 2*endsBlock // The gap has shown so soon that a small share of it could show too.
	mayHaveMany := a.seeksAll() && isClear
	k.Ending = evidence.Unsure
	if a.number == 1 && !mayHaveMany || culprit == a.bad {
		return k
	}
	var larger *evidence.Change
	for _, ends := range [][2]uint64{{a.good, culprit}, {culprit, a.bad}} {
		side := a.compare(ends[0], ends[1], a.shareRule(k))
		if side.Ending == evidence.Running {
			k.Ending = evidence.Running
		}
		if side.Ending != evidence.Found {
			return k
		}
		if larger == nil || shareOf(larger, side.Step) > 1 {
			larger = side.Step
		}
	}
	// Among fewer candidates, an even slope would give each of them too large a share.
	if mayHaveMany && a.Count(larger.From, larger.To) > timesSlope/LeastShare {
		k.Ending = evidence.Gradual // Further attempts would search the same side again.
		return a.goOnIn(larger, k)
	}
	if a.number > 1 {
		k.Ending = evidence.Gradual
	}
	return k
}

// goOnIn returns a step in a part of the range, or else k, which is what the attempt knew before.
func (a attempt) goOnIn(part *evidence.Change, k evidence.Boundary) evidence.Boundary {
	a.IsPart = true
	a.depth++
	inPart := a.findStep(part.From, part.To)
	if inPart.Ending == evidence.Running || inPart.Ending == evidence.Gradual || inPart.IsPlaced() {
		return withGap(inPart, k.Gap)
	}
	return k
}

// compare returns what fresh pairs of two values show. They are [evidence.Found] to differ as the
// rule asks, or [evidence.Alike], and the step of the numbers is the change between them.
func (a attempt) compare(from, to uint64, r rule) evidence.Boundary {
	type key struct {
		attemptKey
		from, to uint64
		rule     rule
	}
	return a.Step(key{a.attemptKey, from, to, r}, 0, 0, func(evidence.Candidates) evidence.Step {
		return newComparison(from, to, r, a.unit, a.Options)
	})
}
