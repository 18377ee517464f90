package searches

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/words"
)

// A chart has a column for each value that was probed, from left to right. The columns are evenly spaced,
// since a search crowds its probes around what it finds.
type chart []*column

// A column is one value with its probes.
type column struct {
	Value       uint64
	Name, Short string
	At          float64 // The columns are ordered by this number, and then by their values.

	IsCulprit bool // A boundary was found here.

	Runs    []evidence.Observation
	Numbers []float64 // These are its measurements, without their drift.
}

// chart returns the picture of the probes.
func (s *session) chart() chart {
	columns := map[uint64]*column{}
	columnOf := func(x uint64) *column {
		if columns[x] == nil {
			columns[x] = &column{Value: x, Name: s.name(x), Short: s.shortName(x), At: s.position(x)}
		}
		return columns[x]
	}
	for _, o := range s.Log() {
		c := columnOf(o.Value)
		c.Runs = append(c.Runs, o)
	}
	for _, point := range measure.Points(s.Log()) {
		columns[point.Value].Numbers = append(columns[point.Value].Numbers, point.Number)
	}
	for _, b := range s.Result().Found() {
		culprit := columnOf(b.After.Value)
		culprit.IsCulprit = true
		if s.Commits == nil {
			continue
		}
		// Commits of other branches may be numbered between a culprit and its parent.
		for _, x := range cmp.Or(s.Detail, s.History).Parents[b.After.Value-1] {
			if parent := columns[x]; parent != nil && !parent.IsCulprit {
				parent.At = culprit.At - 0.5
			}
		}
	}
	return slices.SortedFunc(maps.Values(columns), func(a, b *column) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Value, b.Value))
	})
}

// position orders the columns. Sets go by their size, and good ends come first although they are numbered last.
func (s *session) position(x uint64) float64 {
	switch {
	case s.Sets != nil:
		return float64(s.Sets.At(x).Len())
	case s.Commits != nil && x <= cmp.Or(s.Detail, s.History).Bad:
		return float64(x)
	}
	return 0
}

// medians returns that of each column which has numbers.
func (p chart) medians() (medians []float64) {
	for _, c := range p {
		if c.Numbers != nil {
			medians = append(medians, measure.Median(c.Numbers))
		}
	}
	return medians
}

// A span is the numbers along one axis.
type span struct{ lo, hi float64 }

func spanOf(numbers []float64) span {
	if numbers == nil {
		return span{}
	}
	return span{slices.Min(numbers), slices.Max(numbers)}
}

// share returns where a number lies in s, from 0 to 1. One outside of it lies at the edge.
func (s span) share(number float64) float64 {
	if s.lo == s.hi {
		return 0.5
	}
	return min(max((number-s.lo)/(s.hi-s.lo), 0), 1)
}

// A tick is a round number on an axis.
type tick struct {
	Number float64
	Label  string
}

// ticks returns a few round numbers that cover s. They lie apart by 1, 2 or 5 times a power of ten, and by
// no less than least.
func (s span) ticks(least float64) (ticks []tick) {
	const mostSteps, precision, slack = 6, 1e-12, 1e-9
	size := max(math.Abs(s.lo), math.Abs(s.hi))
	rough := max(cmp.Or(s.hi-s.lo, size, 1)/mostSteps, size*precision, least)
	power := math.Floor(math.Log10(rough))
	step := math.Pow(10, power)
	for _, factor := range []float64{1, 2, 5, 10} {
		if factor*step >= rough {
			step *= factor
			break
		}
	}
	decimals := int(max(-math.Floor(math.Log10(step)+slack), 0))
	for n := math.Floor(s.lo/step + slack); n <= math.Ceil(s.hi/step-slack); n++ {
		number := n * step
		label := fmt.Sprintf("%.*f", decimals, number)
		if size >= 1e12 || decimals > 9 {
			label = fmt.Sprintf("%.13g", number)
		} else if decimals == 0 && number >= 0 {
			label = words.Grouped(uint64(math.Round(number)))
		}
		ticks = append(ticks, tick{number, label})
	}
	return ticks
}
