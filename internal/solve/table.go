package solve

import (
	"context"
	"math"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/ladder"
	"github.com/hilo/hilo/internal/words"
)

// Limits of a table.
const (
	MaxSweep     = 1_000_000_000_000 // With a linear price that at least doubles, a table can go up to this row.
	maxFlatSweep = 10_000_000_000    // With one that rises less, it can go up to this row.
	MaxRows      = 1_000_000         // So many rows can be solved one by one.
	maxResolve   = 500               // Where each row needs a solver of its own, a table can go up to this row.
)

// Table yields the cost of 1..n for every n in p.Lo..p.End, until yield returns false. Problems
// that pass a limit are refused before the first row.
func Table(ctx context.Context, p core.Problem, o Options, yield func(n uint64, cost exact.Num) bool) {
	t := o.start(ctx, p)
	rows(t, func(piece ladder.Piece, unit exact.Num) bool {
		for i := range piece.Last - piece.First + 1 {
			t.Tick()
			if !yield(uint64(piece.First+i), unit.Mul(exact.Int(piece.Cost+i*piece.Slope))) {
				return false
			}
		}
		return true
	})
}

// rows yields the rows of t in pieces, each with the unit of its costs, until yield returns false.
func rows(t *core.Task, yield func(ladder.Piece, exact.Num) bool) {
	first, count := int64(t.Lo), t.Size()
	t.Lo = 1
	t.Prepare()
	pieces, unit := ladder.Sweep(t)
	if pieces == nil || !worthSweeping(t, count) {
		if count > MaxRows {
			core.Refuse("a table can hold %s rows, and this one has %s; the worst case with a rising linear price can go up to n = %s, or to %s if the price at least doubles on the way",
				words.Grouped(MaxRows), words.Grouped(count), words.Grouped(maxFlatSweep), words.Grouped(MaxSweep))
		}
		rowByRow(t, uint64(first), yield)
		return
	}
	for piece := range pieces {
		t.Report(float64(piece.First) / float64(t.End))
		if piece.First < first {
			piece.First, piece.Cost = first, piece.At(first)
		}
		if piece.First <= piece.Last && !yield(piece, unit) {
			return
		}
	}
}

// worthSweeping reports whether a sweep of t is within its limit, and sooner done than solving so
// many rows one by one. It makes about last^(2/3) pieces, and a single row takes about as long as
// 500 of them.
//
// Prices that do not double make several times as many pieces, and a third of them must be kept
// at once.
func worthSweeping(t *core.Task, rows uint64) bool {
	last := t.End - 1
	lowest, _ := t.MustPrices(1)
	highest, _ := t.MustPrices(last)
	if last > MaxSweep || last > maxFlatSweep && highest.Cmp(lowest.Add(lowest)) < 0 {
		return false
	}
	return 500*float64(rows) > math.Pow(float64(last), 2.0/3)
}

// rowByRow asks a solver for each row from first on. It yields each as a piece, with its cost as the unit.
func rowByRow(t *core.Task, first uint64, yield func(ladder.Piece, exact.Num) bool) {
	rows := t.End - first
	weighted := t.Average && t.Prior != nil
	upTo := func(n uint64) *core.Task {
		part := *t
		part.End = n + 1
		return &part
	}
	upTo(first).Prepare() // The first row needs some weight too.

	// "None fails" weighs what the last value does, so then 1..n is not simply a
	// part of the whole range.
	solverPerRow := weighted && t.Threshold
	if solverPerRow && t.End-1 > maxResolve && rows > 4 {
		core.Refuse("with a prior in the threshold game, a table can go up to n = %d", maxResolve)
	}
	var s core.Solver
	if !solverPerRow {
		s = choose(t, rows > 4)
	}
	cost := func(n uint64) (cost exact.Num) {
		t.Check()
		t.Quietly(func() {
			if solverPerRow {
				s = choose(upTo(n), false)
			}
			if n > t.Unasked() {
				cost = s.Cost(1, n+1, t.MaxFails)
			}
		})
		return cost
	}
	// The last row comes first, so that a limit shows before any row does. With
	// weights all go from the last down, since a table made for a range of small
	// weight serves the rows just below it.
	ahead := map[uint64]exact.Num{t.End - 1: cost(t.End - 1)}
	for n := t.End - 2; weighted && !solverPerRow && n >= first; n-- {
		ahead[n] = cost(n)
	}
	for n := first; n < t.End; n++ {
		c, known := ahead[n]
		if !known {
			c = cost(n)
		}
		t.Report(float64(n-first) / float64(rows))
		if !yield(ladder.Piece{First: int64(n), Last: int64(n), Cost: 1}, c) {
			return
		}
	}
}

// Sum returns the sum of the rows that [Table] yields.
func Sum(ctx context.Context, p core.Problem, o Options) exact.Num {
	var sum, unit exact.Num
	var units exact.U128 // A sweep's rows share a unit, and 2^40 rows below 2^63 fit in 128 bits.
	total := func() exact.Num { return sum.Add(exact.Wide(units).Mul(unit)) }
	rows(o.start(ctx, p), func(piece ladder.Piece, pieceUnit exact.Num) bool {
		if p.Average {
			pieceUnit = pieceUnit.Round(18) // Means have no short common denominator.
		}
		if pieceUnit.Cmp(unit) != 0 {
			sum, units, unit = total(), exact.U128{}, pieceUnit
		}
		ends := exact.Widen(uint64(piece.Cost + piece.At(piece.Last)))
		units = units.Add(ends.Mul(uint64(piece.Last - piece.First + 1)).Rsh(1))
		return true
	})
	return total()
}
