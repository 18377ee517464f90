package hilo

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// An Ending says how a search ended. Its String method returns it in lower case, such as "over budget".
type Ending = evidence.Ending

// The endings. With FindPass, read pass for fail and fail for pass.
const (
	Running    Ending = iota // it has not
	Found                    // a pass stands next to a fail
	BelowRange               // the first value failed, and nothing is known of what precedes it
	AboveRange               // the last value passed
	Skipped                  // the values that are left cannot be probed
	OverBudget               // the next probe could pass the budget
	Flaky                    // the last verdict contradicts another; see [Report.Conflict]
	Alike                    // the two ends fail as often or measure alike, or no two verdicts differ for All
	OutOfFails               // the cap on fails is reached, by verdicts that the search did not ask for
	CachedPass               // a flaky test never fails at a value that has passed, so its runs prove nothing
	Gradual                  // a measured number differs between the ends, but not by one step
	Unsure                   // a measured number differs between the ends, but no step could be confirmed
)

// An Evidence says how one side of a boundary is known.
type Evidence = evidence.Source

// The kinds of evidence.
const (
	Unseen   Evidence = iota // it is not
	Seen                     // by a probe
	Declared                 // by KnownStart or KnownEnd
	Inferred                 // from many flaky verdicts; see [Report.Odds]
)

// A Side is the nearest Value that is known on one side of the boundary, with its Evidence. Value is
// 0 if there is no evidence, and for a declared start, which precedes the range.
type Side = evidence.Side

// Odds are what a flaky test has shown. Likeliest lists a few values, each as a [Chance]. Held is the
// probability that the boundary is among the suspects, and None that there is no boundary. Before and After
// are a [Tally] of each side, and LowestFail is the lowest value that has failed. If there is no boundary,
// Missed is by how much the chance of a fail might yet differ between the ends.
type Odds = evidence.Odds

// A Chance is the Probability that a Value is the first after the boundary.
type Chance = evidence.Chance

// A Tally counts Runs, and the Fails among them.
type Tally = evidence.Tally

// A Change is how a measured number differs From one value To another. Before and After are the usual
// numbers, and Low and High bound After with the search's confidence. Probability is that of a true change,
// and rests on so many Pairs of runs. Exact says that no value gave two different numbers, and TimedOut that
// only the direction is known.
type Change = evidence.Change

// A Report is what a search knows. It claims only what was seen or declared.
type Report struct {
	Ending Ending

	// Before is the last pass, and After the first fail: the boundary, if the
	// ending is Found. FindPass reverses both.
	Before, After Side

	// Left holds the values, on the step or not, that may be the first of After's
	// kind; while After is Unseen there may be none. It is zero if the ending is AboveRange.
	Left Range

	// Suspects lists those values for a [History] or a flaky test, where Left only spans
	// them. For a flaky test they are the fewest that hold the confidence, or nil if those
	// are too many to list.
	Suspects []uint64

	// Assumed lists the values of a [History] on whose verdicts the suspects rest, although no
	// probe has given them: ends, and parents of suspects. It is empty if the ending is Found.
	// For a flaky test it lists the ends that cannot be tested, if there may be no boundary.
	Assumed []uint64

	// Untried counts the values in question that were neither skipped nor avoided.
	Untried uint64

	// Confirmed says that the runs of [SearchOptions.Confirm] have borne the ending out. They are not made if they
	// could pass a budget or spend a capped fail, or if one side is only declared.
	Confirmed bool
	// Conflict is the contradiction that ended the search as Flaky. Neither verdict
	// counts for the rest of the report, and a search that is resumed probes again.
	Conflict *Contradiction

	// Odds is set for a flaky test.
	Odds *Odds

	// For a measured search, Gap is the change between the ends, and Step that from Before to After.
	// Each is nil until it has been estimated. Only the ending Found says that the step is real.
	Gap, Step *Change

	// Parts has a report for each boundary, in order, if All were sought. The ending is then Found
	// only if that of each part is. A part has no probes of its own, and Sought is the verdict that
	// follows its boundary, unless it is measured.
	Parts  []Report
	Sought Verdict

	// Builds and Runs count the two parts of the probes. A probe that stayed at its value has
	// no build, and one whose build failed has no run.
	Builds, Runs int

	Spent  Amount
	Probes []Probe // in order
}

// A Probe is one run of the test. A skip has the dearer of the value's two prices, and so
// has a probe that was stopped, whose verdict is 0.
type Probe struct {
	Value   uint64
	Verdict Verdict
	Price   Amount
}

// Report returns what the search knows now.
func (s *Search) Report() Report {
	if !s.made() {
		return Report{}
	}
	result := s.inner.Result()
	r := reportOf(result.Boundary)
	r.Conflict = contradictionOf(result.Conflict)
	r.Spent = Amount(s.inner.Spent())
	r.Builds, r.Runs = s.inner.Counts()
	for _, o := range s.inner.Log() {
		r.Probes = append(r.Probes, Probe{o.Value, o.Verdict, Amount(o.Price)})
	}
	if s.inner.All {
		for _, b := range result.Boundaries {
			r.Parts = append(r.Parts, reportOf(b))
		}
	}
	return r
}

func reportOf(b evidence.Boundary) Report {
	r := Report{
		Ending:    b.Ending,
		Before:    b.Before,
		After:     b.After,
		Left:      Range{b.Lo, b.Hi},
		Suspects:  slices.Clone(b.Suspects),
		Assumed:   slices.Clone(b.Assumed),
		Untried:   b.Untried,
		Confirmed: b.Confirmed,
		Gap:       copyOf(b.Gap),
		Step:      copyOf(b.Step),
		Sought:    b.Sought,
	}
	if b.Kind == evidence.Rates {
		r.Odds = copyOf(b.Odds)
	}
	return r
}

// copyOf keeps a caller from changing what a search knows.
func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
