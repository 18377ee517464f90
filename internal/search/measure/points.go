package measure

import (
	"math"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A Point is one measurement of a value.
type Point struct {
	Value  uint64
	Number float64
}

// Points returns the measurements of a search without their drift. Each pair gives its value the
// usual number of its reference, changed by their difference. If there are no pairs, the numbers are
// taken as they are.
func Points(log []evidence.Observation) []Point {
	var raw []Point
	measured := map[uint64][]float64{}
	for _, o := range log {
		if o.Number != nil && !math.IsInf(*o.Number, 1) {
			raw = append(raw, Point{o.Value, *o.Number})
			measured[o.Value] = append(measured[o.Value], *o.Number)
		}
	}
	pairs := pairsOf(log)
	if pairs == nil {
		return raw
	}

	var points []Point
	adjusted := map[uint64][]float64{}
	add := func(x uint64, number float64) {
		points = append(points, Point{x, number})
		adjusted[x] = append(adjusted[x], number)
	}
	u := unitOf(log)
	for _, p := range pairs {
		if measured[p.reference] == nil {
			continue
		}
		if adjusted[p.reference] == nil {
			add(p.reference, Median(measured[p.reference]))
		}
		add(p.value, u.plus(Median(adjusted[p.reference]), u.difference(p)))
	}
	return points
}
