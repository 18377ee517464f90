package ladder

import (
	"math/big"
	"math/bits"
)

// twoLevelSize sets size to that of the largest two-level tree of depth d >= 1 whose deep
// paths, with c <= 1 probes beyond the tree, all have a sum of at least need (Lemma 6).
//
// In binary, that size is a 1 and then the walk from the root: a 1 for each step up, and a 0 for
// each step down. The step at depth d has the bit d-2. A walk goes up whenever the slack between
// its greatest sum and need pays for that, as it always does for d <= c+2.
func (l *bigLadder) twoLevelSize(size *big.Int, d, c int, need *big.Int) {
	slack := l.greatestSum(&l.slack, d, c)
	slack.Sub(slack, need)
	if slack.Sign() < 0 {
		size.Set(l.ones(d - 1))
		return
	}
	size.Set(l.ones(d))
	rest := slack.Sub(slack, l.term.SetInt64(2<<c))
	if rest.Sign() < 0 {
		walkDown(size.Bits(), d, c)
		return
	}
	high := l.term.Rsh(rest, uint(d-1)).Int64()
	walk(size.Bits(), rest.Bits(), int(high), d, c)
}

// greatestSum sets z to the most that d steps can add to the sum, and returns z.
func (l *bigLadder) greatestSum(z *big.Int, d, c int) *big.Int {
	if d <= c+2 {
		return z.SetInt64(int64((c+1)<<d - (d + c + 1)))
	}
	z.Lsh(l.term.SetInt64(int64(d+c-1)), uint(d-1))
	return z.Add(z, l.term.SetInt64(int64(2<<c-(d+c+1))))
}

// walk clears in size the bit of each step down.
//
// A step up loses (d-c-1)·2^(d-2) - 2^(c+1) of the slack, and raises c by one. So it lowers
// rest = slack - 2^(c+1) by just (d-c-1)·2^(d-2), and it is allowed if that leaves at least
// -2^(c+2). That is a long division by d-c-1, which reads rest one bit at a time. It ends at
// d = c+3, where any rest >= 0 allows a step up.
func walk(size, rest []big.Word, high, d, c int) {
	// Invariant: what is left of rest is high·2^(d-1) plus its d-1 lowest bits, and high >= 0.
	for ; d > c+3; d-- {
		high = 2*high + bit(rest, d-2)
		divisor := d - c - 1
		if high >= 2*divisor {
			return // All further steps go up, since the divisor only falls.
		}
		if high == divisor-1 && allOnes(rest, c+2, d-2) {
			walkDown(size, d-1, c+1) // This step goes up, and leaves rest below 0.
			return
		}
		// This is written without a branch, which could not be predicted.
		up := 0
		if high >= divisor {
			up = 1
		}
		clearBit(size, d-2, 1-up)
		high -= divisor & -up
		c += up
	}
}

// walkDown is walk for a rest below 0, which pays for no step up that loses anything.
func walkDown(size []big.Word, d, c int) {
	for ; d > c+2; d-- {
		clearBit(size, d-2, 1)
	}
}

// bit returns the bit i of x.
func bit(x []big.Word, i int) int {
	word := uint(i) / bits.UintSize
	if word >= uint(len(x)) {
		return 0
	}
	return int(x[word] >> (uint(i) % bits.UintSize) & 1)
}

// clearBit clears the bit i of x if b is 1, and leaves it if b is 0.
func clearBit(x []big.Word, i, b int) {
	x[uint(i)/bits.UintSize] &^= big.Word(b) << (uint(i) % bits.UintSize)
}

// allOnes reports whether x has all the bits from lo to end-1.
func allOnes(x []big.Word, lo, end int) bool {
	for i := end - 1; i >= lo; i-- {
		if bit(x, i) == 0 {
			return false
		}
	}
	return true
}

// ones returns 2^n - 1, which must not be changed.
func (l *bigLadder) ones(n int) *big.Int {
	for len(l.masks) <= n {
		mask := new(big.Int).Lsh(one, uint(len(l.masks)))
		l.masks = append(l.masks, mask.Sub(mask, one))
	}
	return l.masks[n]
}
