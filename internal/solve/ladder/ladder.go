package ladder

import (
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// A ladder is the threshold game on probes sorted by price: rung 0 is the
// dearest, and no later rung is dearer than the one before it. It answers "how
// many rungs from j on can be searched within this budget?" by a recursion that
// needs no table. The package comment proves each step; comments name its lemmas.
//
// Prices are below 2^core.PriceBits, and no budget is more than 66 of them, so
// nothing here overflows.
type ladder struct {
	// The price of rung j is list[first+j*stride]. Without a list it is top - j*step, with step > 0.
	list          []exact.U128
	top, step     exact.U128
	first, stride int
	meter         *core.Meter
}

func (l *ladder) price(j uint64) exact.U128 {
	if l.list != nil {
		return l.list[l.first+int(j)*l.stride]
	}
	return l.top.Sub(l.step.Mul(j))
}

// bracket bounds how many of the n rungs from j on fit in the budget (Lemma 3).
// Unless the bounds meet, k is the number of dearest prices that it pays.
func (l *ladder) bracket(j, n uint64, budget exact.U128) (least, most, k uint64) {
	if n == 0 {
		return 0, 0, 0
	}
	p := l.price(j)
	depth := uint64(bits.Len64(n))
	if !budget.Less(p.Mul(depth)) {
		return n, n, 0
	}
	k = budget.Div(p).Lo // That is less than depth.
	least = 1<<k - 1
	// The first forced+1 rungs need a path of e probes.
	for e, forced := k+1, least; forced < n; e, forced = e+1, 2*forced+1 {
		if budget.Less(l.price(j + forced).Mul(e)) {
			return least, forced, k
		}
	}
	return least, n, k
}

// size returns how many of the n rungs from j on can be searched within budget.
func (l *ladder) size(j, n uint64, budget exact.U128) uint64 {
	// Invariant: the rungs before j, done in all, are covered by first probes
	// that have been paid for out of the budget.
	for done := uint64(0); ; {
		l.meter.Tick()
		least, most, k := l.bracket(j, n, budget)
		if least == most {
			return done + most
		}
		if l.list == nil && l.twoLevels(j, most, k, budget) {
			return done + min(most, twoLevelSize(k+1, 0, l.need(l.price(j), k+1, budget)))
		}
		t := l.upper(j, mostAbove(most), budget)
		budget = budget.Sub(l.price(j + t))
		done += t + 1
		j += t + 1
		n = most - t - 1
	}
}

// mostAbove is the most rungs that need lie before the first probe of a plan
// for n >= 1 rungs (Lemma 5).
func mostAbove(n uint64) uint64 { return n - 1 - (n-1)/3 }

// upper returns the greatest t <= limit such that probing rung j+t and then
// searching the t rungs before it fits in the budget (Lemma 4). The budget must
// pay for rung j.
func (l *ladder) upper(j, limit uint64, budget exact.U128) uint64 {
	// Invariant: nothing in t+1..limit fits.
	for t := limit; ; {
		fit := l.size(j, t, budget.Sub(l.price(j+t)))
		if fit == t {
			return t
		}
		t = fit // A probe between the two is no cheaper, and has too much before it.
	}
}

// twoLevels reports whether the prices of a linear ladder are so close that no path of
// k+2 of the n rungs from j on fits in the budget.
func (l *ladder) twoLevels(j, n, k uint64, budget exact.U128) bool {
	return budget.Less(l.price(j + n - 1).Mul(k + 2))
}

// need returns the least sum of distances from a rung of price p at which a path
// of depth probes fits in the budget, which must be less than depth*p.
func (l *ladder) need(p exact.U128, depth uint64, budget exact.U128) exact.U128 {
	return p.Mul(depth).Sub(budget.Next()).Div(l.step).Next()
}

// sketch reports whether the first n rungs of a linear ladder fit in the budget
// by a plan whose upper parts all have two levels. True is a proof; false is not.
func (l *ladder) sketch(n uint64, budget exact.U128) bool {
	for p := l.top; ; {
		depth := uint64(bits.Len64(n))
		if !budget.Less(p.Mul(depth)) {
			return true
		}
		k := budget.Div(p).Lo
		e := min(k+2, depth)
		if k == 0 || budget.Less(p.Sub(l.step.Mul(1<<(e-1)-1)).Mul(e)) {
			return false // Lemma 3
		}
		t := twoLevelSize(k, 1, l.need(p, k+1, budget))
		if t >= n-1 {
			return true
		}
		p = p.Sub(l.step.Mul(t))
		budget = budget.Sub(p)
		p = p.Sub(l.step)
		n -= t + 1
	}
}

// cost returns the least budget within which the first n rungs can be searched.
func (l *ladder) cost(n uint64) exact.U128 {
	if n == 0 {
		return exact.U128{}
	}
	lo, hi := l.price(0), l.price(0).Mul(uint64(bits.Len64(n)))
	if l.list == nil {
		// The best sketch is nearly always the best plan, and one exact question
		// then proves it.
		hi = exact.Least(lo, hi, func(b exact.U128) bool { return l.sketch(n, b) })
	}
	return l.least(n, lo, hi)
}

// least returns the cost of the first n rungs, which is in lo..hi. On a linear ladder
// it expects hi.
func (l *ladder) least(n uint64, lo, hi exact.U128) exact.U128 {
	if hi == lo || l.list == nil && l.size(0, n, hi.Sub(exact.Widen(1))) < n {
		return hi
	}
	rounds := float64(hi.Sub(lo).Len())
	round := 0.0
	return exact.Least(lo, hi, func(b exact.U128) bool {
		l.meter.Report(round / rounds)
		round++
		return l.size(0, n, b) == n
	})
}
