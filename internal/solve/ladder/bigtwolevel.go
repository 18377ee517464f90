package ladder

import (
	"math/big"
	"math/bits"
)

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
		i := ups
		for i > tail && size.Bit(i-1) == 1 {
			i--
		}
		if i == tail {
			size.Add(size, l.shifted(1, tail))
			ups = tail
		}
	}
	size.Rsh(size, uint(ups))
	size.Lsh(size.Add(size, one), uint(ups))
	size.Sub(size, one)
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

// ones returns 2^n - 1, which must not be changed.
func (l *bigLadder) ones(n int) *big.Int {
	for len(l.masks) <= n {
		mask := new(big.Int).Lsh(one, uint(len(l.masks)))
		l.masks = append(l.masks, mask.Sub(mask, one))
	}
	return l.masks[n]
}
