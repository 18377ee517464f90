package flaky

import "slices"

// A belief is the joint posterior over the boundary and the rates. Boundaries that no probe
// tells apart have the same likelihood, so it keeps one row for each class of them.
type belief struct {
	pairs, levels []pair
	rows          []row // by class
	none          row   // for no boundary, by level
}

// A row is the belief in each pair of rates, for each unit of prior weight.
type row struct {
	of []float64

	sum, clear    float64 // of all pairs, and of the clear ones
	before, after float64 // the mean rates
	runs, hits    int     // the probes that lie after this boundary, and their sought verdicts
}

func newBelief(pairs, levels []pair) *belief {
	start := func(pairs []pair, share float64) (r row) {
		for _, p := range pairs {
			r.of = append(r.of, p.prior*share)
		}
		r.update(pairs, slices.Repeat([]float64{1}, len(pairs)))
		return r
	}
	return &belief{pairs, levels, []row{start(pairs, 1-noneAtFirst)}, start(levels, noneAtFirst)}
}

func (r row) clone() row {
	r.of = slices.Clone(r.of)
	return r
}

func (b *belief) clone() *belief {
	c := &belief{pairs: b.pairs, levels: b.levels, none: b.none.clone()}
	for _, r := range b.rows {
		c.rows = append(c.rows, r.clone())
	}
	return c
}

// update multiplies the belief in each pair by its likelihood.
func (r *row) update(pairs []pair, likelihoods []float64) {
	var sum, clear, before, after float64
	of, pairs := r.of[:len(likelihoods)], pairs[:len(likelihoods)]
	for i, likelihood := range likelihoods {
		v, p := of[i]*likelihood, &pairs[i]
		if v < 1e-200 {
			v = 0 // it would only slow the arithmetic
		}
		of[i], sum, clear, before, after = v, sum+v, clear+v*p.clear, before+v*p.before, after+v*p.after
	}
	if r.sum, r.clear = sum, clear; sum > 0 {
		r.before, r.after = before/sum, after/sum
	}
}

// observe takes a probe that lies after the boundary for the given classes. hit says that
// it gave the sought verdict. The beliefs are scaled so that they never all vanish.
func (b *belief) observe(changed []bool, hit bool) {
	greatest := b.none.sum
	for i := range b.rows {
		greatest = max(greatest, b.rows[i].sum)
	}
	likelihoods := func(pairs []pair, changed bool) []float64 {
		all := make([]float64, len(pairs))
		for i, p := range pairs {
			if all[i] = p.before; changed {
				all[i] = p.after
			}
			if !hit {
				all[i] = 1 - all[i]
			}
			all[i] /= greatest
		}
		return all
	}
	b.none.update(b.levels, likelihoods(b.levels, false))
	before, after := likelihoods(b.pairs, false), likelihoods(b.pairs, true)
	for i := range b.rows {
		if r := &b.rows[i]; !changed[i] {
			r.update(b.pairs, before)
		} else if r.update(b.pairs, after); hit {
			r.runs, r.hits = r.runs+1, r.hits+1
		} else {
			r.runs++
		}
	}
}
