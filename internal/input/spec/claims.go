package spec

import (
	"fmt"

	"github.com/hilo/hilo"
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
