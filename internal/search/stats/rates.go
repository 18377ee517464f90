package stats

import (
	"math"

	"github.com/hilo/hilo/internal/search/evidence"
)

// This file is the prior over the rates of failure on the good and the bad side.
//
// A posterior is right on average over its prior. To be right for each test, the prior must lean
// to the tests that are hardest to search: those whose rates are close. Otherwise a search takes a
// lucky streak of such a test for a large step, and stops too soon. For the same reason the lumps
// on tests that are sure of a verdict are smaller than real tests would suggest.

// These are the lumps of the prior, given that there is a boundary.
const (
	sureShare   = 0.08 // The test is not flaky at all.
	neverShare  = 0.12 // It never fails on its good side.
	alwaysShare = 0.02 // It always fails on its bad side.
)

// levelLump is the prior, given that there is no boundary, of a test that never fails. One that
// always fails has as much.
const levelLump = 0.2

// gridRates is how many rates lie between 0 and 1. With fewer, a long search can tell that no
// pair of them fits, and grows too bold.
const gridRates = 32

// angle is the scale on which two rates are as hard to tell apart as they are near.
func angle(rate float64) float64 { return math.Asin(math.Sqrt(rate)) }

// ratesFrom returns rates strictly between 0 and 1. They are evenly spaced in angle, except that the
// nearest makes way for the given one.
func ratesFrom(rarest float64) []float64 {
	const spacing = math.Pi / 2 / gridRates
	rates := make([]float64, gridRates)
	for k := range rates {
		sine := math.Sin((float64(k) + 0.5) * spacing)
		rates[k] = sine * sine
	}
	rates[int(angle(rarest)/spacing)] = rarest
	return rates
}

// A pair is the rates of failure on the two sides of a boundary.
type pair struct{ good, bad float64 }

// gap says how easily the two rates are told apart.
func (p pair) gap() float64 { return angle(p.bad) - angle(p.good) }

// clear reports whether a search must rule the pair out before it gives up. That holds if its rates
// are nearly as easy to tell apart as 0 and the rarest failure, and its good side deserves the name.
func (p pair) clear(rarest float64) bool {
	return p.bad-p.good >= rarest && p.gap() >= 0.7*angle(rarest) && p.good <= 0.8
}

// A family is pairs that divide a share of the prior by their weights.
type family struct {
	share       float64
	goods, bads []float64
	weight      func(pair) float64
}

func families(rarest float64) []family {
	rates := ratesFrom(rarest)
	never, always := []float64{0}, []float64{1}
	even := func(pair) float64 { return 1 }
	rareFirst := func(p pair) float64 { return 1 / math.Sqrt(p.gap()) }
	closeFirst := func(p pair) float64 { return (1 - p.good) * (1 - p.good) * math.Pow(p.gap(), -1.5) }
	return []family{
		{sureShare, never, always, even},
		{alwaysShare, rates, always, even},
		{neverShare, never, rates, rareFirst},
		{1 - sureShare - alwaysShare - neverShare, rates, rates, closeFirst},
	}
}

// flakySteps returns the settings of a test that has a boundary.
func flakySteps(rarest float64, sought evidence.Verdict, startsKnown bool) []Setting {
	var settings []Setting
	for _, f := range families(rarest) {
		var pairs []pair
		sum := 0.0
		for _, good := range f.goods {
			for _, bad := range f.bads {
				p := pair{good, bad}
				// After a known start, rates that are alike say that the first candidate has changed.
				// Close pairs would keep every other boundary in the running.
				isTooClose := startsKnown && good > 0 && p.gap() < angle(0.05)
				if good < bad && !isTooClose {
					pairs = append(pairs, p)
					sum += f.weight(p)
				}
			}
		}
		for _, p := range pairs {
			s := Setting{Prior: f.share * f.weight(p) / sum, Before: p.good, After: p.bad, Clear: p.clear(rarest)}
			if sought == evidence.Pass {
				s.Before, s.After = 1-p.bad, 1-p.good
			}
			settings = append(settings, s)
		}
	}
	return settings
}

// flakyLevels returns the settings of a test without a boundary. If the start is known, only a test
// that never gives the sought verdict is one.
func flakyLevels(rarest float64, startsKnown bool) []Setting {
	if startsKnown {
		return []Setting{{Prior: 1}}
	}
	settings := []Setting{{Prior: levelLump}, {Prior: levelLump, Before: 1, After: 1}}
	for _, rate := range ratesFrom(rarest) {
		settings = append(settings, Setting{Prior: (1 - 2*levelLump) / gridRates, Before: rate, After: rate})
	}
	return settings
}
