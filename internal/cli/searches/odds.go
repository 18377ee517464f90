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

func tallyOf(runs []evidence.Observation) (t evidence.Tally) {
	for _, o := range runs {
		if o.Tested() {
			t.Runs++
		}
		if o.Verdict == evidence.Fail {
			t.Fails++
		}
	}
	return t
}

func allRuns(o *evidence.Odds) evidence.Tally {
	return evidence.Tally{Runs: o.Before.Runs + o.After.Runs, Fails: o.Before.Fails + o.After.Fails}
}

func failsAmong(t evidence.Tally) string { return fmt.Sprint(t.Fails, " of ", t.Runs) }

// whereOddsLie says in a few words where the probability is.
func whereOddsLie(b evidence.Boundary) phrase {
	switch {
	case b.Ending == evidence.CachedPass:
		return "passes seem to be cached"
	case b.Odds.Held == 0:
		return "no verdict yet"
	case b.Odds.Likeliest[0].Probability >= 0.5:
		return "$chance at $likeliest"
	case b.Odds.None >= 0.5:
		return "$none that there is no boundary"
	}
	return "$held in $left"
}

// leastMentioned is the probability below which an alternative is not worth a line.
const leastMentioned = 0.001

// sayOdds reports the likeliest values and the rates that were seen.
func (s *session) sayOdds(b evidence.Boundary) {
	o := b.Odds
	if b.Ending == evidence.CachedPass || b.Assumed != nil {
		s.tell(b, "fails seen: $fails") // No value is likely then, and the runs have no two sides.
		return
	}
	failsEarlier := !s.FindPass && o.Before.Fails > 0
	var what phrase = "first $sought"
	if failsEarlier {
		what = "start of more frequent fails"
	}
	s.tell(b, "likeliest "+what+": $likeliest, with a probability of $chance")
	for _, c := range o.Likeliest[1:] {
		if c.Probability >= leastMentioned {
			s.say("  runner-up: %s, %s", s.name(c.Value), percent(c.Probability))
		}
	}
	if o.None >= leastMentioned {
		s.tell(b, "  no boundary at all: $none")
	}
	s.tell(b, "fails seen: $failsBefore before it, and $failsAfter from it on")

	switch {
	case b.Ending != evidence.Found:
	case failsEarlier:
		s.say("the test also fails earlier, as at %s; --all shows whether another change is to blame for that", s.name(o.LowestFail))
	case s.FindPass && o.After.Fails > 0:
		s.say("the test also fails later, though less often")
	}
}

// cacheRemedy names the commonest cache of passes.
const cacheRemedy = "go test caches passes unless it is given -count=1"

// howLikely qualifies the statement that the boundary is among the suspects.
func howLikely(b evidence.Boundary) phrase {
	switch {
	case b.Ending == evidence.CachedPass:
		return ", if anywhere"
	case b.Assumed != nil:
		return ", or there is no boundary"
	}
	return ", with a probability of $held"
}

// ratesAlike says why a flaky search has found no boundary.
func ratesAlike(all evidence.Tally) phrase {
	const missed = " $missed could have been missed; a higher --confidence looks for longer"
	switch all.Fails {
	case 0:
		return "the test never failed ($fails probes); a failure rarer than" + missed + "; note that " + cacheRemedy
	case all.Runs:
		return "the test always failed ($fails probes); a pass rarer than" + missed
	}
	return "the test failed in $fails probes, about as often everywhere; a rise of less than" + missed
}
