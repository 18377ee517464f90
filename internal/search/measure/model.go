package measure

import (
	"math"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
)

// A model is the [stats.Model] of a pair of a candidate and the good end. Its number is the
// difference of the pair as a share of the gap, so the good end lies at 0 and the bad one near 1.
type model struct {
	steps, levels []stats.Setting
	ofSteps       []behaviour
	ofLevels      []behaviour
}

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

func newModel() *model {
	m := new(model)
	total := 0.0
	for k := range scales {
		scale := leastScale * math.Pow(scaleFactor, float64(k))
		for _, before := range centresBefore {
			level := behaviour{before.share, before.share, scale}
			m.ofLevels = append(m.ofLevels, level)
			m.levels = append(m.levels, level.setting(before.prior/scales))
			for _, after := range centresAfter {
				if after.share-before.share < leastStep {
					continue
				}
				step := behaviour{before.share, after.share, scale}
				m.ofSteps = append(m.ofSteps, step)
				m.steps = append(m.steps, step.setting(before.prior*after.prior))
				total += before.prior * after.prior
			}
		}
	}
	for i := range m.steps {
		m.steps[i].Prior /= total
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

func (m *model) Steps() []stats.Setting  { return m.steps }
func (m *model) Levels() []stats.Setting { return m.levels }
func (m *model) Patience() int           { return locatingPairs }

func (m *model) Likelihoods(run evidence.Observation) stats.Likelihoods {
	const furthest = 1e6 // Beyond this, every density would vanish.
	share := min(max(*run.Number, -furthest), furthest)
	l := stats.Likelihoods{
		Before: make([]float64, len(m.ofSteps)),
		After:  make([]float64, len(m.ofSteps)),
		Level:  make([]float64, len(m.ofLevels)),
	}
	for i, b := range m.ofSteps {
		l.Before[i] = noiseDensity(share-b.before, b.scale)
		l.After[i] = noiseDensity(share-b.after, b.scale)
	}
	for i, b := range m.ofLevels {
		l.Level[i] = noiseDensity(share-b.before, b.scale)
	}
	return l
}
