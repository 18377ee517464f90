package approx

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// exactUpTo is the size up to which an unproven plan solves a range exactly.
const exactUpTo = 256

// small solves the small ranges of a large task exactly.
type small struct {
	whole   *core.Task
	exactly func(*core.Task) core.Solver

	// part is the last part that was solved, and solver is its solver.
	part   *core.Task
	solver core.Solver
}

func (s *small) solverFor(lo, end, fails uint64) core.Solver {
	if s.part == nil || lo < s.part.Lo || end > s.part.End || fails > s.part.MaxFails {
		part := s.whole.Part(lo, end)
		part.MaxFails = fails
		s.solver = s.exactly(part)
		s.part = part
	}
	return s.solver
}

func (s *small) Cost(lo, end, fails uint64) exact.Num {
	return s.solverFor(lo, end, fails).Cost(lo, end, fails)
}

func (s *small) Move(lo, end, fails uint64) uint64 {
	if end-lo == 1 || fails == 1 {
		return lo
	}
	return s.solverFor(lo, end, fails).Move(lo, end, fails)
}
