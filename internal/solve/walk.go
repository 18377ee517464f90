package solve

import (
	"fmt"

	"github.com/hilo/hilo/internal/exact"
)

// MaxWalk is the size of the largest range whose plan is followed to every outcome.
const MaxWalk = 1_000_000

// Stats describes a plan over all hidden values.
type Stats struct {
	Worst, Mean exact.Num
	Questions   uint64 // the most that are paid for on one path
}

func (s Stats) objective(p *Problem) exact.Num {
	if p.Average {
		return s.Mean
	}
	return s.Worst
}

// walk follows a plan for lo..end to every outcome.
func walk(m *meter, p *Problem, lo, end uint64, move func(m *meter, lo, end uint64) uint64) Stats {
	if end-lo > MaxWalk {
		fail(TooLarge("with these prices a plan is added up value by value, which is limited to %s values", Grouped(MaxWalk)))
	}
	type part struct {
		lo, end, questions uint64
		spent              exact.Num
	}
	var s Stats
	var total, weight exact.Sum
	found := func(x uint64, spent exact.Num) {
		w := p.weight(m, x)
		total.Add(w, spent)
		weight.Add(w, exact.Int(1))
	}
	for stack := []part{{lo: lo, end: end}}; len(stack) > 0; {
		m.tick()
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if p.outcomes(at.lo, at.end) == 0 {
			continue
		}
		if at.end-at.lo <= p.free() {
			s.Worst, s.Questions = exact.Max(s.Worst, at.spent), max(s.Questions, at.questions)
			found(at.lo, at.spent)
			continue
		}
		x := move(m, at.lo, at.end)
		if !p.Threshold {
			found(x, at.spent)
		}
		lower, higher := p.prices(m, x)
		stack = append(stack, part{x + 1, at.end, at.questions + 1, at.spent.Add(higher)},
			part{at.lo, x, at.questions + 1, at.spent.Add(lower)})
	}
	if w := weight.Value(); w.Sign() > 0 {
		s.Mean = total.Value().Quo(w)
	}
	return s
}

// Grouped writes n with commas between its thousands.
func Grouped(n uint64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}
