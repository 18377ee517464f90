package spec

import (
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

// Terms are a game's names for a question and its two answers.
type Terms struct{ Ask, Asks, Lower, Higher string }

// Terms returns the names that the game of p uses.
func (p *Problem) Terms() Terms {
	if p.Game == hilo.Threshold {
		return Terms{"probe", "probes", "fail", "pass"}
	}
	return Terms{"guess", "guesses", "lower", "higher"}
}

// An Answer is a possible branch of a move, with its word.
type Answer struct {
	Word string
	hilo.Branch
}

// Answers returns the possible branches of m, the lower one first.
func (p *Problem) Answers(m hilo.Move) []Answer {
	w := p.Terms()
	both := []Answer{{w.Lower, m.Lower}, {w.Higher, m.Higher}}
	return slices.DeleteFunc(both, func(a Answer) bool { return !a.Possible })
}

// Outcome says in a few words that x is the hidden value.
func (p *Problem) Outcome(x uint64) string {
	switch {
	case p.Game == hilo.Guess:
		return "it is " + p.Name(x)
	case p.IsNone(x):
		return "none fails"
	}
	return p.Name(x) + " fails first"
}

// Whole names the range, with any cap on fails.
func (p *Problem) Whole() string {
	if p.MaxFails == 0 {
		return p.Span(p.Range)
	}
	return fmt.Sprintf("%s with at most %s", p.Span(p.Range), words.Count(p.MaxFails, "fail", "fails"))
}
