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
type chart struct {
	Title, Across string
	Blame         string // This leads to the name of a culprit.
	Kind          evidence.Kind
	Columns       []*column

	// Height names the heights. Unit returns the unit for heights up to some size, and what one of it is.
	Height string
	Unit   func(size float64) (name string, one float64)
}

// A column is one value with its probes.
type column struct {
	Name, Short string
	At          float64 // The columns are ordered by this number.

	IsCulprit bool // A boundary was found here.

	Dots    []dot
	Tally   evidence.Tally
	Numbers []float64 // These are its measurements, without their drift.
}

// A dot is one probe.
type dot struct {
	Number  int
	Verdict evidence.Verdict
}

// chart returns the picture of the probes.
func (s *session) chart() *chart {
	p := &chart{Kind: s.Kind(), Title: "The probes", Blame: "Found", Height: "probe", Unit: func(float64) (string, float64) { return "", 1 }}
	columns := map[uint64]*column{}
	columnOf := func(x uint64) *column {
		if columns[x] == nil {
			columns[x] = &column{Name: s.subject.name(x), Short: s.shortName(x), At: s.subject.position(x)}
		}
		return columns[x]
	}
	for i, o := range s.Log() {
		c := columnOf(o.Value)
		c.Dots = append(c.Dots, dot{i + 1, o.Verdict})
		if o.Tested() {
			c.Tally.Runs++
		}
		if o.Verdict == evidence.Fail {
			c.Tally.Fails++
		}
	}
	for _, point := range measure.Points(s.Log()) {
		columns[point.Value].Numbers = append(columns[point.Value].Numbers, point.Number)
	}
	for _, b := range s.Result().Found() {
		culprit := columnOf(b.After.Value)
		culprit.IsCulprit = true
		if b.Kind == evidence.Rates || b.Kind == evidence.Numbers && !b.Step.Exact {
			p.Blame = "Most likely"
		}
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
	for _, x := range slices.Sorted(maps.Keys(columns)) {
		p.Columns = append(p.Columns, columns[x])
	}
	slices.SortStableFunc(p.Columns, func(a, b *column) int { return cmp.Compare(a.At, b.At) })

	p.Across = "the " + s.subject.plural() + " that were probed, in order and evenly spaced"
	switch p.Kind {
	case evidence.Numbers:
		p.Title, p.Height, p.Unit = "The "+s.measured(), s.measured(), s.unit
	case evidence.Rates:
		p.Title, p.Height = "The rate of fails", "runs that failed"
		p.Unit = func(float64) (string, float64) { return "%", 0.01 }
	case evidence.Set:
		p.Across = "the sets that were probed, from the smallest"
	}
	p.Title += " in a search of " + s.subject.whole()
	return p
}

// medians returns that of each column which has numbers.
func (p *chart) medians() (medians []float64) {
	for _, c := range p.Columns {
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
