package dense

import (
	"slices"

	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// With a cap on fails there is a table for each number of fails that are left. A pass stays
// in its table, and a fail goes on in the one below. With one fail left, only the lowest
// value may be probed.

// maxLevels returns how many tables of n values are within the limits: in time five times
// the largest single one, and in memory about 2 GiB.
func maxLevels(n int, limits core.Limits) uint64 {
	share, square := float64(limits.Dense)/float64(n), float64(n+1)*float64(n+1)
	return uint64(min(limits.Levels*share*share*share, 1.3e8/square))
}

func tooManyLevels(n int, fails, most uint64) error {
	return limit.Errorf("with these prices, %s values are solved exactly for a cap of up to %d fails, and this one is %d", words.Grouped(uint64(n)), most, fails)
}

// levels is a table for each number of fails from 1. The last serves all greater numbers.
type levels struct {
	*dense
	all []*dense
}

func (l levels) WithFails(fails uint64) core.Capped {
	return levels{l.all[min(fails, uint64(len(l.all)))-1], l.all}
}

// build returns the solver for the given cumulative weights, or for the worst case if they are nil.
func build(m *core.Meter, p *core.Problem, t *core.PriceTable, weights []uint64, limits core.Limits) core.Solver {
	if p.MaxFails == 0 {
		return newDense(m, p, t, weights, nil)
	}
	n, most := len(t.Lower), maxLevels(len(t.Lower), limits)
	if p.MaxFails > most && most < 16 { // more fails hardly ever stop helping before that
		core.Fail(tooManyLevels(n, p.MaxFails, most))
	}
	all := []*dense{newDense(m, p, t, weights, nil)}
	for uint64(len(all)) < p.MaxFails {
		if uint64(len(all)) >= most {
			core.Fail(tooManyLevels(n, p.MaxFails, most))
		}
		fewer := all[len(all)-1]
		all = append(all, newDense(m, p, t, weights, fewer))
		if slices.EqualFunc(fewer.below, all[len(all)-1].below, func(a, b wideRow) bool { return slices.Equal(a.lead, b.lead) && slices.Equal(a.rest, b.rest) }) {
			break // the next table would read the same numbers, and so be this one again
		}
	}
	return levels{all: all}.WithFails(p.MaxFails)
}
