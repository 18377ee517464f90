package solve

import (
	"context"
	"math"
	"math/bits"
	"slices"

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

// A Stretch is Count rows of a table, from First on. Their costs are Cost, then
// Cost+Slope and so on, all times Unit.
type Stretch struct {
	First, Count uint64
	Cost, Slope  int64
	Unit         exact.Num
}

// At returns the cost of row n.
func (r Stretch) At(n uint64) exact.Num {
	return exact.Int(r.Cost + r.Slope*int64(n-r.First)).Mul(r.Unit)
}

// Table yields, in stretches, the cost of 1..n for every n in p.Lo..p.End, until yield
// returns false. Problems that pass a limit are refused before the first stretch.
func Table(ctx context.Context, p core.Problem, o Options, yield func(Stretch) bool) error {
	return core.Metered(ctx, o.Progress, func(m *core.Meter) {
		first, last := p.Lo, p.End-1
		rows := p.End - p.Lo
		p.Lo = 1
		core.Prepare(m, &p)
		swept := ladder.Sweep(m, &p)
		switch {
		case swept != nil && worthSweeping(swept, last, rows):
			byPieces(m, swept, first, yield)
		case rows <= MaxRows:
			rowByRow(m, p, first, o.Limits, yield)
		default:
			core.Fail(core.TooLarge("a table can hold %s rows, and this one has %s; the worst case with a rising linear price can go up to n = %s, or to %s if the price at least doubles on the way",
				words.Grouped(MaxRows), words.Grouped(rows), words.Grouped(maxFlatSweep), words.Grouped(MaxSweep)))
		}
	})
}

// worthSweeping reports whether a sweep up to the row last is within its limit, and sooner done
// than solving so many rows one by one. It makes about last^(2/3) pieces, and a single row
// takes about as long as 500 of them.
func worthSweeping(t *ladder.Table, last, rows uint64) bool {
	if last > MaxSweep || last > maxFlatSweep && !t.Doubles {
		return false
	}
	return 500*float64(rows) > math.Pow(float64(last), 2.0/3)
}

// byPieces yields the rows of a sweep from first on.
func byPieces(m *core.Meter, t *ladder.Table, first uint64, yield func(Stretch) bool) {
	for piece := range t.Pieces {
		if piece.Last < int64(first) {
			m.Report(float64(piece.Last) / float64(first))
			continue
		}
		from := max(piece.First, int64(first))
		if !yield(Stretch{uint64(from), uint64(piece.Last - from + 1), piece.At(from), piece.Slope, t.Unit}) {
			return
		}
	}
}

// rowByRow asks a solver for each row from first on.
func rowByRow(m *core.Meter, p core.Problem, first uint64, limits core.Limits, yield func(Stretch) bool) {
	rows := p.End - first
	weighted := p.Average && p.Prior != nil
	upTo := func(n uint64) *core.Problem {
		part := p
		part.End = n + 1
		return &part
	}
	core.Prepare(m, upTo(first)) // The first row needs some weight too.

	// "None fails" weighs what the last value does, so then 1..n is not simply a
	// part of the whole range.
	solverPerRow := weighted && p.Threshold
	if solverPerRow && p.End-1 > maxResolve && rows > 4 {
		core.Fail(core.TooLarge("with a prior in the threshold game, a table can go up to n = %d", maxResolve))
	}
	var s core.Solver
	quiet := m.Quiet()
	cost := func(n uint64) exact.Num {
		m.Check()
		if solverPerRow {
			s = choose(quiet, upTo(n), limits, false)
		} else if s == nil {
			s = choose(m, &p, limits, rows > 4)
		}
		if n <= p.Unasked() {
			return exact.Num{}
		}
		return s.Cost(quiet, 1, n+1)
	}
	// The last row comes first, so that a limit shows before any row does. With
	// weights all go from the last down, since a table made for a range of small
	// weight serves the rows just below it.
	ahead := make([]exact.Num, 1)
	if weighted && !solverPerRow {
		ahead = make([]exact.Num, rows)
	}
	from := p.End - uint64(len(ahead))
	for i := range slices.Backward(ahead) {
		ahead[i] = cost(from + uint64(i))
	}
	for n := first; n < p.End; n++ {
		row := Stretch{First: n, Count: 1, Cost: 1}
		if n < from {
			row.Unit = cost(n)
		} else {
			row.Unit = ahead[n-from]
		}
		if !yield(row) {
			return
		}
	}
}

// Sum returns the sum of the rows that [Table] yields.
func Sum(ctx context.Context, p core.Problem, o Options) (exact.Num, error) {
	var sum, unit exact.Num
	var units exact.U128 // A sweep's rows share a unit, and 2^40 rows below 2^63 fit in 128 bits.
	err := Table(ctx, p, o, func(r Stretch) bool {
		if p.Average {
			sum = sum.Add(r.Unit.Round(18)) // Means have no short common denominator.
		} else if r.Count == 1 && r.Cost == 1 {
			sum = sum.Add(r.Unit)
		} else {
			ends := uint64(2*r.Cost + r.Slope*int64(r.Count-1))
			hi, lo := bits.Mul64(ends, r.Count)
			units = units.Add(exact.U128{Hi: hi, Lo: lo}.Rsh(1))
			unit = r.Unit
		}
		if o.Progress != nil {
			o.Progress(float64(r.First-p.Lo) / float64(p.End-p.Lo))
		}
		return true
	})
	return sum.Add(exact.Wide(units).Mul(unit)), err
}
