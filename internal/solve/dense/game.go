package dense

import "slices"

// Here a range is named by the posts a and b just outside it. The question x is the post
// x+1, and the posts are cut into blocks.

// block is the number of posts in a block.
const block = 32

// A row holds a number for each post of a block, and a tile one for each pair from two.
type (
	row[N any]  [block]N
	tile[N any] [block]row[N]
)

// A game is the prices and the weights of a problem, by posts. Those that fill up the last
// block are free and weigh nothing.
type game[N comparable] struct {
	arithmetic[N]
	n, unasked    int
	infinite      row[N]
	worst         bool
	lower, higher []N

	// The weight between two posts is a sum of three parts, since a difference would cancel
	// in floats. For the worst case it is always 1.
	tail    []row[N] // tail[I][a] is the weight from the post a to the end of its block I.
	between [][]N    // between[I][d] is the weight between the blocks I and I+1+d.
	head    []row[N] // head[I][b] is the weight from the start of the block I to its post b.

	// within[I][a][b] is the weight between two posts of the same block I.
	within []tile[N]
}

// newGame returns the game for the weights of the outcomes, or for the worst case if there are none.
func newGame[N comparable](arith arithmetic[N], unasked int, lower, higher, weights []N, one N) *game[N] {
	blocks := (len(lower)+1)/block + 1
	padded := func(values []N, from int) []N {
		all := make([]N, blocks*block+1)
		copy(all[from:], values)
		return all
	}
	g := &game[N]{
		arithmetic: arith,
		n:          len(lower),
		unasked:    unasked,
		infinite:   row[N](slices.Repeat([]N{arith.ceiling()}, block)),
		worst:      len(weights) == 0,
		lower:      padded(lower, 1),
		higher:     padded(higher, 1),
		tail:       make([]row[N], blocks),
		between:    make([][]N, blocks),
		head:       make([]row[N], blocks),
		within:     make([]tile[N], blocks),
	}
	var zero, empty N
	if g.worst {
		empty = one
	}
	w := padded(weights, 1) // The range a..b holds the weights a+1 to b-unasked.
	for i := range blocks {
		first := i * block
		// from returns sum plus the weight from the post a of this block to each later one.
		from := func(a int, sum N) (sums row[N]) {
			for b := a + 1; b < block; b++ {
				if b-unasked > a {
					sum = g.add(sum, w[first+b-unasked])
				}
				sums[b] = sum
			}
			return sums
		}
		g.head[i] = from(-1, zero)
		for a := range block {
			g.within[i][a] = from(a, empty)
		}
		for a := block - 2; a >= 0; a-- {
			g.tail[i][a] = g.add(g.tail[i][a+1], w[first+a+1])
		}
	}
	for i := range blocks {
		sum := empty
		for j := i + 1; j < blocks; j++ {
			g.between[i] = append(g.between[i], sum)
			sum = g.add(sum, g.add(w[j*block], g.tail[j][0]))
		}
	}
	return g
}

// weight returns the weight of the outcomes between the posts a < b.
func (g *game[N]) weight(a, b int) N {
	i, j := a/block, b/block
	if i == j {
		return g.within[i][a%block][b%block]
	}
	return g.add(g.add(g.tail[i][a%block], g.between[i][j-i-1]), g.head[j][b%block])
}
