package stats

import (
	"context"
	"math"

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

// NewFlaky returns the step for a flaky test on the candidates.
func NewFlaky(ctx context.Context, candidates evidence.Candidates, o Options) (*Changepoint, error) {
	return New(ctx, candidates, newFlakyModel(o, candidates.StartsKnown()), o)
}

// A flakyModel is an [Model]. The chances of its settings are those of the sought verdict.
type flakyModel struct {
	sought        evidence.Verdict
	confidence    float64
	jobs          int
	steps, levels []Setting

	// These are the likelihoods of the sought verdict, and of the other one.
	ofSought, ofOther Likelihoods
}

func newFlakyModel(o Options, startsKnown bool) *flakyModel {
	rarest := rarestAt(o.Confidence)
	m := &flakyModel{
		sought:     o.Sought,
		confidence: o.Confidence,
		jobs:       o.Jobs,
		steps:      flakySteps(rarest, o.Sought, startsKnown),
		levels:     flakyLevels(rarest, startsKnown),
	}
	m.ofSought = LikelihoodsOfLook(m.steps, m.levels, true)
	m.ofOther = LikelihoodsOfLook(m.steps, m.levels, false)
	return m
}

// rarestAt returns the rarest failure that a search is to notice at a confidence.
func rarestAt(confidence float64) float64 { return min(max(1-confidence, 0.001), 0.05) }

// Patience returns the most runs that a search makes without showing that there is a boundary.
func Patience(confidence float64) int { return int(math.Round(50 / rarestAt(confidence))) }

func (m *flakyModel) Patience() int { return Patience(m.confidence) }

func (m *flakyModel) Steps() []Setting { return m.steps }

func (m *flakyModel) Levels() []Setting { return m.levels }

func (m *flakyModel) Likelihoods(run evidence.Observation) Likelihoods {
	if run.Verdict == m.sought {
		return m.ofSought
	}
	return m.ofOther
}

// Describe counts the runs and the fails on each side.
func (m *flakyModel) Describe(odds *evidence.Odds, sides Sides) {
	for i := range sides.Runs {
		run := &sides.Runs[i]
		tally := &odds.Before
		if sides.IsAfter[i] {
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

// NoBoundary says whether the test gave the sought verdict never, always or now and then.
func (m *flakyModel) NoBoundary(runs, first, last []evidence.Observation) (ending evidence.Ending, missed float64) {
	all, failsCameFirst := m.histories(runs)
	if failsCameFirst && orders(all) >= hintOdds {
		return evidence.CachedPass, 0
	}
	switch m.shareSought(runs) {
	case 0:
		return evidence.AboveRange, m.rarestShownBy(len(last))
	case 1:
		return evidence.BelowRange, m.rarestShownBy(len(first))
	}
	if len(first) == 0 || len(last) == 0 {
		return evidence.Alike, 1
	}
	// This is the one-sided bound on the difference of two rates, by the normal approximation.
	rate := m.shareSought(runs)
	variance := max(rate*(1-rate), 0.01) * (1/float64(len(first)) + 1/float64(len(last)))
	deviations := math.Sqrt2 * math.Erfinv(2*m.confidence-1)
	seen := max(m.shareSought(last)-m.shareSought(first), 0)
	return evidence.Alike, min(1, seen+deviations*math.Sqrt(variance))
}

// shareSought returns the share of some runs that gave the sought verdict.
func (m *flakyModel) shareSought(runs []evidence.Observation) float64 {
	sought := 0
	for _, run := range runs {
		if run.Verdict == m.sought {
			sought++
		}
	}
	return float64(sought) / float64(len(runs))
}

// rarestShownBy returns the rarest verdict that so many runs show, with the confidence.
func (m *flakyModel) rarestShownBy(runs int) float64 {
	return 1 - math.Pow(1-m.confidence, 1/float64(runs))
}
