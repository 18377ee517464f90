package spec

import (
	"cmp"
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/formula"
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
	for _, text := range []string{p.Spec.Cost, p.Spec.PassCost, p.Spec.FailCost} {
		if f, err := formula.Parse(text); err == nil && f.Timed {
			name = cmp.Or(name, "s")
		}
	}
	if name != "" {
		p.Unit = "\u00a0" + words.Printable(name)
	}
}

// Money writes an amount for a sentence.
func (p *Problem) Money(a hilo.Amount) string { return a.String() + p.Unit }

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
		return p.Money(p.Shown(cost))
	case hilo.AtMost:
		return fmt.Sprintf("at most %s (not proven optimal)", p.Money(p.Shown(cost)))
	case hilo.Estimated:
		return fmt.Sprintf("about %s (an estimate; not proven optimal)", p.Money(p.Shown(cost)))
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
