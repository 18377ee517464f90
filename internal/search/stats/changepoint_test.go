package stats

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/graph"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
)

// slower is a small model of numbers. A run takes 10 seconds, give or take one, and after the
// boundary it takes longer by one of the rises.
var slower = Model{Steps: slowerSteps(), Levels: []Setting{{Prior: 1, Before: 0.2, After: 0.2}}, Likelihoods: slowerLikelihoods, Patience: 1000}

var rises = []float64{1, 2, 4}

func density(run evidence.Observation, rise float64) float64 {
	deviation := run.Took.Seconds() - 10 - rise
	return math.Exp(-deviation * deviation / 2)
}

func slowerSteps() []Setting {
	var steps []Setting
	for _, rise := range rises {
		pastHalfway := math.Erfc(rise/2/math.Sqrt2) / 2
		steps = append(steps, Setting{Prior: 1.0 / 3, Before: pastHalfway, After: 1 - pastHalfway, Clear: true})
	}
	return steps
}

func slowerLikelihoods(run evidence.Observation) Likelihoods {
	l := Likelihoods{Level: []float64{density(run, 0)}}
	for _, rise := range rises {
		l.Before = append(l.Before, density(run, 0))
		l.After = append(l.After, density(run, rise))
	}
	return l
}

func timedRun(r *rand.Rand, x uint64, rise float64) evidence.Observation {
	seconds := 10 + rise + r.NormFloat64()
	return evidence.Observation{Value: x, Verdict: evidence.Pass, Took: time.Duration(seconds * float64(time.Second))}
}

func upTo(n uint64) core.Task {
	t := core.Task{Problem: core.Problem{Lo: 1, End: n + 1, Threshold: true, Price: core.Constant{Value: exact.Int(1)}}, Meter: new(core.Meter)}
	t.Run(context.Background(), nil, func() {}) // The meter keeps that context.
	return t
}

func lineOf(n uint64) evidence.Candidates { return line.New(upTo(n), line.Options{Step: 1}) }

// diamond returns a history in which 2..3 and 4..5 branch from 1, and 6 merges them.
func diamond(t *testing.T) evidence.Candidates {
	g, err := graph.New(upTo(6), graph.Options{Parents: [][]uint64{{}, {1}, {2}, {1}, {4}, {3, 5}}, Good: []uint64{1}, Bad: 6})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func start(candidates evidence.Candidates, confidence float64) *Changepoint {
	return New(candidates, slower, Options{Sought: evidence.Fail, Confidence: confidence, MaxSkips: 32})
}

func observe(s *Changepoint, runs ...evidence.Observation) {
	for _, run := range runs {
		s.Observe(run)
	}
}

// The oracle multiplies out the likelihood of each boundary with each rise.
func TestThePosteriorIsBayesRule(t *testing.T) {
	const n = 6
	for name, candidates := range map[string]evidence.Candidates{"line": lineOf(n), "graph": diamond(t)} {
		r := rand.New(rand.NewPCG(1, 1))
		var runs []evidence.Observation
		for range 12 {
			runs = append(runs, timedRun(r, 1+r.Uint64N(n), 0.3))
		}
		likelihood := func(first uint64, rise float64) float64 {
			product := 1.0
			for _, run := range runs {
				if candidates.Precedes(first, run.Value) {
					product *= density(run, rise)
				} else {
					product *= density(run, 0)
				}
			}
			return product
		}
		total := noneAtFirst * likelihood(1, 0)
		masses := map[uint64]float64{}
		for first := uint64(2); first <= n; first++ {
			for _, rise := range rises {
				masses[first] += (1 - noneAtFirst) / (n - 1) / 3 * likelihood(first, rise)
			}
			total += masses[first]
		}

		s := start(candidates, 0.999999)
		observe(s, runs...)
		likeliest := s.Known().Odds.Likeliest
		if len(likeliest) != n-1 {
			t.Errorf("%s: the likeliest are %v", name, likeliest)
		}
		for _, c := range likeliest {
			want := masses[c.Value] / total
			if math.Abs(c.Probability-want) > 1e-5 {
				t.Errorf("%s: %d has the probability %v, want %v", name, c.Value, c.Probability, want)
			}
		}
	}
}

// finish probes until the search ends, and returns the runs.
func finish(s *Changepoint, probe func(x uint64) evidence.Observation) []evidence.Observation {
	var runs []evidence.Observation
	for s.Known().Ending == evidence.Running && len(runs) < 2000 {
		run := probe(s.Propose(evidence.Slots{}).Value)
		runs = append(runs, run)
		observe(s, run)
	}
	return runs
}

func TestAModelOfNumbersFindsItsStepAndReplays(t *testing.T) {
	const n, first = 1e12, 31_415_926_535
	r := rand.New(rand.NewPCG(2, 2))
	s := start(lineOf(n), 0.999)
	runs := finish(s, func(x uint64) evidence.Observation {
		if x < first {
			return timedRun(r, x, 0)
		}
		return timedRun(r, x, 2)
	})
	known := s.Known()
	if known.Ending != evidence.Found || known.After.Value != first {
		t.Fatalf("the search ends as %v at %d after %d runs", known.Ending, known.After.Value, len(runs))
	}
	again := start(lineOf(n), 0.999)
	observe(again, runs...)
	if !reflect.DeepEqual(again.Known(), known) {
		t.Errorf("a replay knows %+v, want %+v", again.Known(), known)
	}
}

// The stated confidence is the only threshold, so the run before the last had not reached it.
func TestASearchStopsAtTheStatedConfidence(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 20 {
		s := start(lineOf(50), 0.9)
		before := 0.0
		finish(s, func(x uint64) evidence.Observation {
			before = s.Known().Odds.Likeliest[0].Probability
			if x < 20 {
				return timedRun(r, x, 0)
			}
			return timedRun(r, x, 1)
		})
		known := s.Known()
		if known.Ending == evidence.Found && (before >= 0.9 || known.Odds.Held < 0.9) {
			t.Errorf("the search stops on going from %v to %v", before, known.Odds.Held)
		}
	}
}
