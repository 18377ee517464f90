package alphabetic

import (
	"math"
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// An item is an outcome, or a group of them that has been combined.
type item struct {
	key       uint64 // This is its weight, or the length and the leading bits of a long weight.
	tie       uint64 // This further weight breaks ties, and is lighter than any real one.
	node      int32
	longIndex int32 // Its long weight is at this index of the combiner's.
}

// sentinel stands at both ends of the row, and is heavier than any item.
var sentinel = item{key: math.MaxUint64, tie: math.MaxUint64}

// A combiner holds the items that are left. Up to the current one, each is heavier than the
// second one after it.
type combiner struct {
	row
	long    []big.Int // It holds the weights if they are long, and is nil otherwise.
	parents []int32   // It holds the parent of each node. The outcomes come first, and then the groups.
	leading big.Int   // It is scratch space for a key.
}

// depths returns the depth of each outcome from i to before j in a best tree.
func (s *solver) depths(i, j int) []int32 {
	n := int32(j - i)
	c := &combiner{parents: make([]int32, n, 2*n-1)}
	if s.weights.Short == nil {
		c.long = make([]big.Int, n)
	}
	c.push(sentinel)
	for k := range n {
		at := i + int(k)
		it := item{tie: 1<<32 + uint64(at), node: k, longIndex: k}
		if c.long == nil {
			it.key = s.weights.Short[at]
		} else {
			s.weights.Get(&c.long[k], at)
			it.key = c.keyOf(&c.long[k])
		}
		c.push(it)
		c.settle(s.Meter)
	}
	c.push(sentinel)
	c.settle(s.Meter)

	depth := c.parents
	for node := len(depth) - 2; node >= 0; node-- { // The root is the last node, and holds 0.
		depth[node] = depth[depth[node]] + 1
	}
	return depth[:n]
}

// keyOf returns a number that never falls as w grows: its length, and then its leading 44 bits.
func (c *combiner) keyOf(w *big.Int) uint64 {
	length := w.BitLen()
	return uint64(length)<<44 | c.leading.Rsh(w, uint(max(0, length-44))).Uint64()
}

func (c *combiner) lighter(a, b *item) bool {
	if c.long != nil && a.key == b.key {
		if order := c.long[a.longIndex].Cmp(&c.long[b.longIndex]); order != 0 {
			return order < 0
		}
	}
	return a.shortLess(b)
}

// shortLess reports whether a is lighter than b, by their keys and ties alone.
func (a *item) shortLess(b *item) bool {
	return exact.U128{Hi: a.key, Lo: a.tie}.Less(exact.U128{Hi: b.key, Lo: b.tie})
}

// settle combines the two items before the current one for as long as the first of them is no
// heavier than that one. Each group moves back past all lighter items, and becomes the current one.
func (c *combiner) settle(m *core.Meter) {
	for len(c.cursors) > 0 {
		m.Tick()
		cursor := c.current()
		second := c.before(cursor)
		if c.at(second).tie == sentinel.tie || c.at(c.before(second)).tie == sentinel.tie || c.lighter(c.at(cursor), c.at(c.before(second))) {
			c.cursors = c.cursors[:len(c.cursors)-1]
			continue
		}
		other := c.takePrevious()
		group := c.takePrevious()
		node := int32(len(c.parents))
		c.parents = append(c.parents, 0)
		c.parents[group.node], c.parents[other.node] = node, node
		group.key += other.key
		group.tie += other.tie
		group.node = node
		if c.long != nil {
			sum := &c.long[group.longIndex]
			group.key = c.keyOf(sum.Add(sum, &c.long[other.longIndex]))
			c.long[other.longIndex] = big.Int{}
		}
		c.insertAfter(c.lastHeavy(&group), group)
	}
}

// lastHeavy returns the nearest item before the current one that is no lighter than group.
func (c *combiner) lastHeavy(group *item) place {
	at := c.before(c.current())
	for skipped := false; ; skipped = true {
		items := c.pieces[at.piece].items[:at.index+1]
		for ; at.index >= 0; at.index-- {
			if it := &items[at.index]; (c.long != nil || !it.shortLess(group)) && !c.lighter(it, group) {
				return at
			}
		}
		// If two neighbours are both lighter than group, so are all after them.
		for lo := 1; !skipped && lo < at.piece; {
			mid := (lo + at.piece) / 2
			if first := (place{mid, 0}); c.lighter(c.at(first), group) && c.lighter(c.at(c.before(first)), group) {
				at.piece = mid
			} else {
				lo = mid + 1
			}
		}
		at = c.before(place{at.piece, 0})
	}
}
