package ladder

import (
	"math/big"
	"math/bits"
)

// A walk is the long division that finds a two-level tree. See "The walk as a division" in the
// package comment. The part of the dividend that is left is high·2^unread plus its unread bits.
type walk struct{ high, divisor, unread uint }

// goesOn reports whether a later step may still go down.
func (w walk) goesOn() bool { return w.high < w.divisor && w.divisor > 2 }

// rebates[q] is how much less than q divisors the eight steps q take, since the divisor falls on
// the way. The last is 0, so that no walk takes it.
var rebates = func() (rebates [257]uint) {
	for q := range uint(256) {
		// The steps q are those of q/2 without its first, which goes down, and then one more.
		rebates[q] = 2*(rebates[q/2]-q/2) + q%2*uint(6+bits.OnesCount(q))
	}
	return rebates
}()

// divide reads the lowest n bits of a word, from the highest down, for as long as the walk goes on.
// It puts a 1 in the place of each that gives a step up, and a 0 for a step down.
func (w walk) divide(word uint64, n uint) (walk, uint64) {
	end := w.unread - n
	word = bits.RotateLeft64(word, -int(n))
	for w.divisor > 64 && w.unread >= end+8 && w.goesOn() {
		high := w.high<<8 | uint(word>>56)
		q := high / w.divisor
		for high+rebates[q+1] >= (q+1)*w.divisor {
			q++
		}
		next := walk{high + rebates[q] - q*w.divisor, w.divisor - 8 - uint(bits.OnesCount(q)), w.unread - 8}
		if !next.goesOn() {
			break // The step that ends the walk is made on its own.
		}
		w, word = next, word<<8|uint64(q)
	}
	for ; w.unread > end && w.goesOn(); w.unread-- {
		// This is written without a branch, which could not be predicted.
		w.high = 2*w.high + uint(word>>63)
		left, down := bits.Sub(w.high, w.divisor, 0)
		w.high = min(w.high, left)
		w.divisor += down - 2
		word = 2*word + 1 - uint64(down)
	}
	return w, bits.RotateLeft64(word, int(w.unread-end))
}

// A passage is the part of a walk that reads one word.
type passage struct {
	from, to    walk
	word, steps uint64
}

// twoLevelSize is the function of that name in numbers of any length. It sets size.
func (l *bigLadder) twoLevelSize(size *big.Int, d, c int, need *big.Int) {
	rest := size.Sub(l.shifted(d+c-1, d-1), need)
	rest.Sub(rest, l.term.SetInt64(int64(d+c+1)))
	if rest.Sign() < 0 {
		// The slack is rest + 2^(c+1). For d < c+2, where the closed form differs, it is rest + d+c+1.
		if rest.Cmp(l.term.SetInt64(-int64(min(2<<c, d+c+1)))) < 0 {
			size.Set(l.ones(d - 1))
		} else {
			size.SetBit(l.ones(min(d-1, c+1)), d-1, 1)
		}
		return
	}
	high := int(l.term.Rsh(rest, uint(d-1)).Int64())
	words := rest.Sub(rest, l.shifted(high-1, d-1)).Bits() // That puts the leading 1 in the place of high.
	w := l.walk(walk{uint(high), uint(d - c - 1), uint(d - 1)}, words)

	ups := int(w.unread)
	if w.high == w.divisor && size.Bit(ups) == 0 {
		tail := ups + 2 - int(w.divisor)
		if carried := l.term.Add(size, l.shifted(1, tail)); carried.Bit(ups) == 1 {
			size.Set(carried)
			ups = tail
		}
	}
	size.Or(size, l.ones(ups))
}

// walk takes w to its end, and puts its steps in the place of the bits that it reads.
//
// A bisection and the iteration of Lemma 4 both close in on a number. So a walk mostly starts
// like the same one of the round before, and takes over those passages.
func (l *bigLadder) walk(w walk, words []big.Word) walk {
	for len(l.passages) < l.passed+len(words) {
		l.passages = append(l.passages, passage{})
	}
	for i := (w.unread - 1) / bits.UintSize; w.goesOn(); i-- {
		p := &l.passages[l.passed+int(i)]
		if p.from != w || p.word != uint64(words[i]) {
			p.from, p.word = w, uint64(words[i])
			p.to, p.steps = w.divide(p.word, w.unread-i*bits.UintSize)
		}
		w, words[i] = p.to, big.Word(p.steps)
	}
	l.passed += len(words)
	return w
}

// shifted returns v·2^n. It holds until l.term is used.
func (l *bigLadder) shifted(v, n int) *big.Int { return l.term.Lsh(l.term.SetInt64(int64(v)), uint(n)) }

// ones returns 2^n - 1. It holds until l.term is used.
func (l *bigLadder) ones(n int) *big.Int { return l.term.Sub(l.shifted(1, n), one) }
