// Package subject reads what the command searches: it turns the ranges, lists, revisions and
// price files of a setup into the problem of a search, and gives a session the things that
// its values stand for.
package subject

import (
	"slices"

	"github.com/hilo/hilo/internal/probe"
)

// Options say what a subject is opened for.
type Options struct {
	Purpose Purpose

	// The test and the build are fitted to the subject. Each is nil if there is none.
	Command, Build *probe.Command

	// Carry has the paths to carry, as they were typed.
	Carry []string
	// Outputs are the files that hilo writes to while it searches.
	Outputs []string
	// Note gets what the user should know.
	Note func(format string, args ...any)
}

// commands returns those of the two that there are.
func (o Options) commands() []*probe.Command {
	return slices.DeleteFunc([]*probe.Command{o.Command, o.Build}, func(c *probe.Command) bool { return c == nil })
}

// A Purpose says what may be done to the user's work tree.
type Purpose int

// The purposes.
const (
	ToSearch Purpose = iota // It is first put back from any earlier search.
	ToMark                  // It is taken over where it stands.
	ToLook                  // It is left alone, and another search may be using it.
)
