package searches

import (
	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// values are a range or a list.
type values struct{ *session }

func (v *values) open(s *search.Setup) {
	asked := s.Values
	typed := input.Search{Spec: spec.Spec{Range: asked.Range}, Step: asked.Step, Sort: asked.Sort, Skip: asked.Skip, Candidates: asked.Candidates}
	v.readProblem(s, typed)
	if asked.Candidates != nil {
		if fault := git.Disorder(v.ctx, v.problem.Labels); fault != "" {
			v.Advise("the candidates %s; hilo git GOOD..BAD searches a history rightly", fault)
		}
	}
	v.name, v.plural, v.whole = v.problem.Name, "values", v.problem.Whole()
	if s.Unbounded {
		v.whole = "from " + v.name(v.problem.Range.Lo) + " on"
	}
	s.NearLess = v.problem.Less
	var probed []string
	for i, label := range v.problem.Labels {
		if !s.Avoids(uint64(i + 1)) {
			probed = append(probed, label)
		}
	}
	for _, command := range v.processes.Commands() {
		check(command.Check(probed))
	}
}

// locate takes a verdict between two steps for the step of which it tells the same.
func (v *values) locate(text string, verdict evidence.Verdict) (x uint64, near string) {
	if waiting := v.Waiting(); text == "" && waiting != nil {
		return *waiting, ""
	}
	if text == "" {
		refuse("no value is waiting for a verdict; name one, as in: hilo mark %v VALUE", verdict)
	}
	all := v.problem.Range
	below, above, err := v.problem.Around(text)
	check(err)
	if below < all.Lo || above > all.Hi {
		refuse("%s is outside the range %s", words.Quote(text), v.problem.Span(all))
	}
	if below < all.Hi && (below-all.Lo)%v.Step != 0 {
		below = v.previous(below)
		above = below + min(v.Step, all.Hi-below)
	}
	switch {
	case below == above:
		return below, ""
	case verdict == evidence.Skip:
		refuse("%s is not probed anyway; it lies between %s and %s", words.Quote(text), v.name(below), v.name(above))
	case verdict == v.Sought():
		return above, text
	}
	return below, text
}

// previous returns the last value before x that is on a step, or x if that is the first.
func (v *values) previous(x uint64) uint64 {
	lo := v.problem.Range.Lo
	return lo + (max(x-lo, 1)-1)/v.Step*v.Step
}

func (v *values) left(b evidence.Boundary) string {
	if b.After.Evidence == evidence.Unseen && v.Unbounded {
		return v.name(b.Lo) + ".."
	}
	return v.problem.Span(hilo.Range{Lo: b.Lo, Hi: b.Hi})
}

func (v *values) where(b evidence.Boundary) phrase {
	var where phrase = "the first $sought is in $left"
	if b.Kind == evidence.Rates {
		return where + howLikely(b)
	}
	if b.Before.Evidence == evidence.Unseen {
		where += ", or before the range"
	}
	if b.After.Evidence == evidence.Unseen {
		where += ", or there is none"
	}
	return where
}

func (v *values) wrongEnd(b evidence.Boundary) (why phrase) {
	switch {
	case b.Ending == evidence.AboveRange:
		why = "the last value, $last, ${opposite}ed"
	case b.Reversed:
		why = "the first value, $first, ${sought}ed, and the last ${opposite}ed"
	case v.FindPass:
		why = "the first value, $first, passed; --fails-before declares what precedes it"
	default:
		why = "the first value, $first, failed; --passes-before declares what precedes it"
	}
	return why + v.otherWayRound(b)
}

// lines gives the side of the boundary that the user has asked for.
func (v *values) lines(b evidence.Boundary) []string {
	lo, hi := b.Lo, b.Hi
	isFound := b.Ending == evidence.Found
	if isFound {
		lo = b.After.Value
	}
	if v.Values.PrintBefore {
		lo = v.previous(lo)
		if b.After.Evidence != evidence.Unseen && b.Odds == nil {
			hi = v.previous(hi)
		}
	}
	if isFound {
		return []string{v.printed(lo)}
	}
	return []string{v.printed(lo) + ".." + v.printed(hi)}
}
