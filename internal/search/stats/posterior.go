package stats

import "slices"

// noneAtFirst is the probability, before any run, that there is no boundary.
const noneAtFirst = 0.2

// A posterior is the joint posterior over the boundary and the model's settings, up to a common
// factor. Boundaries that no run tells apart have the same likelihood, so it keeps one row for
// each class of them. The mass of a boundary is its weight times the sum of its row.
type posterior struct {
	steps, levels []Setting
	rows          []row // rows[c] goes with the steps, for a boundary in class c.
	none          row   // none goes with the levels, for no boundary.
}

// A row is the mass of each of a list of settings.
type row struct {
	of            []float64
	sum           float64
	before, after float64 // These are the means of the settings' chances.
	isAfter       []bool  // isAfter[i] says whether run i lies after the row's boundary.
}

func newPosterior(m Model) *posterior {
	return &posterior{
		steps:  m.Steps(),
		levels: m.Levels(),
		rows:   []row{newRow(m.Steps(), 1-noneAtFirst)},
		none:   newRow(m.Levels(), noneAtFirst),
	}
}

// newRow returns a row that shares the given probability among the settings.
func newRow(settings []Setting, probability float64) row {
	r := row{of: make([]float64, len(settings))}
	for i, s := range settings {
		r.of[i] = s.Prior
	}
	r.multiply(settings, slices.Repeat([]float64{1}, len(settings)), probability)
	return r
}

func (r row) clone() row {
	r.of = slices.Clone(r.of)
	r.isAfter = slices.Clone(r.isAfter)
	return r
}

func (b *posterior) clone() *posterior {
	c := &posterior{steps: b.steps, levels: b.levels, none: b.none.clone()}
	for _, r := range b.rows {
		c.rows = append(c.rows, r.clone())
	}
	return c
}

// negligible is a mass that counts as 0, since smaller floats slow the arithmetic.
const negligible = 1e-200

// multiply multiplies the mass of each setting by its likelihood, and by scale.
func (r *row) multiply(settings []Setting, likelihoods []float64, scale float64) {
	var sum, before, after float64
	of := r.of[:len(settings)]
	likelihoods = likelihoods[:len(settings)]
	for i := range settings {
		v := of[i] * likelihoods[i] * scale
		if v < negligible {
			v = 0
		}
		of[i] = v
		sum += v
		before += v * settings[i].Before
		after += v * settings[i].After
	}
	r.sum = sum
	if sum > 0 {
		r.before = before / sum
		r.after = after / sum
	}
}

// observe takes a run that lies on the given side of the row's boundary.
func (r *row) observe(steps []Setting, l Likelihoods, isAfter bool, scale float64) {
	r.isAfter = append(r.isAfter, isAfter)
	if isAfter {
		r.multiply(steps, l.After, scale)
	} else {
		r.multiply(steps, l.Before, scale)
	}
}

// observe takes a run, given whether it lies after the boundary of each class. It scales the
// greatest row back to 1, so the masses never all vanish.
func (b *posterior) observe(l Likelihoods, isAfter []bool) {
	greatest := b.none.sum
	for c := range b.rows {
		greatest = max(greatest, b.rows[c].sum)
	}
	b.none.multiply(b.levels, l.Level, 1/greatest)
	for c := range b.rows {
		b.rows[c].observe(b.steps, l, isAfter[c], 1/greatest)
	}
}

// total returns the sum of all masses, given the weight of each class. A mass that is
// divided by it is a probability.
func (b *posterior) total(weights []float64) float64 {
	total := b.none.sum
	for c, weight := range weights {
		total += weight * b.rows[c].sum
	}
	return total
}

// clearPart returns the sums and means of the posterior without the steps that are not clear, if no
// boundary is then likelier than any. It cannot take runs.
func (b *posterior) clearPart(weights []float64) (part *posterior, noneLeads bool) {
	part = &posterior{none: b.none}
	inSteps := 0.0
	for c := range b.rows {
		var sum, before, after float64
		for i, v := range b.rows[c].of {
			if b.steps[i].Clear {
				sum += v
				before += v * b.steps[i].Before
				after += v * b.steps[i].After
			}
		}
		inSteps += weights[c] * sum
		if inSteps >= b.none.sum {
			return nil, false
		}
		divisor := max(sum, negligible)
		part.rows = append(part.rows, row{sum: sum, before: before / divisor, after: after / divisor})
	}
	return part, true
}

// bestLevel returns the likelihood of the runs under the level that fits them best.
func (b *posterior) bestLevel() float64 {
	best := 0.0
	for i, s := range b.levels {
		best = max(best, b.none.of[i]/(s.Prior*noneAtFirst))
	}
	return best
}

// bestClearStep returns the likelihood of the runs under the clear step that fits them best, if
// the boundary is in the given class.
func (b *posterior) bestClearStep(class int) float64 {
	best := 0.0
	for i, s := range b.steps {
		if s.Clear {
			best = max(best, b.rows[class].of[i]/(s.Prior*(1-noneAtFirst)))
		}
	}
	return best
}
