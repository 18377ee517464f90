package core

import (
	"github.com/hilo/hilo/internal/number/exact"
)

// SmallUpTo is the size up to which an unproven plan solves a range exactly.
const SmallUpTo = 256

// A Small solves the small ranges of a large problem. Its methods take the fails that are left,
// or 0 without a cap.
type Small struct {
	whole *Problem
	solve func(*Meter, *Problem) Solver

	// part is the last part that was solved, and solver is its solver.
	part   *Problem
	solver Solver

	// Moves are kept since a whole plan is often followed twice: to write it, and to add it up.
	moves map[[3]uint64]uint64
}

// NewSmall returns a Small that hands parts of p to solve.
func NewSmall(p *Problem, solve func(*Meter, *Problem) Solver) *Small {
	return &Small{whole: p, solve: solve, moves: map[[3]uint64]uint64{}}
}

func (s *Small) solverFor(m *Meter, lo, end, fails uint64) Solver {
	if s.part == nil || lo < s.part.Lo || end > s.part.End || fails > s.part.MaxFails {
		part := s.whole.Part(lo, end)
		part.MaxFails = fails
		s.solver = s.solve(m, part)
		s.part = part
	}
	if fails > 0 {
		return s.solver.(Capped).WithFails(fails)
	}
	return s.solver
}

// Cost returns the least cost of lo..end.
func (s *Small) Cost(m *Meter, lo, end, fails uint64) exact.Num {
	return s.solverFor(m, lo, end, fails).Cost(m, lo, end)
}

// Move returns the best first question of lo..end.
func (s *Small) Move(m *Meter, lo, end, fails uint64) uint64 {
	if end-lo == 1 {
		return lo
	}
	key := [3]uint64{lo, end, fails}
	x, known := s.moves[key]
	if !known {
		x = s.solverFor(m, lo, end, fails).Move(m, lo, end)
		if len(s.moves) > MaxWalk {
			clear(s.moves)
		}
		s.moves[key] = x
	}
	return x
}
