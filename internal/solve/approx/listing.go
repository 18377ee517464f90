package approx

import (
	"math"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// A listing has every price and weight of a range, in floats. Its methods name a
// sub-range by the places a and b of its two posts, as a [point] counts them.
type listing struct {
	*core.Task
	lower, higher []float64 // The prices of the place k are at k-1.
	weights       []float64 // weights[k] adds up the first k outcomes. It is nil if each weighs 1.
}

// read lists t.
func read(t *core.Task) *listing {
	l := &listing{Task: t}
	l.lower = l.floats(t.Price)
	l.higher = l.lower
	if t.Pass != nil {
		l.higher = l.floats(t.Pass)
	}
	if t.Average && t.Prior != nil {
		l.weights = make([]float64, t.Outcomes(t.Lo, t.End)+1)
		weighing(func(weigh func(exact.Num) float64) {
			t.EachWeight(func(i int, w exact.Num) { l.weights[i+1] = l.weights[i] + weigh(w) })
		})
	}
	return l
}

// floats evaluates one of the prices.
func (l *listing) floats(s core.Source) []float64 {
	prices := make([]float64, l.Size())
	l.Values(s, l.Lo, l.Size(), 1, func(i int, price exact.Num) { prices[i] = price.Float64() })
	return prices
}

// weighing calls f with a function that turns weights into floats. If their sums might
// leave the range of a float, it calls f once more, with the heaviest weight as the unit.
func weighing(f func(weigh func(exact.Num) float64)) {
	var heaviest exact.Num
	var most float64
	f(func(w exact.Num) float64 {
		weight := w.Float64()
		outOfRange := weight == 0 || math.IsInf(weight, 1)
		if weight > most || weight == most && outOfRange && w.Cmp(heaviest) > 0 {
			heaviest = w
			most = weight
		}
		return weight
	})
	if heaviest.Sign() > 0 && (most > 1e100 || most < 1e-100) {
		f(func(w exact.Num) float64 { return w.Quo(heaviest).Float64() })
	}
}

// weightOf returns the weight of the first k outcomes, or of all if there are fewer.
func (l *listing) weightOf(k uint64) float64 {
	if l.weights == nil {
		return float64(k)
	}
	return l.weights[min(k, uint64(len(l.weights)-1))]
}

// weightBetween returns the weight of the outcomes of a sub-range.
func (l *listing) weightBetween(a, b uint64) float64 {
	return l.weightOf(b-l.Unasked()) - l.weightOf(a)
}

func (l *listing) point(place uint64) point {
	if place == 0 {
		return point{}
	}
	q := point{place: place, before: l.weightOf(place - l.Unasked()), after: l.weightOf(place)}
	if place <= uint64(len(l.lower)) {
		q.lower = l.lower[place-1]
		q.higher = l.higher[place-1]
	}
	return q
}

// halved returns the total of halving a sub-range.
func (l *listing) halved(a, b uint64) float64 {
	if b-a-1 <= l.Unasked() {
		return 0
	}
	x := (a + b) / 2
	below := l.halved(a, x)
	above := l.halved(x, b)
	if l.Average {
		return below + above + l.lower[x-1]*l.weightBetween(a, x) + l.higher[x-1]*l.weightBetween(x, b)
	}
	return max(below+l.lower[x-1], above+l.higher[x-1])
}

// level returns the points from the place a to the place b, with nothing between them.
func (l *listing) level(a, b uint64) level {
	points := make([]point, b-a+1)
	for i := range points {
		points[i] = l.point(a + uint64(i))
	}
	return level{points: points, width: 1, costs: make([]float64, len(points))}
}
