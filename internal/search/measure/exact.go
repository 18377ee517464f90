package measure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hilo/hilo/internal/search/evidence"
)

// inexact is the ending of a bisection that has seen one value give two numbers. It never leaves
// this package.
const inexact evidence.Ending = -1

// A bisection is the step that finds out a number that may be exact, as a size or a count is. It keeps the
// half in which the number changes more. The two ends must repeat their numbers before it begins, and
// the two sides of the step before it ends.
type bisection struct {
	evidence.Candidates
	suspects  evidence.Suspects
	options   Options
	good, bad uint64
	within    func(x uint64) bool
	atStart   evidence.Boundary

	varies bool // The number has varied, so the bisection ends at once.

	pairing // It only counts the skips.
	numbers map[uint64]float64
	counts  map[uint64]int

	// In a search for all steps, any value may turn out to lie beside one. So each has its runs while it
	// is still built. These are the values in the order of their first runs, and how many each needs.
	seen []need

	begun         bool
	untold        []evidence.Observation // These wait until both ends are known.
	before, after uint64                 // These are the ends of what is left.

	dropped []*evidence.Change // These halves were not kept.
}

// A need is how many runs a value must have.
type need struct {
	value uint64
	runs  int
}

// bisect returns a large step in an exact number. The half that changes more may do so gradually, so
// it then goes on to each half that was dropped, if that can hold one.
func (o Options) bisect(good, bad uint64) evidence.Boundary {
	k := o.bisectOnce(good, bad)
	least := o.leastShare(good, bad, timesExactSlope)
	if k.Ending != evidence.Found || shareOf(k.Gap, k.Step) >= least {
		return k
	}
	// A number that stands still in some half is on no slope, so a step of any size is one of all.
	if o.seeksAll() && slices.ContainsFunc(k.Passed, func(half *evidence.Change) bool { return half.Size() == 0 }) {
		return k
	}
	for waiting := k.Passed; len(waiting) > 0; waiting = waiting[1:] {
		half := waiting[0]
		if shareOf(k.Gap, half) < least {
			continue
		}
		part := o.bisectOnce(half.From, half.To)
		waiting = slices.Concat(waiting, part.Passed)
		if part.Ending != evidence.Found || shareOf(k.Gap, part.Step) >= least {
			return withGap(part, k.Gap)
		}
	}
	k.Ending = evidence.Gradual
	return k
}

func (o Options) bisectOnce(good, bad uint64) evidence.Boundary {
	// A bisection that has ended does not stand once the number has varied anywhere.
	hasVaried := varies(o.Log)
	return o.Step([3]any{good, bad, hasVaried}, good, bad, func(c evidence.Candidates) evidence.Step {
		b := &bisection{Candidates: c, suspects: c.Suspects(), options: o, good: good, bad: bad, before: good, after: bad, within: o.Within(good, bad), numbers: map[uint64]float64{}, counts: map[uint64]int{}}
		b.varies = hasVaried
		b.suspects.Narrow(good, false)
		b.suspects.Narrow(bad, true)
		b.atStart = b.suspects.Known()
		b.atStart.Ending = evidence.Running
		b.atStart.Assumed = nil
		return b
	})
}

// varies reports whether some value has given two numbers, or has been too slow to give one.
func varies(log []evidence.Observation) bool {
	numbers := map[uint64]float64{}
	for _, o := range log {
		if o.Number == nil || o.Stopped {
			continue
		}
		if earlier, ok := numbers[o.Value]; ok && earlier != *o.Number || isTooSlow(o) {
			return true
		}
		numbers[o.Value] = *o.Number
	}
	return false
}

func (b *bisection) Matters(uint64) bool { return true }

func (b *bisection) Observe(o evidence.Observation) {
	if b.varies {
		return
	}
	b.add(o)
	if o.Number != nil {
		if b.counts[o.Value] == 0 {
			b.seen = append(b.seen, need{o.Value, b.runsFor(*o.Number)})
		}
		b.numbers[o.Value] = *o.Number
		b.counts[o.Value]++
	}
	if b.within(o.Value) && (o.Number != nil || b.skipsCandidate(o)) {
		b.untold = append(b.untold, o)
	}
	if min(b.counts[b.good], b.counts[b.bad]) < leastRuns {
		return
	}
	b.begun = true
	for _, run := range b.untold {
		b.narrow(run)
	}
	b.untold = nil
}

// narrow gives a run its side, unless the search has passed its value by.
func (b *bisection) narrow(o evidence.Observation) {
	x := o.Value
	lower, upper := b.change(b.before, x), b.change(x, b.after)
	changed := math.Abs(lower.Size()) > math.Abs(upper.Size())
	_, isPassedBy := b.suspects.Against(x, changed)
	switch {
	case !b.suspects.Tells(x):
	case o.Number == nil || isPassedBy:
		b.suspects.Skip(x)
	case changed:
		b.drop(upper, x)
		b.after = x
		b.suspects.Narrow(x, true)
	default:
		b.drop(lower, x)
		b.before = x
		b.suspects.Narrow(x, false)
	}
}

// drop keeps a half that ends or begins at x. The start of a branch lies outside, and parts nothing.
func (b *bisection) drop(half *evidence.Change, x uint64) {
	if suspects := b.suspects.Known().Suspects; suspects != nil && !slices.Contains(suspects, x) {
		return
	}
	b.dropped = append(b.dropped, half)
}

// A claim about two values rests on so many equal runs of each. If their numbers are so close that
// noise in the last digit could explain them, it needs more.
const leastRuns, runsIfClose = 2, 6

// runsFor returns how many runs a new value needs in a search for all steps. Of two values whose numbers
// are close, and of two ends that are equal, the later one has the further runs.
func (b *bisection) runsFor(number float64) int {
	for _, other := range b.numbers {
		if (other != number || len(b.numbers) == 1) && areClose(number, other) {
			return runsIfClose
		}
	}
	return leastRuns
}

// unrepeated returns those of two values that have had too few runs.
func (b *bisection) unrepeated(x, y uint64) []uint64 {
	needed := leastRuns
	if b.begun && !b.options.seeksAll() && areClose(b.numbers[x], b.numbers[y]) {
		needed = runsIfClose
	}
	return slices.DeleteFunc([]uint64{x, y}, func(x uint64) bool { return b.counts[x] >= needed })
}

// areClose reports whether two numbers differ by at most 2 in their last decimal place.
func areClose(x, y float64) bool {
	places := 0
	for _, number := range []float64{x, y} {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(number, 'f', -1, 64), ".")
		places = max(places, len(fraction))
	}
	return math.Abs(x-y) < 2.5*math.Pow10(-places)
}

// awaited returns the values that need a run, apart from those that the bisection chooses.
func (b *bisection) awaited() []uint64 {
	for _, n := range b.seen {
		if b.options.seeksAll() && b.counts[n.value] < n.runs && !b.untestable(n.value) {
			return []uint64{n.value}
		}
	}
	if k := b.suspects.Known(); b.begun && k.Ending == evidence.Found {
		return b.unrepeated(k.After.Value, k.Before.Value)
	}
	if b.begun && b.numbers[b.good] != b.numbers[b.bad] {
		return nil
	}
	return b.unrepeated(b.bad, b.good)
}

func (b *bisection) Propose(slots evidence.Slots) evidence.Proposal {
	awaited := b.awaited()
	if len(awaited) == 0 {
		x, ok := b.suspects.Choose(evidence.Only(slots.Busy, b.suspects.Tells), 0)
		if !ok {
			return evidence.Proposal{}
		}
		return evidence.Once(x)
	}
	// The good end comes first, and waits where pairs would need it. Its next run then shows whether the
	// slots differ. With one job, a search for all steps saves that build by keeping to one slot.
	keepsToOneSlot := b.options.seeksAll() && b.options.Jobs == 1
	if b.runs == 0 && len(slots.Reference.Busy) == 0 && !keepsToOneSlot {
		return evidence.Proposal{Value: b.good, Runs: 1, Reference: true}
	}
	for _, values := range [][]uint64{slots.Ready, awaited} {
		for _, x := range values {
			if slices.Contains(awaited, x) && !slices.Contains(slots.Busy, x) {
				return evidence.Once(x)
			}
		}
	}
	return evidence.Proposal{}
}

func (b *bisection) Known() evidence.Boundary {
	k := b.atStart
	if b.varies {
		k.Ending = inexact
		return k
	}
	if b.begun {
		k = b.narrowed()
	}
	for _, x := range b.awaited() {
		k.Ending = evidence.Running
		if b.untestable(x) || b.options.Avoids(x) {
			k.Ending = evidence.Skipped
			k.Assumed = []uint64{x}
			break
		}
	}
	return k
}

// narrowed returns what is known once both ends are.
func (b *bisection) narrowed() evidence.Boundary {
	k := b.suspects.Known()
	gap := b.change(b.good, b.bad)
	k.Stage, k.Gap = evidence.Locating, gap
	switch {
	case gap.Size() == 0:
		k.Ending = evidence.Alike
	case k.Ending == evidence.Found:
		k.Stage = evidence.Confirming
		k.Step = b.change(k.Before.Value, k.After.Value)
		k.Passed = b.dropped
	case k.Ending != evidence.Running:
		k.Ending = evidence.Unsure // A branch starts at a value that has changed already.
	}
	return k
}

func (b *bisection) change(from, to uint64) *evidence.Change {
	after := b.numbers[to]
	return &evidence.Change{From: from, To: to, Before: b.numbers[from], After: after, Low: after, High: after, Exact: true}
}
