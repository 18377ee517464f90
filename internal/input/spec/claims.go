package spec

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// MeanPlaces is the number of decimal places to which a mean is rounded.
const MeanPlaces = 6

// Shown returns a cost under the objective of p as it is printed: a mean is rounded.
func (p *Problem) Shown(cost hilo.Amount) hilo.Amount {
	if p.Objective == hilo.Average {
		return cost.Round(MeanPlaces)
	}
	return cost
}

// ShowUnit has amounts written with the unit that the prices were given in, if any. The command
// prints bare numbers.
func (p *Problem) ShowUnit() {
	name := cmp.Or(p.Spec.File, new(Table)).UnitName
	if p.Timed {
		name = "s"
	}
	if name != "" {
		p.Unit = "\u00a0" + words.Printable(name)
	}
}

// Number writes an amount exactly, and as a duration if p is Timed. If p is Brief, a long number
// that is mostly zeros, as an estimate is, gets an exponent in their place: 5.305e37.
func (p *Problem) Number(a hilo.Amount) string {
	if p.Timed {
		return exact.Num(a).Duration()
	}
	const fewestZeros = 7
	text := a.String()
	digits := strings.TrimRight(text, "0")
	zeros := len(text) - len(digits)
	if !p.Brief || a.Sign() <= 0 || zeros < max(fewestZeros, len(digits)) {
		return text
	}
	mantissa := strings.TrimSuffix(digits[:1]+"."+digits[1:], ".")
	return fmt.Sprintf("%se%d", mantissa, len(text)-1)
}

// Money writes an amount for a sentence.
func (p *Problem) Money(a hilo.Amount) string {
	if p.Timed {
		return p.Number(a)
	}
	return p.Number(a) + p.Unit
}

// Hedged is [Problem.Money] for a cost, after "at most" or "about" if that is all that is known.
func (p *Problem) Hedged(cost hilo.Amount, c hilo.Certainty) string {
	switch c {
	case hilo.Proven:
		return p.Money(cost)
	case hilo.AtMost:
		return "at most " + p.Money(cost)
	case hilo.Estimated:
		return "about " + p.Money(cost)
	}
	return "unknown"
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
	text := p.Hedged(p.Shown(cost), c)
	switch c {
	case hilo.Proven:
		return text
	case hilo.Estimated:
		return text + " (an estimate; not proven optimal)"
	}
	return text + " (not proven optimal)"
}

// SampledNote is said of a plan that was made without reading all prices and weights.
const SampledNote = "the plan is made from a sample of the values, and may miss cheap or likely ones"

// Figures is a cost with what is known of it, for JSON.
type Figures struct {
	Cost      *hilo.Amount `json:"cost"` // It is nil if it is unknown.
	Certainty string       `json:"certainty"`
}

// Figures is [Problem.Claim] for programs.
func (p *Problem) Figures(cost hilo.Amount, c hilo.Certainty) Figures {
	if c == hilo.Unknown {
		return Figures{nil, c.String()}
	}
	return Figures{new(p.Shown(cost)), c.String()}
}
