package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/typed"
)

// MeanPlaces is the number of decimal places to which a mean is rounded.
const MeanPlaces = 6

// None is the name of the outcome in which no value fails.
const None = "none"

// IsNone reports whether the outcome x is "none fails".
func (p *Problem) IsNone(x uint64) bool { return x > p.Range.Hi }

// Label returns the label of x just as it was typed, or else x in decimal.
func (p *Problem) Label(x uint64) string {
	switch {
	case p.IsNone(x):
		return None
	case p.Labels != nil:
		return p.Labels[x-1]
	}
	return strconv.FormatUint(x, 10)
}

// Name is Label for a line of text or a picture.
func (p *Problem) Name(x uint64) string { return Printable(p.Label(x)) }

// Printable writes the control characters of s as escapes, so that s cannot start
// a line or steer a terminal.
func Printable(s string) string {
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069 || r == 0xfffe || r == 0xffff
}

// Span names a range of outcomes.
func (p *Problem) Span(r hilo.Range) string {
	switch {
	case r.Lo == r.Hi:
		return p.Name(r.Lo)
	case p.IsNone(r.Hi):
		return p.Span(hilo.Range{Lo: r.Lo, Hi: r.Hi - 1}) + " or none"
	}
	return p.Name(r.Lo) + ".." + p.Name(r.Hi)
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

// Find returns the value that text names. With labels that is a whole label, or
// the start of just one, such as a short hash; or else a row number, unless some
// label could be taken for one.
func (p *Problem) Find(text string) (uint64, error) {
	if i := slices.Index(p.Labels, text); i >= 0 {
		return uint64(i + 1), nil
	}
	if p.Game == hilo.Threshold && strings.EqualFold(text, None) {
		return p.Range.Hi + 1, nil
	}
	x, err := typed.Whole(text, 0)
	if err == nil && !p.Range.Contains(x) {
		err = fmt.Errorf("%d is outside the range %v", x, p.Range)
	}
	if p.Labels == nil {
		return x, err
	}
	if !slices.ContainsFunc(p.Labels, func(l string) bool { _, ok := exact.Parse(l); return ok && len(l) < 20 }) {
		starts := func(l string) bool { return len(text) >= 6 && strings.HasPrefix(l, text) }
		if i := slices.IndexFunc(p.Labels, starts); i >= 0 && !slices.ContainsFunc(p.Labels[i+1:], starts) {
			return uint64(i + 1), nil
		} else if err == nil {
			return x, nil
		}
	}
	return 0, fmt.Errorf("%s is not a label in %s", typed.Quote(text), p.Span(p.Range))
}

// Words are a game's names for a question and its two answers.
type Words struct{ Ask, Asks, Lower, Higher string }

// Words returns the names that the game of p uses.
func (p *Problem) Words() Words {
	if p.Game == hilo.Threshold {
		return Words{"probe", "probes", "fail", "pass"}
	}
	return Words{"guess", "guesses", "lower", "higher"}
}

// An Answer is a possible branch of a move, with its word.
type Answer struct {
	Word string
	hilo.Branch
}

// Answers returns the possible branches of m, the lower one first.
func (p *Problem) Answers(m hilo.Move) []Answer {
	w := p.Words()
	return slices.DeleteFunc([]Answer{{w.Lower, m.Lower}, {w.Higher, m.Higher}}, func(a Answer) bool { return !a.Possible })
}

// Shown returns a cost under the objective of p as it is printed: a mean is rounded.
func (p *Problem) Shown(cost hilo.Amount) hilo.Amount {
	if p.Objective == hilo.Average {
		return cost.Round(MeanPlaces)
	}
	return cost
}

// Measure names what the objective of p measures.
func (p *Problem) Measure() string {
	if p.Objective == hilo.Average {
		return "mean cost"
	}
	return "worst cost"
}

// Claim writes a cost with what is known of it. It is a bare number only if proven.
func (p *Problem) Claim(cost hilo.Amount, c hilo.Certainty) string {
	switch c {
	case hilo.Proven:
		return p.Shown(cost).String()
	case hilo.AtMost:
		return fmt.Sprintf("at most %v (not proven optimal)", p.Shown(cost))
	case hilo.Estimated:
		return fmt.Sprintf("about %v (an estimate; not proven optimal)", p.Shown(cost))
	}
	return "unknown (not proven optimal)"
}

// Figures is a cost with what is known of it, for JSON.
type Figures struct {
	Cost      *hilo.Amount `json:"cost"` // nil if it is unknown
	Certainty string       `json:"certainty"`
}

// Figures is [Problem.Claim] for programs.
func (p *Problem) Figures(cost hilo.Amount, c hilo.Certainty) Figures {
	if c == hilo.Unknown {
		return Figures{nil, c.String()}
	}
	return Figures{new(p.Shown(cost)), c.String()}
}

// Count writes n with a noun that agrees with it.
func Count[N int | uint64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Capital returns s, which starts with an ASCII letter, as the start of a sentence.
func Capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
