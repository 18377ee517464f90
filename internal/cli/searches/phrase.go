package searches

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// A phrase is hilo's own words, with a $name for each fact about a boundary. Its type keeps a user's
// text out of it, so that is never taken for a name.
type phrase string

// fill returns a phrase with its facts.
func (s *session) fill(b evidence.Boundary, text phrase) string {
	return os.Expand(string(text), func(name string) string { return s.fact(b, name) })
}

// tell adds a phrase to the account, unless it is empty.
func (s *session) tell(b evidence.Boundary, text phrase) {
	if text != "" {
		s.say("%s", s.fill(b, text))
	}
}

// fact returns what a name in a phrase stands for.
func (s *session) fact(b evidence.Boundary, fact string) string {
	name, sought := s.name, cmp.Or(b.Sought, s.Sought())
	switch fact {
	// These are the verdict after the boundary, and the one before it.
	case "sought":
		return sought.String()
	case "opposite":
		return evidence.Opposite(sought).String()

	// These are values.
	case "before":
		return name(b.Before.Value)
	case "after":
		return name(b.After.Value)
	case "beforeSide":
		return s.sideName(b.Before, true)
	case "afterSide":
		return s.sideName(b.After, false)
	case "first":
		return name(s.Problem.Lo)
	case "last":
		return name(s.Problem.End - 1)
	case "bad":
		return name(s.badEnd(b))
	case "assumed":
		return name(b.Assumed[0])
	case "otherFailure":
		return name(b.OtherFailure.Value)
	case "sameFailure":
		return name(b.SameFailure.Value)
	case "left":
		return s.subject.left(b)
	case "whole":
		return s.whole
	case "paths":
		return strings.Join(s.commits.history.Query.Paths, " or ")
	case "untried":
		return words.Count(b.Untried, "value is", "values are")
	case "budget":
		return strings.TrimSpace(s.Prices.Budget)
	case "conflict":
		return s.contradiction(s.Result().Conflict)

	// These are for a flaky test.
	case "likeliest":
		return name(b.Odds.Likeliest[0].Value)
	case "chance":
		return percent(b.Odds.Likeliest[0].Probability)
	case "held":
		return percent(b.Odds.Held)
	case "none":
		return percent(b.Odds.None)
	case "missed":
		return fmt.Sprintf("%.2g%%", min(99, math.Ceil(1000*b.Odds.Missed)/10))
	case "failsBefore":
		return failsAmong(b.Odds.Before)
	case "failsAfter":
		return failsAmong(b.Odds.After)
	case "fails":
		return failsAmong(allRuns(b.Odds))

	// These are for a measured number.
	case "measured":
		return s.measured()
	case "floor":
		return s.number(probe.MemoryFloor, fewDigits)
	case "gap":
		return s.change(b.Gap)
	case "gapEnds":
		return name(b.Gap.From) + " and " + name(b.Gap.To)
	case "gapPairs":
		return fmt.Sprint(b.Gap.Pairs)
	case "usual":
		return s.number(b.Gap.Before, exactDigits)
	case "widestGap":
		return s.difference(b.Gap, b.Gap.Before+evidence.Utmost(b.Gap))[1:]
	case "step":
		return s.change(b.Step)
	case "stepSize":
		return s.size(b.Step)
	case "stepPairs":
		return words.Count(b.Step.Pairs, "fresh pair", "fresh pairs")
	case "stepChance":
		return percent(b.Step.Probability)
	}
	panic("no fact is named " + fact)
}
