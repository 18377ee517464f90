package stats

import "github.com/hilo/hilo/internal/search/evidence"

// A Model says how a test behaves on the two sides of a boundary. It keeps no evidence of its
// own, so a search can weigh any part of its runs again.
//
// A run is an observation that has a result: it was neither skipped nor stopped.
type Model struct {
	// Steps are the ways in which a test with a boundary may behave, and Levels the ways
	// of a test without one. The priors of each list add up to 1.
	Steps, Levels []Setting

	// Likelihoods returns how likely the result of a run is under each setting.
	Likelihoods func(run evidence.Observation) Likelihoods

	// Patience is how many runs a search may take to show that there is a boundary.
	Patience int

	// isFlaky says that the runs are verdicts, which get the checks of cache.go and flakychecks.go. A measured
	// number needs none, since fresh pairs confirm it.
	isFlaky bool
}

// A Setting is one way in which a test may behave, such as a pair of rates of failure.
type Setting struct {
	Prior float64

	// Before and After are the chances, on each side of the boundary, that a result looks like
	// one from after it. They only guide the choice of probes, so a model of numbers may give
	// the chances of passing some limit. For a level they are equal.
	Before, After float64

	// Clear marks a step so large that a search must rule it out before it gives up.
	Clear bool
}

// Likelihoods are those of one result, up to a factor that all of them share.
type Likelihoods struct {
	Before, After []float64 // These go with the steps, if the run lies on that side.
	Level         []float64 // These go with the levels.
}

// likelihoodsOfLook returns those of a result that is only known to look like one from after the
// boundary, or not to.
func (m Model) likelihoodsOfLook(looksAfter bool) Likelihoods {
	likelihood := func(chance float64) float64 {
		if looksAfter {
			return chance
		}
		return 1 - chance
	}
	var l Likelihoods
	for _, s := range m.Steps {
		l.Before = append(l.Before, likelihood(s.Before))
		l.After = append(l.After, likelihood(s.After))
	}
	for _, s := range m.Levels {
		l.Level = append(l.Level, likelihood(s.Before))
	}
	return l
}
