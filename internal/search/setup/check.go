package setup

import (
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/search"
)

// An option is a part of a setup, by its names in the command and in the library.
type option struct{ flag, field string }

var (
	all        = option{"--all", "All"}
	declared   = option{"a declared end", "a known end"}
	measure    = option{"--measure", "Measured"}
	noEnd      = option{"a range without an upper end", "Unbounded"}
	noGood     = option{"..BAD", "Unbounded"}
	sets       = option{"a search for a set", "Subset"}
	budget     = option{"--budget", "Budget"}
	build      = option{"--build", "Build"}
	buildPrice = option{"--build-cost", "BuildPrice"}
	checkEnds  = option{"--check-ends", "CheckEnds"}
	confidence = option{"--confidence", "Confidence"}
	findPass   = option{"--find pass", "FindPass"}
	flaky      = option{"--flaky", "Flaky"}
	history    = option{"hilo git", "a History"}
	jobs       = option{"--jobs", "Jobs"}
	maxFails   = option{"--max-fails", "MaxFails"}
	maxSkips   = option{"--max-skips", "MaxSkips"}
	repeat     = option{"--repeat", "Repeat"}
	learnt     = option{"--cost time", "Timed"}
)

// fault returns an error that names options as the setup's user knows them.
func (s *Setup) fault(format string, options ...option) error {
	names := make([]any, len(options))
	for i, o := range options {
		names[i] = o.field
		if s.typed() {
			names[i] = o.flag
		}
	}
	return fmt.Errorf(format, names...)
}

// typed reports whether s comes from the command.
func (s *Setup) typed() bool { return s.Values != nil || s.Commits != nil }

// Check reports the first thing in a resolved setup that is out of range, or that cannot go
// with another.
func (s *Setup) Check() error {
	for _, check := range []func() error{s.checkNumbers, s.checkCourse, s.checkEnds, s.checkStrategy, s.checkTest} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Setup) checkNumbers() error {
	switch {
	case s.Repeat < 0 || s.MaxSkips < 0:
		return s.fault("%s and %s must not be negative", repeat, maxSkips)
	case s.Jobs < 0 || s.Jobs > MaxJobs:
		return fmt.Errorf("%w must be from 1 to %d, not %d", s.fault("%s", jobs), MaxJobs, s.Jobs)
	case s.Confidence != 0 && !(0.5 <= s.Confidence && s.Confidence < 1):
		return s.fault("%s is not a probability of at least 0.5 and below 1, such as 0.99", confidence)
	case s.Budget != nil && s.Budget.Sign() < 0:
		return s.fault("%s must be 0 or more", budget)
	}
	return nil
}

// checkCourse refuses what cannot go with a search that leads to others.
func (s *Setup) checkCourse() error {
	given := map[option]bool{
		all:        s.All,
		buildPrice: s.BuildPrice != nil,
		confidence: s.Confidence != 0,
		declared:   s.declaresAnEnd(),
		findPass:   s.FindPass,
		flaky:      s.Flaky,
		learnt:     s.Timed,
		maxFails:   s.Problem.MaxFails > 0,
		measure:    s.Measures(),
		noEnd:      s.Unbounded && s.History == nil,
		noGood:     s.StepsBack(),
		repeat:     s.Repeat > 1,
		sets:       s.Sets != nil,
	}
	clashes := []struct {
		course option
		others []option
	}{
		{sets, []option{all, buildPrice, confidence, findPass, flaky, learnt, maxFails, measure}},
		{measure, []option{declared, findPass, flaky, maxFails, noEnd, noGood, repeat}},
		{all, []option{declared, findPass, maxFails, noEnd, noGood}},
		{noGood, []option{flaky}},
	}
	for _, clash := range clashes {
		for _, other := range clash.others {
			if given[clash.course] && given[other] {
				return s.fault("%s does not go with %s", clash.course, other)
			}
		}
	}
	if s.Measures() && s.History == nil && s.Problem.End-s.Problem.Lo < 2 {
		return s.fault("%s needs two values to compare", measure)
	}
	if s.Measures() && s.History != nil && len(s.History.Good) == 0 {
		return s.fault("%s needs a good end to compare with", measure)
	}
	return nil
}

func (s *Setup) declaresAnEnd() bool { return s.Before != search.None || s.Last != search.None }

func (s *Setup) checkEnds() error {
	reversed := s.Before == s.Sought() || s.Last == s.Sought().Opposite()
	switch {
	case s.History != nil && (s.declaresAnEnd() || s.Unbounded && len(s.History.Good) > 0 || s.Step > 1):
		return s.fault("%s has its own ends, and no step", history)
	case reversed && s.FindPass:
		return errors.New("with --find pass the fails come first, so declare the ends with --fails-before and --last-passes")
	case reversed:
		return errors.New("--fails-before and --last-passes go with --find pass")
	case s.Unbounded && s.Last != search.None && s.typed(): // In the library such a range still has a cap.
		return errors.New("a range without an upper end has no last value to declare")
	case s.Unbounded && s.CheckEnds && s.History == nil:
		return s.fault("%s needs a range with an upper end", checkEnds)
	case s.Unbounded && s.Flaky:
		return s.fault("%s needs a range with an upper end", flaky)
	}
	return nil
}

func (s *Setup) checkStrategy() error {
	capped := s.Problem.MaxFails > 0
	switch {
	case s.Confidence != 0 && !s.Uncertain():
		return s.fault("%s goes with %s or %s", confidence, flaky, measure)
	case s.Flaky && s.Repeat > 1:
		return s.fault("%s chooses its own repeats; leave %s out", flaky, repeat)
	case s.Flaky && !s.Problem.Average && s.typed(): // In the library the worst case is the default.
		return s.fault("%s has no worst case; leave --objective out", flaky)
	case s.Measures() && !s.Problem.Average && s.typed():
		return s.fault("%s has no worst case; leave --objective out", measure)
	case capped && (s.Flaky || s.Repeat > 1):
		return s.fault("%s cannot be kept with %s or %s, which need several fails of one value", maxFails, flaky, repeat)
	case capped && s.FindPass:
		return s.fault("%s cannot be kept with %s; list the values so that the passes come first", maxFails, findPass)
	case capped && (s.History != nil || s.CheckEnds):
		return s.fault("%s cannot be kept with %s or %s, which may spend a fail on an end", maxFails, history, checkEnds)
	case s.Timed && s.Priced:
		return s.fault("%s learns all prices, so it takes no others", learnt)
	case s.BuildPrice != nil && !s.Builds:
		return s.fault("%s goes with %s", buildPrice, build)
	case s.Timings != nil && !s.WithDefaults().Timed:
		return s.fault("only a %s search uses Timings", learnt)
	}
	return nil
}

func (s *Setup) checkTest() error {
	switch {
	case s.InPlace && (s.Jobs > 1 || s.Commits.Clean):
		return errors.New("--jobs and --clean need temporary work trees, so they do not go with --worktree=false")
	case s.Test.Interactive && s.Jobs > 1:
		return errors.New("--interactive gives the terminal to one probe, so it takes no --jobs")
	case s.Test.Interactive && s.Measures():
		return errors.New("--interactive waits for a person, so it takes no --measure")
	case s.Test.Interactive && s.Test.Timeout > 0:
		return errors.New("--interactive waits for a person, so it takes no --timeout")
	}
	return nil
}

// CheckByHand reports what keeps a person from giving the verdicts of a resolved setup.
func (s *Setup) CheckByHand() error {
	switch {
	case s.Measures():
		return s.fault("%s takes no verdicts by hand; it needs a command", measure)
	case s.Sets != nil:
		return s.fault("%s takes no verdicts by hand; it needs a command", sets)
	}
	return nil
}

// CheckStart reports what keeps a resolved setup from beginning a search by hand. One that
// a command began may still go on by hand.
func (s *Setup) CheckStart() error {
	if err := s.CheckByHand(); err != nil {
		return err
	}
	switch {
	case s.Journal == "":
		return errors.New("--start needs --journal FILE to keep the search in")
	case s.UsesWorktrees():
		return errors.New("--start checks out in place; to spare this work tree, begin in one from git worktree add")
	case s.Test.Build != "":
		return errors.New("--start leaves the building to you, so it takes no --build")
	case s.Timed:
		return s.fault("%s needs a command, whose probes hilo can time", learnt)
	}
	return nil
}
