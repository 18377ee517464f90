package anyprice

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/solve/core"
)

// steps holds the worst-case cost of every sub-range, for any prices, as a step
// function of lo for each end. Random prices, or a mix of cheap and dear ones,
// give a few dozen steps a row; smooth or nearly equal prices give too many.
//
// A row is built from the one before it. A step stays as it is while its first
// question still fits, and only the others are searched for. docs/method.md proves
// each part; comments name its lemmas.
//
// Within a row lo falls and the cost rises, strictly, and the last lo is 0. Prices are
// below 2^NarrowBits and no cost is more than 25 of them, so nothing overflows.
type steps struct {
	prices     []uint64
	cheapest   uint64
	next, prev []int32 // the nearest cheaper question above and below x
	rows       []row   // by end
}

// A row says that lo..end costs cost[k] for the first k with lo[k] <= lo.
type row struct {
	lo   []int32
	cost []uint64
}

// step returns the k that holds lo.
func (r *row) step(lo int32) int {
	a, n := 0, len(r.lo)
	for n > 1 {
		half := n / 2
		if r.lo[a+half-1] > lo {
			a += half
		}
		n -= half
	}
	return a
}

func (r *row) at(lo int32) uint64 { return r.cost[r.step(lo)] }

// reach returns the least lo that fits in the budget.
func (r *row) reach(budget uint64) int32 {
	k, found := slices.BinarySearch(r.cost, budget)
	if !found {
		k--
	}
	return r.lo[k]
}

// newSteps builds the table, or gives up with ErrTooLarge as soon as it is on the
// way to pass most units of work, of which one stored step takes one.
func newSteps(m *core.Meter, prices []uint64, unasked int, most int64) *steps {
	n := len(prices)
	s := &steps{prices: prices, cheapest: slices.Min(prices), rows: make([]row, n+1)}
	s.link()

	var (
		now, before row
		asks, asked []int32 // the first question of each step of now and before
		store       row
		work        int64
	)
	// Invariant: the rows before end are complete, and before is the last of them.
	for end := int32(0); int(end) <= n; end++ {
		now.lo, now.cost, asks = append(now.lo[:0], max(0, end-int32(unasked))), append(now.cost[:0], 0), append(asks[:0], 0)
		// Invariant: now is right from end down to its last lo, and the question of each
		// step is a best one for all of that step that lies at or below it (Lemma 9).
		for k, j := 0, 0; now.lo[len(now.lo)-1] > 0; {
			last := len(now.lo) - 1
			lo := now.lo[last] - 1
			for before.lo[k] > lo {
				k++
			}
			// lo..end costs no less than lo..end-1 did, whose step is k (Lemma 1).
			x, from, cost := asked[k], before.lo[k], before.cost[k]
			if k == 0 || x < lo {
				x = lo
			}
			// Move j to the step of now that holds x+1..end, the higher side of x.
			for j = min(j, last); j > 0 && now.lo[j-1] <= x+1; {
				j--
			}
			for now.lo[j] > x+1 {
				j++
			}
			// If the old question is in range and its higher side still fits, it meets that
			// bound on all of its old step. Otherwise the best one is searched for, and
			// its step goes down as far as its lower side fits.
			if k == 0 || x != asked[k] || prices[x]+now.cost[j] > cost {
				x, cost = s.search(&now, lo, end, j, cost, &work)
				from = s.rows[x].reach(cost - prices[x])
			}
			if cost == now.cost[last] { // one step, so that costs rise strictly
				now.lo[last], asks[last] = from, x
			} else {
				now.lo, now.cost, asks = append(now.lo, from), append(now.cost, cost), append(asks, x)
			}
		}

		size := len(now.lo)
		if len(store.lo) < size {
			room := max(size, min(1<<18, 16*n))
			store = row{make([]int32, room), make([]uint64, room)}
		}
		s.rows[end] = row{store.lo[:size], store.cost[:size]}
		copy(store.lo, now.lo)
		copy(store.cost, now.cost)
		store = row{store.lo[size:], store.cost[size:]}
		now, before, asks, asked = before, now, asked, asks

		if work += int64(size); end%256 == 255 {
			done := float64(end) / float64(n)
			m.Report(done)
			if float64(work) > float64(most)*max(done, 1.0/32) {
				core.Fail(limit.ErrTooLarge)
			}
		}
	}
	return s
}

// link finds the nearest cheaper question on each side of every one.
func (s *steps) link() {
	n := int32(len(s.prices))
	s.next, s.prev = make([]int32, n), cheaperBelow(s.prices)
	for x := n - 1; x >= 0; x-- {
		y := x + 1
		for y < n && s.prices[y] >= s.prices[x] {
			y = s.next[y]
		}
		s.next[x] = y
	}
}

// search returns a best first question for lo..end and its cost, which is known
// to be at least floor. now is the row of end, complete down to lo+1, and j is a
// step of it at which to start looking.
func (s *steps) search(now *row, lo, end int32, j int, floor uint64, work *int64) (best int32, least uint64) {
	// first(j) is the lowest question whose higher side costs now.cost[j]. Find the
	// highest of those whose lower side costs no more than that.
	first := func(j int) int32 { return now.lo[j] - 1 }
	higherWins := func(j int) bool {
		*work++
		return first(j) < end && s.rows[first(j)].at(lo) <= now.cost[j]
	}
	if higherWins(j) {
		for j > 0 && higherWins(j-1) {
			j--
		}
	} else {
		for j++; j < len(now.lo)-1 && !higherWins(j); {
			j++
		}
		j = min(j, len(now.lo)-1)
	}

	// Invariant: no question that was passed over has a total below least (Lemma 10).
	least = math.MaxUint64
	// Within that step, and above it where the lower side is the dearer, a higher
	// question can only be better if it is cheaper.
	upward := func(x, stop int32, higher uint64) {
		for ; x < stop && least > floor; x = s.next[x] {
			*work++
			if s.prices[x]+higher >= least {
				continue
			}
			lower := s.rows[x].at(lo)
			if total := s.prices[x] + max(lower, higher); total < least {
				best, least = x, total
			}
			if s.cheapest+lower >= least { // lower sides only grow from here
				return
			}
		}
	}
	stop := end
	if j > 0 {
		stop = first(j - 1)
	}
	upward(first(j), stop, now.cost[j])
	// Below it the higher side is the dearer, and the same holds downward.
	for x, k := first(j)-1, j; x >= lo && least > floor; x = s.prev[x] {
		*work++
		for now.lo[k] > x+1 {
			k++
		}
		if s.cheapest+now.cost[k] >= least { // higher sides only grow from here
			break
		}
		if total := s.prices[x] + now.cost[k]; total < least {
			best, least = x, total
		}
	}
	upward(stop, end, 0)
	return best, least
}

func (s *steps) of(_ *core.Meter, i, j int) uint64 { return s.rows[j].at(int32(i)) }

func (s *steps) sides(_ *core.Meter, i, j int) func(int) (uint64, uint64) {
	return func(x int) (uint64, uint64) { return s.rows[x].at(int32(i)), s.rows[j].at(int32(x + 1)) }
}
