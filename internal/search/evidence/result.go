package evidence

import "github.com/hilo/hilo/internal/words"

// An Ending says how a search ended.
type Ending int

// The endings. Package hilo describes each.
const (
	Running Ending = iota
	Found
	BelowRange
	AboveRange
	Skipped
	OverBudget
	Flaky
	Alike
	OutOfFails
	CachedPass
	Gradual
	Unsure
)

// String returns the ending in lower case, such as "found" or "over budget".
func (e Ending) String() string {
	return words.Name(e, "running", "found", "below range", "above range", "skipped", "over budget", "flaky", "alike", "out of fails", "cached pass", "gradual", "unsure")
}

// A Source says how one side of a boundary is known.
type Source int

// The sources. Package hilo describes each.
const (
	Unseen Source = iota
	Seen
	Declared
	Inferred
)

// String returns "unseen", "seen", "declared" or "inferred".
func (s Source) String() string { return words.Name(s, "unseen", "seen", "declared", "inferred") }

// A Side is the nearest value that is known on one side of the boundary. Value is 0 if there is no
// evidence, and for a declared start, which precedes the range.
type Side struct {
	Value    uint64
	Evidence Source
}

// SeenAt returns the side of a value that a probe has shown.
func SeenAt(x uint64) Side { return Side{x, Seen} }

// InferredAt returns the side of a value that the statistics have shown.
func InferredAt(x uint64) Side { return Side{x, Inferred} }

// A Kind says what changes at a boundary.
type Kind int

// The kinds.
const (
	Verdicts Kind = iota // The verdict of a test that tells the truth changes.
	Rates                // How often a flaky test fails changes.
	Numbers              // A measured number steps.
	Set                  // A set fails, and passes without any one member. It is the side after the boundary.
)

// A Boundary is what is known of one place where a test changes.
type Boundary struct {
	Kind   Kind
	Ending Ending
	Sought Verdict // Sought is the verdict after the boundary, if all boundaries are sought.

	Before, After Side
	Lo, Hi        uint64   // Lo and Hi are the ends of what is left.
	Untried       uint64   // Untried counts what is left and might be tested.
	Suspects      []uint64 // Suspects lists what is left, in a graph and for a flaky test.
	Assumed       []uint64 // The suspects rest on verdicts for these, which no probe has given.
	Reversed      bool     // The first end has changed, and the last has not.

	// Confirmed says that further runs have borne the ending out, and Unconfirmed what has kept them from that.
	// While they are made the ending is Running, and Claim is what it would be.
	Confirmed   bool
	Unconfirmed Obstacle
	Claim       Ending
	// OtherFailure is a culprit that fails in another way than the bad end or the full set, if there was one.
	// SameFailure is where that end's own failure was then first seen.
	OtherFailure, SameFailure Side
	// Smaller has the sets that lack one member of the set that was found.
	Smaller []uint64

	// Odds are set for rates, and while a noisy number is located.
	Odds *Odds

	// The rest is for numbers. Gap is the change between the ends, and Step that from the parent of the
	// likeliest value to that value. Each is nil until it has been estimated. Passed has the halves of
	// the gap that the bisection of an exact number has passed by.
	Stage     Stage
	Gap, Step *Change
	Passed    []*Change
}

// An Obstacle is what keeps a result from being confirmed.
type Obstacle string

// The obstacles.
const (
	NotProbed    Obstacle = "not probed" // A person gave the verdict of one side, or declared it.
	Capped       Obstacle = "max fails"
	Unaffordable Obstacle = "budget"
)

// IsAbsent reports whether the candidates have been shown to hold no boundary.
func (b Boundary) IsAbsent() bool {
	return b.Ending == BelowRange || b.Ending == AboveRange || b.Ending == Alike
}

// IsPlaced reports whether the boundary has been shown to lie among the values that are left.
func (b Boundary) IsPlaced() bool {
	if b.Kind == Verdicts {
		return b.Before.Evidence != Unseen && b.After.Evidence != Unseen
	}
	return b.Ending == Found || b.Ending == Skipped && b.Assumed == nil
}

// A Result is what a search knows.
type Result struct {
	// The embedded boundary is that of the search as a whole.
	Boundary
	// Boundaries has that one, or each in order if all are sought.
	Boundaries []Boundary
	// Conflict is set if the ending is Flaky.
	Conflict *Contradiction
}

// Found returns the boundaries that have been found.
func (r Result) Found() []Boundary {
	return Only(r.Boundaries, func(b Boundary) bool { return b.Ending == Found })
}

// Odds are what a flaky test has shown. Their probabilities take each run to be a fresh try, so
// they mean nothing if the search has ended with a cached pass.
type Odds struct {
	Likeliest []Chance // Likeliest lists a few values, the likeliest first.
	Held      float64  // Held is the probability that the boundary is among the suspects. It is 0 before any run.
	None      float64  // None is the probability that there is no boundary.

	// Before and After count the probes on the two sides of the likeliest value. If some have
	// failed before it, that value is where fails grow more common, and not where they begin.
	Before, After Tally
	// LowestFail is the lowest value that has failed, if any has.
	LowestFail uint64
	// Missed is set if the search has ended without a boundary. It is by how much the
	// chance of a fail might yet differ between the two ends.
	Missed float64
}

// A Chance is the probability that a value is the first after the boundary.
type Chance struct {
	Value       uint64
	Probability float64
}

// A Tally counts probes, and those of them that failed.
type Tally struct{ Runs, Fails int }
