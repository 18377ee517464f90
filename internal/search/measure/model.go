package measure

import (
	"math"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
)

// A behaviour is the centre of the number on the two sides of a boundary, and the scale of its noise.
type behaviour struct{ before, after, scale float64 }

// A centre is one that a number may have on one side, with its prior.
type centre struct{ share, prior float64 }

// The gap is only an estimate, and other steps may lie on either side of the one that is found.
// So the centres need not be 0 and 1.
var (
	centresBefore = []centre{{-0.5, 0.02}, {-0.2, 0.08}, {0, 0.7}, {0.2, 0.15}, {0.45, 0.05}}
	centresAfter  = []centre{{0.5, 0.15}, {0.75, 0.3}, {1, 0.35}, {1.3, 0.15}, {1.8, 0.05}}
)

// The scales grow by a factor from the least. Even without noise the centres fit only roughly, and
// a smaller scale would take that for evidence.
const (
	leastScale  = 1.0 / 12
	scaleFactor = 1.6
	scales      = 10
)

// leastStep is the share of the gap by which the two centres must differ.
const leastStep = 0.29

// newModel returns that of a pair of a candidate and the good end. Its number is the difference
// of the pair as a share of the gap, so the good end lies at 0 and the bad one near 1.
func newModel() stats.Model {
	m := stats.Model{Patience: locatingPairs}
	var steps, levels []behaviour
	total := 0.0
	for k := range scales {
		scale := leastScale * math.Pow(scaleFactor, float64(k))
		for _, before := range centresBefore {
			level := behaviour{before.share, before.share, scale}
			levels = append(levels, level)
			m.Levels = append(m.Levels, level.setting(before.prior/scales))
			for _, after := range centresAfter {
				if after.share-before.share < leastStep {
					continue
				}
				step := behaviour{before.share, after.share, scale}
				steps = append(steps, step)
				m.Steps = append(m.Steps, step.setting(before.prior*after.prior))
				total += before.prior * after.prior
			}
		}
	}
	for i := range m.Steps {
		m.Steps[i].Prior /= total
	}
	m.Likelihoods = func(run evidence.Observation) (l stats.Likelihoods) {
		const furthest = 1e6 // Beyond this, every density would vanish.
		share := min(max(*run.Number, -furthest), furthest)
		for _, b := range steps {
			l.Before = append(l.Before, noiseDensity(share-b.before, b.scale))
			l.After = append(l.After, noiseDensity(share-b.after, b.scale))
		}
		for _, b := range levels {
			l.Level = append(l.Level, noiseDensity(share-b.before, b.scale))
		}
		return l
	}
	return m
}

// setting takes a number to look like one from after the boundary if it is past the middle of the step.
func (b behaviour) setting(prior float64) stats.Setting {
	middle := (b.before + b.after) / 2
	return stats.Setting{
		Prior:  prior,
		Before: studentBelow((b.before-middle)/b.scale, noiseDegrees),
		After:  studentBelow((b.after-middle)/b.scale, noiseDegrees),
		Clear:  true,
	}
}
