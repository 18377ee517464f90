package evidence

import (
	"math"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// Candidates are the values of a search, in a line or a graph.
type Candidates interface {
	// Has reports whether x is a candidate.
	Has(x uint64) bool
	// Precedes reports whether b has changed whenever a has. That holds if they are equal.
	Precedes(a, b uint64) bool
	// Parents returns the candidates just before x, except those that are avoided.
	Parents(x uint64) []uint64
	// MustPrices returns what probing x takes if it has changed, and if it has not.
	MustPrices(x uint64) (changed, unchanged exact.Num)
	// Reprice has all that follows use the prices as they are now.
	Reprice()

	// The next methods are for verdicts that are taken as true.

	// Suspects returns what may be the first to have changed, before any verdict.
	Suspects() Suspects
	// Plan plans the whole search as far as that can be done ahead, and returns its cost.
	Plan() Forecast
	// Compare returns the figures of that plan and of halving. One that is out of reach is nil.
	Compare() (plan, halving *core.Stats)

	// The rest is for a search that weighs all candidates. That keeps the list of pieces, and the
	// slices that it passes have one element for each piece.

	// Pieces returns all the candidates, each after those that precede it. Only a long
	// line has pieces of several candidates.
	Pieces() []Piece
	// Divide returns a few pieces that make up p, of which one ends at its candidate x.
	Divide(p Piece, x uint64) []Piece
	// MarkPreceding sets the marks of piece i and of those that precede it.
	MarkPreceding(i int, marks []bool)
	// SumPreceding adds to each number of each list those of the pieces that precede it.
	// The numbers of the pieces that are Before must be 0.
	SumPreceding(lists ...[]float64)
	// StartsKnown reports whether what precedes all the pieces is declared not to have
	// changed, and cannot be probed. Otherwise the first piece is Before.
	StartsKnown() bool
}

// Suspects are the candidates that verdicts, taken as true, leave open.
type Suspects interface {
	// Narrow takes a verdict that [Suspects.Against] does not speak against.
	Narrow(x uint64, changed bool)
	// Skip records that x cannot be tested.
	Skip(x uint64)
	// Tells reports whether a verdict for x could tell something new.
	Tells(x uint64) bool
	// Against returns a candidate whose verdict rules the given one out, if there is one.
	Against(x uint64, changed bool) (Side, bool)
	// Choose returns the next candidate to probe, while the busy ones are being probed.
	// ok is false if none is worth it. With a cap, at most so many more probes may find a
	// change; without one changes is 0.
	Choose(busy []uint64, changes uint64) (x uint64, ok bool)
	// Known says what is left.
	Known() Boundary
}

// A Piece is candidates that follow each other. It stands for the chance that one of them
// is the first to have changed, and is probed at the last.
type Piece struct {
	Lo, Hi   uint64 // These bound the values that may then be the first, on the step or not.
	Count    uint64 // Count is the number of its candidates.
	Weight   exact.Num
	Before   bool // It lies before every boundary, and only shows how the test behaves there.
	Declared bool // It is Before because it is declared not to have changed.
	Avoided  bool
}

// A Forecast is the worst or the mean cost of a plan, with what may be claimed of it.
type Forecast struct {
	Cost      exact.Num
	Certainty Certainty
	Sampled   bool // The plan was made from a sample of the prices or the weights.
	// Later is set, in place of a cost, if that would keep the first probe waiting. It works the cost out.
	Later func() Forecast
}

// Full returns f with its cost worked out.
func (f Forecast) Full() Forecast {
	if f.Later != nil {
		return f.Later()
	}
	return f
}

// A Certainty says what may be claimed of a cost.
type Certainty int

// The certainties, from the strongest to the weakest. Package hilo describes each.
const (
	Proven Certainty = iota
	AtMost
	Estimated
	Unknown
)

// Entropy returns the information, in nats, in an answer that has the chance p. Where no plan is
// proven, a probe is chosen by the information that it gives for its price.
func Entropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log(p) - (1-p)*math.Log1p(-p)
}
