package hilo

import "slices"

// An Ending says how a search ended.
type Ending int

// The endings. With FindPass, read pass for fail and fail for pass.
const (
	Running    Ending = iota // it has not
	Found                    // a pass stands next to a fail
	BelowRange               // the first value failed, and nothing is known of what precedes it
	AboveRange               // the last value passed
	Skipped                  // the values that are left cannot be probed
	OverBudget               // the next probe could pass the budget
	Flaky                    // repeats of the last probe disagreed
)

// String returns the ending in lower case, such as "found" or "over budget".
func (e Ending) String() string {
	return name(e, "running", "found", "below range", "above range", "skipped", "over budget", "flaky")
}

// An Evidence says how one side of a boundary is known.
type Evidence int

// The kinds of evidence.
const (
	Unseen   Evidence = iota // it is not
	Seen                     // by a probe
	Declared                 // by KnownStart or KnownEnd
)

// String returns "unseen", "seen" or "declared".
func (e Evidence) String() string { return name(e, "unseen", "seen", "declared") }

// A Side is the nearest value that is known on one side of the boundary. Value is
// 0 if there is no evidence, and for a declared start, which precedes the range.
type Side struct {
	Value    uint64
	Evidence Evidence
}

// A Report is what a search knows. It claims only what was seen or declared.
type Report struct {
	Ending Ending

	// Before is the last pass, and After the first fail: the boundary, if the
	// ending is Found. FindPass reverses both.
	Before, After Side

	// Left holds the values, on the step or not, that may be the first of After's
	// kind; while After is Unseen there may be none. It is zero if the ending is AboveRange.
	Left Range

	// Untried counts the values in question that were neither skipped nor avoided.
	Untried uint64

	Spent  Amount
	Probes []Probe // in order
}

// Report returns what the search knows now.
func (s *Search) Report() Report {
	b, count, value := s.bracket, s.planner.Count(), s.planner.Value
	r := Report{Ending: s.ending, Untried: s.planner.Untried(b), Spent: s.spent, Probes: slices.Clone(s.probes)}
	if b.Lo > 0 {
		r.Before = Side{value(b.Lo - 1), Seen}
	} else if s.options.KnownStart {
		r.Before.Evidence = Declared
	}
	if b.Hi == count-1 && s.options.KnownEnd {
		r.After = Side{value(b.Hi), Declared}
	} else if b.Hi < count {
		r.After = Side{value(b.Hi), Seen}
	}
	if b.Lo < count {
		r.Left = Range{s.problem.Range.Lo, value(min(b.Hi, count-1))}
		if b.Lo > 0 {
			r.Left.Lo = r.Before.Value + 1
		}
	}
	switch {
	case !b.Closed():
	case r.After.Evidence == Unseen:
		r.Ending = AboveRange
	case r.Before.Evidence == Unseen:
		r.Ending = BelowRange
	default:
		r.Ending = Found
	}
	return r
}
