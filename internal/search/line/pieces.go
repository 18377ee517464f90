package line

import (
	"math/bits"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
)

// The methods in this file make a line an [evidence.Candidates].

// A line of up to maxPieces indexes has a piece for each. A longer one starts with
// firstPieces, and each of those is divided into dividedInto.
const (
	maxPieces   = 200_000
	firstPieces = 1024
	dividedInto = 16
)

// Pieces returns the pieces of the whole line. The first index always has its own.
func (l *Line) Pieces() []evidence.Piece {
	if l.count <= maxPieces {
		return l.pieces(Evenly(Span{0, l.count}, l.count))
	}
	return l.pieces(append([]uint64{0}, Evenly(Span{1, l.count}, firstPieces)...))
}

// Divide cuts p into even parts, and also after x.
func (l *Line) Divide(p evidence.Piece, x uint64) []evidence.Piece {
	indexes := Span{l.indexFrom(p.Lo), l.indexFrom(p.Hi) + 1}
	bounds := append(Evenly(indexes, min(dividedInto, p.Count)), l.indexFrom(x)+1)
	slices.Sort(bounds)
	return l.pieces(slices.Compact(bounds))
}

// Evenly returns the n+1 bounds of n parts of s.
func Evenly(s Span, n uint64) []uint64 {
	var bounds []uint64
	for k := range n + 1 {
		hi, lo := bits.Mul64(s.End-s.Lo, k)
		offset, _ := bits.Div64(hi, lo, n)
		bounds = append(bounds, s.Lo+offset)
	}
	return bounds
}

// pieces returns a piece between each two bounds, which are indexes.
func (l *Line) pieces(bounds []uint64) []evidence.Piece {
	pieces := make([]evidence.Piece, len(bounds)-1)
	samples := max(1, maxPieces/8/uint64(len(pieces)))
	for k := range pieces {
		first, last := bounds[k], bounds[k+1]-1
		p := evidence.Piece{
			Lo:      l.lowestAt(first),
			Hi:      l.Value(last),
			Count:   last - first + 1,
			Weight:  exact.Uint(last - first + 1),
			Before:  first == 0 && !l.KnownStart,
			Avoided: l.avoid.Has(last),
		}
		if l.Prior != nil {
			p.Weight = l.sampledSum(l.Prior, Span{p.Lo, p.Hi + 1}, samples)
		}
		pieces[k] = p
	}
	return pieces
}

// MarkPreceding marks the pieces up to i.
func (l *Line) MarkPreceding(i int, marks []bool) {
	for k := range i + 1 {
		marks[k] = true
	}
}

// SumPreceding replaces each number by the sum up to it.
func (l *Line) SumPreceding(lists ...[]float64) {
	for _, list := range lists {
		sum := 0.0
		for i, number := range list {
			sum += number
			list[i] = sum
		}
	}
}

// Parents returns the candidate before x, unless there is none or it is avoided.
func (l *Line) Parents(x uint64) []uint64 {
	i := l.indexFrom(x)
	if i == 0 || l.avoid.Has(i-1) {
		return nil
	}
	return []uint64{l.Value(i - 1)}
}

// StartsKnown reports whether what precedes the line is declared not to have changed.
func (l *Line) StartsKnown() bool { return l.KnownStart }
