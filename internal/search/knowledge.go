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
)

// An Evidence is as in package hilo.
type Evidence int

// The kinds of evidence.
const (
	Unseen Evidence = iota
	Seen
	Declared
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
	Suspects      []uint64       // in a graph
	Unproven      bool           // they rest on an end of it that no probe has borne out
	Conflict      *Contradiction // if the ending is Flaky
}

// A State is what a driver knows and has spent.
type State struct {
	Knowledge
	Spent exact.Num
}
