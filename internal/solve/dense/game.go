package dense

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
	never         N
	worst         bool
	lower, higher []N

	// The weight between two posts is a sum of three parts, since a difference would cancel
	// in floats. For the worst case it is always 1.
	tail, head []row[N] // from a post to the end of its block, and from the start of its block
	between    [][]N    // of the blocks I and I+1+d, at [I][d]
	within     []tile[N]
}

// newGame returns the game for the weights of the outcomes, or for the worst case if they are nil.
func newGame[N comparable](arith arithmetic[N], unasked int, lower, higher, weights []N, one N) *game[N] {
	blocks := (len(lower)+1)/block + 1
	padded := func(values []N, from int) []N {
		all := make([]N, blocks*block+1)
		copy(all[from:], values)
		return all
	}
	g := &game[N]{arithmetic: arith, never: arith.ceiling(), n: len(lower), unasked: unasked, worst: weights == nil, lower: padded(lower, 1), higher: padded(higher, 1),
		tail: make([]row[N], blocks), head: make([]row[N], blocks), between: make([][]N, blocks), within: make([]tile[N], blocks)}
	var empty N
	if g.worst {
		empty = one
	}
	w := padded(weights, 1) // the range a..b holds the weights a+1 to b-unasked
	whole := make([]N, blocks)
	for i := range blocks {
		first := i * block
		var sum N
		for k := range block {
			if k >= unasked {
				sum = g.add(sum, w[first+k-unasked])
			}
			g.head[i][k] = sum
			whole[i] = g.add(whole[i], w[first+k])
		}
		for a := range block {
			sum = empty
			for b := a + 1; b < block; b++ {
				if b-unasked > a {
					sum = g.add(sum, w[first+b-unasked])
				}
				g.within[i][a][b] = sum
			}
		}
		for a := block - 2; a >= 0; a-- {
			g.tail[i][a] = g.add(g.tail[i][a+1], w[first+a+1])
		}
	}
	for i := range blocks {
		for j, sum := i+1, empty; j < blocks; j++ {
			g.between[i] = append(g.between[i], sum)
			sum = g.add(sum, whole[j])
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
