package evidence

import "math"

// A Stage is what a search that measures is doing, or did last.
type Stage int

// The stages, in order.
const (
	ComparingEnds Stage = iota
	Locating
	Confirming
)

// A Change is how a measured number differs between two values.
type Change struct {
	From, To uint64
	// Before is the usual number at From. After is what that becomes at To, and Low and High bound
	// After with the search's confidence.
	Before, After float64
	Low, High     float64
	// Pairs counts the pairs of runs on which the change rests.
	Pairs int
	// Probability is that of a true change. For a step, that is one of at least a fifth of the gap.
	// It is 0 if the change is exact.
	Probability float64
	// Exact says that no value gave two different numbers, so no pairs were needed.
	Exact bool
	// TimedOut says that most runs on one side did not finish, so only the direction of the change is known.
	TimedOut bool
	// Relative says that ratios were compared, and not differences.
	Relative bool
}

// Size returns the change in a unit in which changes add up.
func (c *Change) Size() float64 { return c.sizeTo(c.After) }

func (c *Change) sizeTo(after float64) float64 {
	if c.Relative {
		return math.Log(after / c.Before)
	}
	return after - c.Before
}

// Utmost returns the largest change, up or down, that the interval of c allows.
func Utmost(c *Change) float64 { return max(c.High-c.Before, c.Before-c.Low) }

// margin returns half the width of the interval, in the unit of the size.
func (c *Change) margin() float64 { return (c.sizeTo(c.High) - c.sizeTo(c.Low)) / 2 }

// Explained returns how much of the gap the steps that were found explain, and the margin of its
// interval. The errors of the estimates are independent, since each rests on runs of its own. ok is
// false if there is no step, or if a timeout hides a size.
func (r Result) Explained() (share, margin float64, ok bool) {
	for _, b := range r.Found() {
		if r.Gap.TimedOut || b.Step.TimedOut {
			return 0, 0, false
		}
		share += b.Step.Size() / r.Gap.Size()
		margin = math.Hypot(margin, b.Step.margin())
		ok = true
	}
	if ok {
		margin = math.Hypot(margin, share*r.Gap.margin()) / math.Abs(r.Gap.Size())
	}
	return share, margin, ok
}

// MaxNumber bounds a measured number, so that sums of squares stay finite.
const MaxNumber = 1e100

// IsMeasurable reports whether a number is within that bound.
func IsMeasurable(number float64) bool { return math.Abs(number) <= MaxNumber }
