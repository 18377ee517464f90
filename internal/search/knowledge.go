package search

import "github.com/hilo/hilo/internal/number/exact"

// An Ending is as in package hilo.
type Ending int

// The endings.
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
)

// NoBoundary reports whether e says that the candidates hold no boundary.
func (e Ending) NoBoundary() bool { return e == BelowRange || e == AboveRange || e == Alike }

// An Evidence is as in package hilo.
type Evidence int

// The kinds of evidence.
const (
	Unseen Evidence = iota
	Seen
	Declared
	Inferred
)

// A Side is a value on one side of the boundary, and how that is known.
type Side struct {
	Value    uint64
	Evidence Evidence
}

// Knowledge is what the observations show. The fields are those of a report in package hilo.
type Knowledge struct {
	Ending        Ending
	Before, After Side
	Lo, Hi        uint64 // of what is left
	Untried       uint64
	Suspects      []uint64       // in a graph, and for a flaky test
	Unproven      bool           // they rest on an end of it that no probe has borne out
	Conflict      *Contradiction // if the ending is Flaky
	Odds          *Odds          // for a flaky test
}

// Odds are as in package hilo.
type Odds struct {
	Likeliest     []Chance
	Held, None    float64
	Before, After Tally
	Missed        float64
}

// A Chance is as in package hilo.
type Chance struct {
	Value       uint64
	Probability float64
}

// A Tally is as in package hilo.
type Tally struct{ Runs, Fails int }

// A State is what a driver knows and has spent.
type State struct {
	Knowledge
	Spent exact.Num
}
