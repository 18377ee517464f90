package searches

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/measure"
)

// This file writes measured numbers and their changes.

// change says what a number was and has become.
func (s *session) change(c *evidence.Change) string {
	if c.TimedOut && c.After > c.Before {
		return "from " + s.number(c.Before, fewDigits) + " to a timeout"
	}
	if c.TimedOut {
		return "from a timeout to " + s.number(c.After, fewDigits)
	}
	digits := fewDigits
	for digits < exactDigits && (c.Exact || s.number(c.Before, digits-1) == s.number(c.After, digits-1)) {
		digits++
	}
	return fmt.Sprintf("from %s to %s, %s", s.number(c.Before, digits), s.number(c.After, digits), s.size(c))
}

// size says how large a change is, with its interval.
func (s *session) size(c *evidence.Change) string {
	if c.Exact {
		return "exactly " + s.difference(c, c.After)
	}
	return fmt.Sprintf("%s (%s to %s)", s.difference(c, c.After), s.difference(c, c.Low), s.difference(c, c.High))
}

// difference writes by how much a number exceeds the one before a change, with its sign.
func (s *session) difference(c *evidence.Change, number float64) string {
	if c.Relative {
		change := 100 * (number/c.Before - 1)
		if math.Abs(change) < 0.1 {
			return fmt.Sprintf("%+.2g%%", change)
		}
		return fmt.Sprintf("%+.1f%%", change)
	}
	sign := "+"
	if number < c.Before {
		sign = "-"
	}
	digits := fewDigits
	if c.Exact {
		digits = exactDigits - 5 // The last digits of a difference are those of binary fractions.
	}
	return sign + s.number(math.Abs(number-c.Before), digits)
}

// A number is written with so many significant digits.
const fewDigits, exactDigits = 4, 15

// unit returns the unit for measured numbers of some size, and what one of it is.
func (s *session) unit(size float64) (name string, one float64) {
	switch {
	case s.Measure == probe.Printed:
		return s.printedUnit(), 1
	case s.Measure == probe.PeakMemory:
		return " MiB", 1 << 20
	case size < 1:
		return " ms", 0.001
	}
	return " s", 1
}

// number writes a measured number with its unit.
func (s *session) number(number float64, digits int) string {
	unit, one := s.unit(number)
	number *= 1 / one
	short, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	form := byte('f')
	if size := math.Abs(short); size >= 1e15 || 0 < size && size < 1e-6 {
		form = 'g'
	}
	return strconv.FormatFloat(short, form, -1, 64) + unit
}

// digitsOfRun returns the digits for the number of one run. One that was printed keeps all of them.
func (s *session) digitsOfRun() int {
	if s.Measure == probe.Printed {
		return exactDigits
	}
	return fewDigits
}

// printedUnit returns the unit of the numbers that the probes print, after a space.
func (s *session) printedUnit() string {
	for _, o := range s.Log() {
		if o.Unit != nil && *o.Unit != "" {
			return " " + *o.Unit
		}
	}
	return ""
}

// reading says what a run has measured.
func (s *session) reading(o evidence.Observation) string {
	text := o.Exit.String()
	if o.Exit.Timeout == 0 {
		text = "gave " + s.number(*o.Number, s.digitsOfRun())
	}
	if o.Reference {
		text += " as the reference"
	}
	if s.Builds && o.Arrived() {
		text += fmt.Sprintf(" (built in %v)", rounded(o.Arrival))
	}
	return text
}

// measured names the number.
func (s *session) measured() string {
	return map[string]string{probe.WallTime: "time", probe.CPUTime: "processor time", probe.PeakMemory: "peak memory", probe.Printed: "number"}[s.Measure]
}

// prepareToMeasure has the slots take turns in one folder, unless two values can surely stay built at once.
// It says what may spoil the numbers.
func (s *session) prepareToMeasure() {
	program, _, _ := strings.Cut(strings.Join(s.command, " "), " ")
	buildsApart := strings.Contains(s.build, probe.SlotVariable) || s.placeholder != "" && strings.Contains(program, s.placeholder)
	sharesBuilds := s.Commits == nil && s.Builds && !buildsApart
	if sharesBuilds {
		s.Advise("two values stay built at once only if the build has $HILO_SLOT in it, or if {} names the program")
	}
	if s.Jobs == 1 && (sharesBuilds || s.Commits != nil && !s.UsesWorktrees()) {
		s.prober = &probe.OneFolder{Prober: s.prober}
	}
	if s.Jobs > 1 && s.Measure != probe.PeakMemory {
		s.Advise("warning: probes that run at once disturb each other's timings; without --jobs they are quieter")
	}
}

// sayShare says how much of the gap the steps explain, with advice if much is left.
func (s *session) sayShare(r evidence.Result) {
	share, margin, ok := r.Explained()
	if !ok {
		return
	}
	text := fmt.Sprintf("that explains %.0f%% of the gap between the ends", 100*share)
	if margin > 0 {
		text += fmt.Sprintf(", give or take %.0f", math.Ceil(100*margin))
	}
	advice := "--all looks for other steps"
	if s.All {
		advice = "no other step could be placed"
	}
	switch rest := math.Abs(1 - share); {
	case rest < measure.LeastShare || rest <= margin:
		const widestMargin = 0.25 // A share that is less sure than this says nothing.
		if margin > widestMargin {
			return
		}
	case share > 1:
		text += ", so other changes go the other way; " + advice
	default:
		text += fmt.Sprintf(", so about %.0f%% is left; %s", 100*rest, advice)
	}
	s.say("%s", text)
}

// endsAlike says why there is no gap between the ends.
func (s *session) endsAlike(gap *evidence.Change) phrase {
	switch {
	case s.Measure == probe.PeakMemory && gap.Before < probe.MemoryFloor:
		return "the peak memory is below $floor at both ends, where that of the process that starts a probe can hide any change"
	case gap.TimedOut:
		return "the command runs into its timeout at both ends"
	case gap.Exact:
		return "the $measured is $usual at both ends"
	}
	return "the ends do not differ in $gapPairs pairs of runs; a change of up to $widestGap could have been missed"
}

// comparesEnds reports whether a search that measures has not got past its ends.
func comparesEnds(b evidence.Boundary) bool {
	return b.Kind == evidence.Numbers && b.Stage == evidence.ComparingEnds
}

// whereStepLies says what is known of a step that has not been found.
func whereStepLies(b evidence.Boundary) phrase {
	switch {
	case comparesEnds(b):
		return "the ends have not been shown to differ"
	case b.Ending == evidence.Gradual:
		return "that is gradual"
	}
	return "the step seems to be in $left, which fresh runs have not confirmed"
}
