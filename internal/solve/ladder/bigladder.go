package ladder

import (
	"math/big"

	"github.com/hilo/hilo/internal/solve/core"
)

var (
	one   = big.NewInt(1)
	three = big.NewInt(3)
)

// A bigLadder is the threshold game on probes whose prices fall by step >= 0 from one rung to
// the next. It is the linear case of a ladder, in numbers of any length. The two are not one
// generic solver, because Go does not inline the arithmetic of a type parameter, and a list of
// prices takes up to billions of steps.
//
// The numbers are changed in place, since allocating them would take most of the time.
type bigLadder struct {
	step  *big.Int
	meter *core.Meter

	// passages holds the walks of the last round, of which this one has replaced so many.
	passages []passage
	passed   int

	// These hold nothing from one step of the recursion to the next.
	excess, rung, price, path, term, remainder big.Int
}

// A part is n rungs, of which the dearest has the price top, and a budget to search them.
type part struct {
	top, n, budget big.Int

	covered big.Int // So many rungs above the part are covered by first probes that have been paid for.
	probe   big.Int // This is the rung to probe first.
	above   *part   // The recursion reuses it for the rungs above that probe.
}

// priceOf returns the price of rung j of p. It holds until the next call.
func (l *bigLadder) priceOf(p *part, j *big.Int) *big.Int {
	return l.price.Sub(&p.top, l.price.Mul(l.step, j))
}

// pays reports whether the budget pays for so many probes at the price of rung j.
func (l *bigLadder) pays(p *part, probes int, j *big.Int) bool {
	price := l.priceOf(p, j) // j may be l.term.
	l.path.Mul(price, l.term.SetInt64(int64(probes)))
	return l.path.Cmp(&p.budget) <= 0
}

// descend pays for probing rung t, and leaves in p the rungs below that.
func (l *bigLadder) descend(p *part, t *big.Int) {
	price := l.priceOf(p, t)
	p.budget.Sub(&p.budget, price)
	p.top.Sub(price, l.step)
	p.n.Sub(&p.n, t)
	p.n.Sub(&p.n, one)
}

// divide returns the number k of dearest prices that the budget pays, and sets l.excess to what
// k+1 of them cost above it. If k is above 2^20, it may only return a number that pays for halving p.
func (l *bigLadder) divide(p *part) int {
	if p.top.Sign() <= 0 || p.budget.BitLen() > p.top.BitLen()+21 {
		return p.n.BitLen()
	}
	// The leading bits give k or one more, much sooner than a division of the whole numbers.
	dropped := uint(max(0, p.top.BitLen()-32))
	budget := l.term.Rsh(&p.budget, dropped).Int64()
	top := l.term.Rsh(&p.top, dropped).Int64()
	k := budget / top
	l.excess.Mul(&p.top, l.term.SetInt64(k+1))
	l.excess.Sub(&l.excess, &p.budget)
	if l.excess.Cmp(&p.top) > 0 {
		l.excess.Sub(&l.excess, &p.top)
		k--
	}
	return int(k)
}

// need turns l.excess into the least sum at which a path of k+1 probes fits, and returns it.
func (l *bigLadder) need() *big.Int {
	need := l.excess.Sub(&l.excess, one)
	if zeros := l.step.TrailingZeroBits(); int(zeros) == l.step.BitLen()-1 {
		need.Rsh(need, zeros) // The usual steps are 1 and 2.
	} else {
		need.QuoRem(need, l.step, &l.remainder)
	}
	return need.Add(need, one)
}

// trim drops the lowest rungs of p that are sure not to fit. It reports whether all that
// are left are sure to fit.
func (l *bigLadder) trim(p *part) bool {
	l.meter.Tick()
	k := l.divide(p)
	for e := k + 1; e <= p.n.BitLen(); e++ {
		if !l.pays(p, e, l.ones(e-1)) {
			p.n.Set(l.ones(e - 1)) // Lemma 3
		}
	}
	if p.n.BitLen() <= k {
		return true
	}
	if l.pays(p, k+2, l.rung.Sub(&p.n, one)) {
		return false
	}
	l.passed = 0
	l.twoLevelSize(&l.rung, k+1, 0, l.need()) // Lemma 6
	if l.rung.Cmp(&p.n) < 0 {
		p.n.Set(&l.rung)
	}
	return true
}

// size returns the number of rungs of p that can be searched within its budget. It uses p up, and
// the result is kept in p.
func (l *bigLadder) size(p *part) *big.Int {
	covered := p.covered.SetInt64(0)
	for !l.trim(p) {
		t := l.upper(p)
		l.descend(p, t)
		covered.Add(covered.Add(covered, t), one)
	}
	return covered.Add(covered, &p.n)
}

// upper returns the greatest t such that probing rung t and then searching the t rungs above it
// fits in the budget (Lemma 4), within the limit of Lemma 5. The budget must pay for the dearest rung.
func (l *bigLadder) upper(p *part) *big.Int {
	t := p.probe.Sub(&p.n, one)
	l.term.QuoRem(t, three, &l.remainder)
	t.Sub(t, &l.term)
	if p.above == nil {
		p.above = new(part)
	}
	for {
		p.above.top.Set(&p.top)
		p.above.n.Set(t)
		p.above.budget.Sub(&p.budget, l.priceOf(p, t))
		fit := l.size(p.above)
		if fit.Cmp(t) == 0 {
			return t
		}
		t.Set(fit) // A probe between the two is no cheaper, and has too much above it.
	}
}

// sketch reports whether p fits by a plan whose upper parts all have two levels. True is a
// proof; false is not. It uses p up.
func (l *bigLadder) sketch(p *part) bool {
	l.passed = 0
	for steps := 0; ; steps++ {
		l.meter.Tick()
		k := l.divide(p)
		if k >= p.n.BitLen() {
			return true
		}
		e := min(k+2, p.n.BitLen())
		if k == 0 || steps%8 == 0 && !l.pays(p, e, l.ones(e-1)) {
			return false // Lemma 3 only saves work, so it is not asked at every step.
		}
		t := &l.rung
		l.twoLevelSize(t, k, 1, l.need())
		l.descend(p, t)
		if p.n.Sign() <= 0 {
			return true
		}
	}
}

// least returns the least v in 0..hi for which partOf(v) fits. The part must fit from
// there on, and at hi.
func (l *bigLadder) least(hi *big.Int, partOf func(v *big.Int) *part) *big.Int {
	sketched := l.bisect(hi, func(v *big.Int) bool { return l.sketch(partOf(v)) })
	return l.confirm(sketched, partOf)
}

// confirm is least for a v that is expected to be the answer. The best sketch is nearly always
// the best plan, and one exact question then proves it.
func (l *bigLadder) confirm(v *big.Int, partOf func(v *big.Int) *part) *big.Int {
	fits := func(v *big.Int) bool { return l.size(partOf(v)).Cmp(&partOf(v).n) == 0 }
	if v.Sign() == 0 || !fits(new(big.Int).Sub(v, one)) {
		return v
	}
	return l.bisect(v, fits)
}

// bisect returns a v in 0..most at which ok holds, and just below which it does not. ok is
// taken to hold at most, unasked.
func (l *bigLadder) bisect(most *big.Int, ok func(v *big.Int) bool) *big.Int {
	lo := new(big.Int)
	hi := new(big.Int).Set(most)
	for round := 0; lo.Cmp(hi) < 0; round++ {
		l.meter.Report(float64(round) / float64(most.BitLen()))
		mid := new(big.Int).Add(lo, hi)
		mid.Rsh(mid, 1)
		if ok(mid) {
			hi = mid
		} else {
			lo = mid.Add(mid, one)
		}
	}
	return hi
}
