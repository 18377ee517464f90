package flaky

import "math"

// A candidate gives the sought verdict with one chance before the boundary and a greater
// one after it. Neither is known, so a belief is over pairs of them.

// A pair is two such chances, with the belief in it before any probe.
type pair struct {
	before, after float64
	prior         float64
	clear         float64 // 1 if they are far enough apart that a search must not give up on them
}

// The prior. Real tests are often sure on one side, so that has lumps of its own.
const (
	sureLump    = 0.13 // on a test that is not flaky at all
	neverLump   = 0.27 // on one that never fails on its good side
	alwaysLump  = 0.02 // on one that always fails on its bad side
	noneAtFirst = 0.05 // on there being no boundary
	gridRates   = 20   // between 0 and 1, evenly spaced in angle
)

// angle is the scale on which two rates are as hard to tell apart as they are near.
func angle(rate float64) float64 { return math.Asin(math.Sqrt(rate)) }

// grid returns the rates strictly between 0 and 1. The rarest is at most the given one.
func grid(rarest float64) (rates []float64) {
	for k := range gridRates {
		rates = append(rates, math.Pow(math.Sin((float64(k)+0.5)/float64(gridRates)*math.Pi/2), 2))
	}
	if rarest < rates[1] {
		rates = append([]float64{rarest, 1 - rarest}, rates...)
	}
	return rates
}

// pairs returns the pairs for a boundary. Those are clear that are as far apart as 0 and
// the rarest rate that matters. Without seeksFail, the rates are those of a pass.
func pairs(rarest float64, seeksFail, startsKnown bool) (all []pair) {
	// add shares a part of the prior among pairs of the rates of failure on the good and
	// the bad side, by their weights.
	add := func(share float64, goods, bads []float64, weight func(good, bad float64) float64) {
		first, sum := len(all), 0.0
		for _, good := range goods {
			for _, bad := range bads {
				// After a known start, rates that are alike say that the first candidate has changed.
				if bad <= good || startsKnown && good > 0 && bad < 1 && angle(bad)-angle(good) < angle(0.05) {
					continue
				}
				p := pair{before: good, after: bad, prior: weight(good, bad)}
				if !seeksFail {
					p.before, p.after = 1-bad, 1-good
				}
				if angle(bad)-angle(good) >= 0.999*angle(rarest) {
					p.clear = 1
				}
				all, sum = append(all, p), sum+p.prior
			}
		}
		for i := first; i < len(all); i++ {
			all[i].prior *= share / sum
		}
	}
	rates, never, always := grid(rarest), []float64{0}, []float64{1}
	even := func(_, _ float64) float64 { return 1 }
	add(sureLump, never, always, even)
	add(alwaysLump, rates, always, even)
	// A flaky failure is more often rare than common, and on the good side above all.
	add(neverLump, never, rates, func(_, bad float64) float64 { return 1.125 - bad })
	add(1-sureLump-neverLump-alwaysLump, rates, rates, func(good, bad float64) float64 {
		return math.Pow(1-good, 4) * math.Pow(angle(bad)-angle(good), 0.3)
	})
	return all
}

// levels returns the pairs for no boundary: one rate all over. If the start is known, only a
// test that never changes is that.
func levels(rarest float64, startsKnown bool) []pair {
	if startsKnown {
		return []pair{{prior: 1}}
	}
	all, rates := []pair{{prior: 1.0 / 3}, {before: 1, after: 1, prior: 1.0 / 3}}, grid(rarest)
	for _, r := range rates {
		all = append(all, pair{before: r, after: r, prior: 1 / float64(3*len(rates))})
	}
	return all
}
