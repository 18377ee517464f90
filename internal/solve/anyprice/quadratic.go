package anyprice

import (
	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/solve/core"
)

// A candidate is a first question, and what it costs if one given side is the dearer.
type candidate struct {
	total uint64
	x     int
}

// The queues of up to surelyFits values need at most 3 GiB. Larger problems are
// given up when theirs are on the way to pass maxQueued candidates, 2 GiB.
const (
	surelyFits = 20_000
	maxQueued  = 1 << 27
)

// band is the number of ends that are worked on together, so that a queue stays
// in the cache for that many steps.
const band = 64

// A column is the state of one end while lo moves down.
type column struct {
	cost  uint64      // of lo+1..end
	stack []candidate // by their higher side; x falls and the total rises toward the top
	at    int         // the last answer of before
}

func (c *column) push(total uint64, x int) {
	s := c.stack
	for len(s) > 0 && s[len(s)-1].total >= total {
		s = s[:len(s)-1]
	}
	c.stack = append(s, candidate{total, x})
}

// before returns the least total of the questions before limit, which must be
// above the last one pushed.
func (c *column) before(limit int) uint64 {
	s, at := c.stack, min(c.at, len(c.stack)-1)
	for s[at].x >= limit {
		at++
	}
	for at > 0 && s[at-1].x < limit {
		at--
	}
	c.at = at
	return s[at].total
}

// A queue is the state of one lo while end moves up.
type queue struct {
	cost    uint64      // of lo..end-1
	items   []candidate // from head on, by their lower side; x and the total rise
	head    int
	crossed int // questions before this one have the dearer higher side
}

// quadratic finds the worst-case costs for any prices in O(n^2) time.
//
// In lo..end, the lower side is the dearer one for the questions from some point
// on, and that point only moves up as end grows. So each lo keeps a queue of the
// questions past its point, and each end a stack for those before it. Both drop a
// question when a later one is as good. No table of costs is stored.
func quadratic(m *core.Meter, prices []uint64, unasked int) endCosts {
	n := len(prices)
	e := endCosts{make([]uint64, n+1), make([]uint64, n+1)}
	queues := make([]queue, n)
	width := min(band, n)
	columns := make([]column, width)
	higher := make([]uint64, n*width) // for each x and end: its price plus the cost of x+1..end

	for first := 1; first <= n; first += width {
		done := float64(first) / float64(n)
		m.Report(done * done)
		checkQueues(queues, done)
		ends := min(width, n+1-first)
		for k := range columns {
			columns[k] = column{stack: columns[k].stack[:0]}
		}
		for lo := first + ends - 2; lo >= 0; lo-- {
			q := &queues[lo]
			if q.head > len(q.items)/2 {
				q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
			}
			items, head, cost := q.items, q.head, q.cost
			for k := max(0, lo+1-first); k < ends; k++ {
				c, x := &columns[k], first+k-1
				higher[lo*width+k] = prices[lo] + c.cost
				c.push(prices[lo]+c.cost, lo)

				total := prices[x] + cost
				for len(items) > head && items[len(items)-1].total >= total {
					items = items[:len(items)-1]
				}
				items = append(items, candidate{total, x})
				for items[head].total < higher[items[head].x*width+k] { // never true of x itself
					q.crossed = items[head].x + 1
					head++
				}
				if x-lo >= unasked {
					if cost = items[head].total; q.crossed > lo {
						cost = min(cost, c.before(q.crossed))
					}
				}
				c.cost = cost
			}
			q.items, q.head, q.cost = items, head, cost
		}
		for k := range ends {
			e.prefix[first+k] = columns[k].cost
		}
	}
	for lo := range queues {
		e.suffix[lo] = queues[lo].cost
	}
	return e
}

// checkQueues refuses early what would outgrow the memory: the queues grow with
// the square of the share that is done.
func checkQueues(queues []queue, done float64) {
	if len(queues) <= surelyFits {
		return
	}
	queued := 0
	for _, q := range queues {
		queued += cap(q.items)
	}
	if float64(queued) > maxQueued*max(done*done, 1.0/16) {
		core.Fail(limit.ErrTooLarge)
	}
}
