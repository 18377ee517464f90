package stats

import "slices"

// noneAtFirst is the probability, before any run, that there is no boundary.
const noneAtFirst = 0.2

// A posterior is the joint posterior over the boundary and the model's settings, up to a common
// factor. Boundaries that no run tells apart have the same likelihood, so it keeps one row for
// each class of them. The mass of a boundary is its weight times the sum of its row.
type posterior struct {
	rows []row // rows[c] has the model's steps, for a boundary in class c.
	none row   // none has its levels, for no boundary.
}

// A row is the mass of each of a list of settings.
type row struct {
	weight        float64 // This is the sum of the weights of the cells in the row's class.
	settings      []Setting
	probability   float64 // The settings shared this before any run.
	of            []float64
	sum           float64
	before, after float64 // These are the means of the settings' chances.
	isAfter       []bool  // isAfter[i] says whether run i lies after the row's boundary.
}

// newRow returns a row that shares the given probability among the settings.
func newRow(settings []Setting, probability float64) row {
	r := row{settings: settings, probability: probability, of: slices.Repeat([]float64{1}, len(settings))}
	var priors []float64
	for _, s := range settings {
		priors = append(priors, s.Prior)
	}
	r.multiply(priors, probability)
	return r
}

func (r row) clone() row {
	r.of = slices.Clone(r.of)
	r.isAfter = slices.Clone(r.isAfter)
	return r
}

func (b *posterior) clone() *posterior {
	c := &posterior{none: b.none.clone()}
	for _, r := range b.rows {
		c.rows = append(c.rows, r.clone())
	}
	return c
}

// negligible is a mass that counts as 0, since smaller floats slow the arithmetic.
const negligible = 1e-200

// multiply multiplies the mass of each setting by its likelihood, and by scale.
func (r *row) multiply(likelihoods []float64, scale float64) {
	var sum, before, after float64
	settings := r.settings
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
func (r *row) observe(l Likelihoods, isAfter bool, scale float64) {
	r.isAfter = append(r.isAfter, isAfter)
	if isAfter {
		r.multiply(l.After, scale)
	} else {
		r.multiply(l.Before, scale)
	}
}

// observe takes a run, given whether it lies after the boundary of each class. It scales the
// greatest row back to 1, so the masses never all vanish.
func (b *posterior) observe(l Likelihoods, isAfter []bool) {
	greatest := b.none.sum
	for c := range b.rows {
		greatest = max(greatest, b.rows[c].sum)
	}
	b.none.multiply(l.Level, 1/greatest)
	for c := range b.rows {
		b.rows[c].observe(l, isAfter[c], 1/greatest)
	}
}

// total returns the sum of all masses. A mass that is divided by it is a probability.
func (b *posterior) total() float64 {
	total := b.none.sum
	for c := range b.rows {
		total += b.rows[c].weight * b.rows[c].sum
	}
	return total
}

// clearPart returns the sums and means of the posterior without the steps that are not clear, if no
// boundary is then likelier than any. It cannot take runs.
func (b *posterior) clearPart() (part *posterior, noneLeads bool) {
	part = &posterior{none: b.none}
	inSteps := 0.0
	for _, r := range b.rows {
		var sum, before, after float64
		for i, s := range r.settings {
			if s.Clear {
				sum += r.of[i]
				before += r.of[i] * s.Before
				after += r.of[i] * s.After
			}
		}
		inSteps += r.weight * sum
		if inSteps >= b.none.sum {
			return nil, false
		}
		divisor := max(sum, negligible)
		part.rows = append(part.rows, row{weight: r.weight, sum: sum, before: before / divisor, after: after / divisor})
	}
	return part, true
}

// bestFit returns the likelihood of the runs under the level or the clear step that fits them best.
func (r *row) bestFit() (best float64) {
	for i, s := range r.settings {
		if s.Clear || s.Before == s.After {
			best = max(best, r.of[i]/(s.Prior*r.probability))
		}
	}
	return best
}
