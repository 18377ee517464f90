package searches

import (
	"fmt"
	"math"
	"strconv"

	"github.com/hilo/hilo/internal/search/evidence"
)

// What is said of a flaky test.

// percent writes a probability, rounded down so that it never reads as surer than it is.
func percent(p float64) string {
	scale := 1000.0
	for p > 1-1/scale && scale < 1e6 {
		scale *= 10
	}
	if 0 < p && p < 1/scale {
		return "under 0.1%"
	}
	return strconv.FormatFloat(min(math.Floor(p*scale+1e-7), scale-1)*100/scale, 'f', -1, 64) + "%"
}

// whereOddsLie says in a few words where the probability is.
func (s *session) whereOddsLie(b evidence.Boundary) string {
	o := b.Odds
	top := o.Likeliest[0]
	switch {
	case b.Ending == evidence.CachedPass:
		return "passes seem to be cached"
	case o.Held == 0:
		return "no verdict yet"
	case top.Probability >= 0.5:
		return fmt.Sprintf("%s at %s", percent(top.Probability), s.subject.name(top.Value))
	case o.None >= 0.5:
		return percent(o.None) + " that there is no boundary"
	}
	return fmt.Sprintf("%s in %s", percent(o.Held), s.subject.left(b))
}

// leastMentioned is the probability below which an alternative is not worth a line.
const leastMentioned = 0.001

// sayOdds reports the likeliest values and the rates that were seen.
func (s *session) sayOdds(b evidence.Boundary) {
	o := b.Odds
	if b.Ending == evidence.CachedPass || b.Assumed != nil {
		// No value is likely then, and the runs have no two sides.
		s.say("fails seen: %d of %d", o.Before.Fails+o.After.Fails, o.Before.Runs+o.After.Runs)
		return
	}
	_, sought := s.verdicts()
	failsEarlier := sought == evidence.Fail && o.Before.Fails > 0
	what := fmt.Sprint("first ", sought)
	if failsEarlier {
		what = "start of more frequent fails"
	}
	top := o.Likeliest[0]
	s.say("likeliest %s: %s, with a probability of %s", what, s.subject.name(top.Value), percent(top.Probability))
	for _, c := range o.Likeliest[1:] {
		s.sayIf(c.Probability >= leastMentioned, "  runner-up: %s, %s", s.subject.name(c.Value), percent(c.Probability))
	}
	s.sayIf(o.None >= leastMentioned, "  no boundary at all: %s", percent(o.None))
	s.say("fails seen: %d of %d before it, and %d of %d from it on", o.Before.Fails, o.Before.Runs, o.After.Fails, o.After.Runs)

	switch {
	case b.Ending != evidence.Found:
	case failsEarlier:
		s.say("the test also fails earlier, as at %s; --all shows whether another change is to blame for that", s.subject.name(o.LowestFail))
	case sought == evidence.Pass && o.After.Fails > 0:
		s.say("the test also fails later, though less often")
	}
}

// cacheRemedy names the commonest cache of passes.
const cacheRemedy = "go test caches passes unless it is given -count=1"

// howLikely qualifies the statement that the boundary is among the suspects.
func howLikely(b evidence.Boundary) string {
	switch {
	case b.Ending == evidence.CachedPass:
		return ", if anywhere"
	case b.Assumed != nil:
		return ", or there is no boundary"
	}
	return ", with a probability of " + percent(b.Odds.Held)
}

// ratesAlike says why a flaky search has found no boundary.
func ratesAlike(o *evidence.Odds) string {
	runs := o.Before.Runs + o.After.Runs
	fails := o.Before.Fails + o.After.Fails
	missed := fmt.Sprintf("%.2g%%", math.Min(99, math.Ceil(1000*o.Missed)/10))
	const further = "; a higher --confidence looks for longer"
	switch fails {
	case 0:
		return fmt.Sprintf("the test never failed in %d probes; a failure rarer than %s could have been missed"+further+
			"; note that "+cacheRemedy, runs, missed)
	case runs:
		return fmt.Sprintf("the test always failed in %d probes; a pass rarer than %s could have been missed"+further, runs, missed)
	}
	return fmt.Sprintf("the test failed in %d of %d probes, about as often everywhere; a rise of less than %s could have been missed"+further, fails, runs, missed)
}
