package dense

import (
	"cmp"
	"reflect"
	"runtime"

	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A table holds the least cost of every range of a game. For the mean, costs are totals:
// weight times cost.
//
// With a cap on fails there is a table for each number of fails that are left. A pass stays
// in its table, and a fail goes on in the one below. With one fail left, only the lowest
// value may be probed.
type table[N comparable] struct {
	*game[N]
	tiles     [][]store[N] // tiles[I][d] holds the ranges from the block I to the block I+d.
	afterFail *table[N]    // With a cap this is the table for one fail less, and else the table itself.
	lastFail  bool

	// below[I] holds the lower sides of the questions for the ranges that start in the block I,
	// and above[I] their higher sides for those that end in it. Only the filling needs them.
	below, above []sides[N]
}

func (t *table[N]) at(a, b int) N {
	return t.tiles[a/block][b/block-a/block].at(a%block*block + b%block)
}

// total returns the cost of asking the post k first between a and b.
func (t *table[N]) total(a, k, b int) N {
	return t.join(t.paid(t.afterFail.at(a, k), t.lower[k], t.weight(a, k)), t.paid(t.at(k, b), t.higher[k], t.weight(k, b)))
}

// newTable fills a table on all cores. With a cap, fewer is the table for a fail less, or
// nil for the last fail.
func (g *game[N]) newTable(m *core.Meter, capped bool, fewer *table[N]) *table[N] {
	blocks := len(g.between)
	t := &table[N]{game: g, tiles: make([][]store[N], blocks), lastFail: capped && fewer == nil,
		below: make([]sides[N], blocks), above: make([]sides[N], blocks)}
	t.afterFail = cmp.Or(fewer, t)
	for i := range blocks {
		t.tiles[i] = make([]store[N], blocks-i)
		t.below[i] = newSides[N](blocks - i)
		t.above[i] = newSides[N](i + 1)
	}
	side := blocks/64 + 1 // A square has so many tiles each way.
	fillers := make(chan *filler[N], min(runtime.GOMAXPROCS(0), blocks))
	for range cap(fillers) {
		fillers <- &filler[N]{table: t, leasts: make([]N, blocks), knownHighs: make([][kept]knownSide[N], side)}
	}

	// A tile needs only tiles nearer the diagonal. Those of a square read much the same sides, so a
	// job fills a whole square while they are in the cache.
	squares := (blocks-1)/side + 1
	for d := range squares {
		left := float64(squares-d) / float64(squares)
		m.Report(1 - left*left)
		core.Parallel(squares-d, func(s int) {
			f := <-fillers
			for i := (s+1)*side - 1; i >= s*side; i-- {
				for j := max(i, (s+d)*side); j < min(blocks, (s+d+1)*side); j++ {
					f.fill(i, j)
				}
			}
			fillers <- f
		})
	}
	t.above = nil
	if !t.lastFail {
		t.afterFail.below = nil
	}
	return t
}

// levels are the tables of a game, from that for one fail up. The last serves all greater numbers
// of fails too, and is the only one if there is no cap.
type levels[N comparable] []*table[N]

func (l levels[N]) with(fails uint64) *table[N] {
	return l[min(core.AfterFail(fails), uint64(len(l)-1))]
}

// levels returns the tables for 1 fail up to the cap, or the one for no cap. It
// stops where one more fail no longer helps.
func (g *game[N]) levels(t *core.Task) (all levels[N]) {
	limits := t.Limits
	n := float64(g.n)
	share := float64(limits.Dense) / n
	most := max(1, uint64(min(limits.Levels*share*share, limits.Cells/((n+1)*(n+1)/2))))
	var fewer *table[N]
	for uint64(len(all)) < max(1, t.MaxFails) {
		// More fails hardly ever stop helping before 16, so a lower limit refuses at once.
		if t.MaxFails > most && (most < 16 || uint64(len(all)) >= most) {
			core.Refuse("with these prices, %s values are solved exactly for a cap of up to %s, and this one is %d",
				words.Grouped(uint64(n)), words.Count(most, "fail", "fails"), t.MaxFails)
		}
		next := g.newTable(t.Meter, t.MaxFails > 0, fewer)
		all = append(all, next)
		if fewer != nil && reflect.DeepEqual(fewer.tiles, next.tiles) {
			break // The next table would read the same numbers, and so be this one again.
		}
		fewer = next
	}
	return all
}
