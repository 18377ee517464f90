package stats

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// This file is the model of a test whose verdicts are random. docs/method.md explains it.
//
// The model rests on two assumptions, and looks for signs that they do not hold:
//
//   - The test fails at one rate on the good side of the boundary, and at a higher one on the
//     bad side. Neither is known. A fail on the good side is reported, since it may come from
//     another change.
//   - Each run is a fresh try. A cache of passes breaks that, and cache.go finds it out.

// NewFlaky returns the step for a flaky test on the candidates. The chances of its settings are those of the sought verdict.
func NewFlaky(candidates evidence.Candidates, o Options) *Changepoint {
	rarest := rarestAt(o.Confidence)
	m := Model{
		Steps:    flakySteps(rarest, o.Sought, candidates.StartsKnown()),
		Levels:   flakyLevels(rarest, candidates.StartsKnown()),
		Patience: Patience(o.Confidence),
		isFlaky:  true,
	}
	byLook := map[bool]Likelihoods{true: m.likelihoodsOfLook(true), false: m.likelihoodsOfLook(false)}
	m.Likelihoods = func(run evidence.Observation) Likelihoods { return byLook[run.Verdict == o.Sought] }
	return New(candidates, m, o)
}

// rarestAt returns the rarest failure that a search is to notice at a confidence.
func rarestAt(confidence float64) float64 { return min(max(1-confidence, 0.001), 0.05) }

// Patience returns the most runs that a search makes without showing that there is a boundary.
func Patience(confidence float64) int { return int(math.Round(50 / rarestAt(confidence))) }

// countRuns puts in odds the runs and the fails on each side of the boundary at cell i.
func (s *Changepoint) countRuns(odds *evidence.Odds, i int) {
	for k, isAfter := range s.isAfter(i) {
		run := &s.runs[k]
		tally := &odds.Before
		if isAfter {
			tally = &odds.After
		}
		tally.Runs++
		if run.Verdict != evidence.Fail {
			continue
		}
		if odds.Before.Fails+odds.After.Fails == 0 || run.Value < odds.LowestFail {
			odds.LowestFail = run.Value
		}
		tally.Fails++
	}
}

// A sample counts some runs, and those of them that gave the sought verdict.
type sample struct{ runs, sought float64 }

func (a *sample) add(isSought bool) {
	a.runs++
	if isSought {
		a.sought++
	}
}

func (a sample) rate() float64 { return a.sought / a.runs }

// giveUpOnFlaky ends a search that shows no boundary, unless a cache may have hidden one. It says
// whether the test gave the sought verdict never, always or now and then.
func (s *Changepoint) giveUpOnFlaky() decision {
	var all, first, last sample // The first runs lie before every boundary, and the last after every one.
	for i, run := range s.runs {
		isSought := run.Verdict == s.Sought
		all.add(isSought)
		if !s.liesOnSide(i, true) {
			first.add(isSought)
		}
		if !s.liesOnSide(i, false) {
			last.add(isSought)
		}
	}
	seen := histories(s.runs, s.Jobs)
	if orders(seen) >= hintOdds {
		return decision{ending: evidence.CachedPass}
	}
	if checks := s.lastChecks(seen, all.rate()); len(checks) > 0 {
		return decision{checks: checks}
	}

	// This is the rarest verdict that some runs would have shown, with the confidence.
	rarestShownBy := func(a sample) float64 { return 1 - math.Pow(1-s.Confidence, 1/a.runs) }
	switch {
	case all.rate() == 0:
		return decision{ending: evidence.AboveRange, missed: rarestShownBy(last)}
	case all.rate() == 1:
		return decision{ending: evidence.BelowRange, missed: rarestShownBy(first)}
	case first.runs == 0 || last.runs == 0:
		return decision{ending: evidence.Alike, missed: 1}
	}
	// This is the one-sided bound on the difference of two rates, by the normal approximation.
	variance := max(all.rate()*(1-all.rate()), 0.01) * (1/first.runs + 1/last.runs)
	deviations := math.Sqrt2 * math.Erfinv(2*s.Confidence-1)
	gap := max(last.rate()-first.rate(), 0)
	return decision{ending: evidence.Alike, missed: min(1, gap+deviations*math.Sqrt(variance))}
}

// liesOnSide reports whether run i lies after some boundary that is still possible, or else before one.
func (s *Changepoint) liesOnSide(i int, after bool) bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return r.weight > 0 && r.isAfter[i] == after })
}
