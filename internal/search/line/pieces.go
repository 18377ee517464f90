package line

import (
	"context"
	"math/bits"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
)

// A line of up to maxPieces indexes has a piece for each. A longer one starts with
// firstPieces, and each of those is divided into dividedInto.
const (
	maxPieces   = 200_000
	firstPieces = 1024
	dividedInto = 16
)

// Pieces returns the line as a [search.Order] has it.
func (l *Line) Pieces(ctx context.Context) ([]search.Piece, error) {
	if l.count <= maxPieces {
		return l.pieces(ctx, evenly(Span{0, l.count}, l.count))
	}
	return l.pieces(ctx, append([]uint64{0}, evenly(Span{1, l.count}, firstPieces)...))
}

// Divide returns the pieces of p.
func (l *Line) Divide(ctx context.Context, p search.Piece, cut *uint64) ([]search.Piece, error) {
	s := Span{l.indexFrom(p.Lo), l.indexFrom(p.Hi) + 1}
	if cut != nil {
		return l.pieces(ctx, []uint64{s.Lo, l.indexFrom(*cut) + 1, s.End})
	}
	return l.pieces(ctx, evenly(s, min(dividedInto, p.Count)))
}

// evenly returns the n+1 bounds of n parts of s.
func evenly(s Span, n uint64) (bounds []uint64) {
	for k := range n + 1 {
		hi, lo := bits.Mul64(s.End-s.Lo, k)
		offset, _ := bits.Div64(hi, lo, n)
		bounds = append(bounds, s.Lo+offset)
	}
	return bounds
}

// pieces returns a piece between each two bounds. A few of its values stand for its weight.
func (l *Line) pieces(ctx context.Context, bounds []uint64) ([]search.Piece, error) {
	all := make([]search.Piece, len(bounds)-1)
	for k := range all {
		first, last := bounds[k], bounds[k+1]-1
		p := search.Piece{Lo: l.problem.Lo, Hi: l.value(last), Count: last - first + 1,
			Before: first == 0 && !l.KnownStart, Avoided: l.avoid.open(Span{last, last + 1}) == 0}
		if p.Weight = exact.Uint(p.Count); first > 0 {
			p.Lo = l.value(first-1) + 1
		}
		if prior := l.problem.Prior; prior != nil {
			var sum exact.Sum
			blocks := evenly(Span{p.Lo, p.Hi + 1}, min(p.Hi-p.Lo+1, max(1, maxPieces/uint64(len(all))/8)))
			for i, end := range blocks[1:] {
				w, err := prior.At(ctx, blocks[i]+(end-blocks[i])/2)
				if err != nil {
					return nil, err
				}
				sum.Add(w, exact.Uint(end-blocks[i]))
			}
			p.Weight = sum.Value()
		}
		all[k] = p
	}
	return all, nil
}

// Accumulate replaces each value by the sum up to it.
func (l *Line) Accumulate(values [][2]float64) {
	for i := 1; i < len(values); i++ {
		values[i] = [2]float64{values[i][0] + values[i-1][0], values[i][1] + values[i-1][1]}
	}
}

// Preceding returns whether each of n pieces is at or before piece i.
func (l *Line) Preceding(i, n int) []bool {
	return append(slices.Repeat([]bool{true}, i+1), make([]bool, n-i-1)...)
}

// StartsKnown reports whether what precedes the line is declared not to have changed.
func (l *Line) StartsKnown() bool { return l.KnownStart }
