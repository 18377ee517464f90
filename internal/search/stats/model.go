package stats

import "github.com/hilo/hilo/internal/search/evidence"

// A Model says how a test behaves on the two sides of a boundary. It keeps no evidence of its
// own, so a search can weigh any part of its runs again.
//
// A run is an observation that has a result: it was neither skipped nor stopped.
type Model interface {
	// Steps returns the ways in which a test with a boundary may behave, and Levels the ways
	// of a test without one. Each list is always the same, and its priors add up to 1.
	Steps() []Setting
	Levels() []Setting

	// Likelihoods returns how likely the result of a run is under each setting.
	Likelihoods(run evidence.Observation) Likelihoods

	// Describe puts in odds what was seen on the two sides of the likeliest boundary.
	Describe(odds *evidence.Odds, sides Sides)

	// Mismatch returns the ending of a search whose runs cannot have come from the model, or
	// else [evidence.Running].
	Mismatch(runs []evidence.Observation) evidence.Ending

	// Checks returns the values that need another run before the claim is made, the most
	// useful first. Running them must in the end satisfy the model, or show a mismatch.
	Checks(claim Claim) []uint64

	// LastChecks returns the values that need another run before a search gives up. It is told
	// the last few values that can be tested.
	LastChecks(runs []evidence.Observation, lastFew []uint64) []uint64

	// NoBoundary returns the ending of a search that gives up, and by how much its two ends
	// might yet differ. first and last are the runs that lie before and after every boundary.
	// It may return the ending of a mismatch instead.
	NoBoundary(runs, first, last []evidence.Observation) (ending evidence.Ending, missed float64)

	// Patience returns how many runs a search may take to show that there is a boundary.
	Patience() int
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

// LikelihoodsOfLook returns those of a result that is only known to look like one from after the
// boundary, or not to.
func LikelihoodsOfLook(steps, levels []Setting, looksAfter bool) Likelihoods {
	likelihood := func(chance float64) float64 {
		if looksAfter {
			return chance
		}
		return 1 - chance
	}
	var l Likelihoods
	for _, s := range steps {
		l.Before = append(l.Before, likelihood(s.Before))
		l.After = append(l.After, likelihood(s.After))
	}
	for _, s := range levels {
		l.Level = append(l.Level, likelihood(s.Before))
	}
	return l
}

// Sides are the runs of a search, parted by a boundary.
type Sides struct {
	Runs    []evidence.Observation
	IsAfter []bool // IsAfter[i] says whether Runs[i] lies after the boundary.
}

// A Claim is a boundary that has reached the confidence, and is about to be named.
type Claim struct {
	Sides
	Value uint64 // Value is the first after the boundary.

	// Parents lie just before Value, and Grandparents just before those.
	Parents, Grandparents []uint64
}
