package approx

import (
	"math"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// How a grid chooses its points.

const (
	sampleBlocks = 1 << 11 // A range that is not read in full is cut into about so many blocks.
	blockSamples = 32
	partSamples  = 11 // A part of the range gets fewer blocks and samples, since a move is waiting.

	// flat is the share of a price above which another counts as no cheaper.
	flat = 0.97

	// muchCheaper is the share of a price below which a question is worth an uneven split.
	muchCheaper = 0.7
)

// blockAt returns the size of the block that starts at a place.
func blockAt(t *core.Task, start, widest uint64) uint64 {
	if t.Average && t.Prior != nil {
		return min(widest, max(1, min(start, t.Size()-start)/4)) // A prior is often heaped at an end.
	}
	return widest
}

// sample surveys t, which is the whole range or a part, from a few prices and weights in each block.
// It takes two points of each: its last, and the cheapest sample.
func sample(t *core.Task, whole bool, weigh func(exact.Num) float64) level {
	n := t.Size()
	at := func(place uint64) point {
		t.Tick()
		lower, higher := t.MustPrices(t.Lo + place - 1)
		return point{place: place, lower: lower.Float64(), higher: higher.Float64()}
	}
	weight := func(place uint64) float64 {
		if !t.Average {
			return 1
		}
		return weigh(t.MustWeight(t.Lo + place - 1))
	}

	widest := uint64(1) << bits.Len64(n/sampleBlocks)
	samples := uint64(blockSamples)
	if !whole {
		widest *= 4
		samples = partSamples
	}
	if widest > 1<<16 {
		samples = 5 // No number of them would find a pattern in so wide a block.
	}
	s := level{points: []point{{}}, width: 1}
	// add appends q, after a gap in which a probe costs about perBit for each halving.
	add := func(q point, perBit, density float64) {
		last := s.points[len(s.points)-1]
		gap := q.place - last.place - 1
		q.before = last.after + float64(gap)*density
		if t.Threshold {
			q.before += weight(q.place)
		}
		q.after = q.before
		if !t.Threshold && q.place <= n {
			q.after += weight(q.place)
		}
		cost := perBit
		switch {
		case t.Average:
			cost = perBit * (q.before - last.after) * meanQuestions(gap, t.Threshold)
		case t.Pass == nil:
			cost *= float64(bits.Len64(gap >> t.Unasked()))
		default:
			cost *= math.Log2(float64(gap + 1))
		}
		s.costs = append(s.costs, cost)
		s.points = append(s.points, q)
	}
	for start, block := uint64(0), widest; start <= n; start += block {
		block = blockAt(t, start, widest)
		var perBit, density float64
		if inner := min(block-1, n-start); inner > 0 {
			// An odd stride meets every residue of a power of two. The samples are
			// centred on the block.
			var cheapest point
			stride := inner/samples | 1
			count := min(samples, inner/stride)
			for i := range count {
				place := start + 1 + (inner-1-(count-1)*stride)/2 + i*stride
				q := at(place)
				perBit += pricePerBit(q.lower, q.higher) / float64(count)
				density += weight(place) / float64(count)
				if i == 0 || q.price() < cheapest.price() {
					cheapest = q
				}
			}
			// Where prices are smooth, the middle is of more use than the cheapest.
			middle := at(start + (inner+1)/2)
			if cheapest.price() > flat*middle.price() {
				cheapest = middle
			}
			add(cheapest, perBit, density)
		}
		if start+block <= n {
			add(at(start+block), perBit, density)
		} else {
			add(point{place: n + 1}, perBit, density)
		}
	}
	return s
}

// smooth reports whether no point of s is notably cheaper than both its neighbours.
func (s *level) smooth() bool {
	for i := 2; i < len(s.points)-2; i++ {
		if s.points[i].price() < flat*min(s.points[i-1].price(), s.points[i+1].price()) {
			return false
		}
	}
	return true
}

// meanQuestions returns how many questions halving pays for on n values, on average.
func meanQuestions(n uint64, threshold bool) float64 {
	if n == 0 {
		return 0
	}
	depth := float64(bits.Len64(n))
	short := math.Exp2(depth) - float64(n+1) // So many outcomes end one level up.
	if threshold {
		return depth - short/float64(n+1)
	}
	return (depth*float64(n+1)-short)/float64(n) - 2
}

// pricePerBit returns about the c with 2^(-a/c) + 2^(-b/c) = 1: what it costs to
// halve the outcomes when the two answers cost a and b.
func pricePerBit(a, b float64) float64 {
	if a == b {
		return a
	}
	lo, hi := min(a, b), max(a, b)
	for range 16 {
		if c := (lo + hi) / 2; math.Exp2(-a/c)+math.Exp2(-b/c) < 1 {
			lo = c
		} else {
			hi = c
		}
	}
	return hi
}

// stretch lays the points on a scale of one unit a point. Half of it is shared out
// evenly, and half goes to the likely values for the mean, or to the dear ones for
// the worst case. It reports whether that is far from even.
func (g *grid) stretch(points []point) (marks []float64, uneven bool) {
	var dearest, total float64
	for _, q := range points {
		dearest = max(dearest, q.price())
	}
	marks = make([]float64, len(points))
	for i, q := range points {
		share := q.price() / dearest
		if g.Average {
			total = q.before
		} else if dearest > 0 {
			total += share * share
		}
		marks[i] = total
	}
	n := float64(len(points) - 1)
	for i := range marks {
		marks[i] = (float64(i) + marks[i]/total*n) / 2
		uneven = uneven || total > 0 && math.Abs(marks[i]-float64(i)) > n/16
	}
	// Far out in the tail of a heaped prior little weight can meet high prices, so
	// a part of the scale also goes to each doubling of the distance from an end.
	length := float64(g.Size() + 1)
	if uneven && g.Average {
		for i, q := range points {
			octaves := math.Log1p(float64(q.place)) - math.Log1p(float64(g.Size()+1-q.place))
			marks[i] = 0.7*marks[i] + 0.3*n*(1+octaves/math.Log1p(length))/2
		}
	}
	return marks, uneven
}

// thin returns the points that go on to the next level: of each block of marks the
// first and the middle one, unless others are much cheaper or likelier.
func thin(points []point, marks []float64, block float64) (kept []int) {
	last := len(points) - 1
	price := func(i int) float64 { return points[i].price() }
	own := func(i int) float64 { return points[i].after - points[i].before } // That is the chance of a correct guess.
	for i, j := 0, 0; i < last; i = j {
		for j = i + 1; j < last && j-i < 8 && math.Floor(marks[j]/block) == math.Floor(marks[i]/block); {
			j++
		}
		if j-i <= 2 {
			kept = append(kept, i)
			continue
		}
		first := i
		other := (i + j) / 2
		for k := i + 1; k < j; k++ {
			if price(k) < 0.99*price(other) {
				other = k
			}
		}
		for k := i + 1; k < j && i > 0; k++ {
			if k != other && price(k) < min(price(first), muchCheaper*price(i)) {
				first = k
			}
		}
		for k := i + 1; k < j && i > 0; k++ {
			if k != other && own(k) > 4*own(first) && price(k) < 2*price(first) {
				first = k
			}
		}
		kept = append(kept, min(first, other), max(first, other))
	}
	return append(kept, last)
}
