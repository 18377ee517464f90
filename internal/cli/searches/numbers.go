package searches

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/words"
)

// numberWords are what is said of the step in a measured number.
type numberWords struct{ *reporter }

// measured names the number.
func (r *reporter) measured() string {
	names := map[probe.Measure]string{probe.WallTime: "time", probe.CPUTime: "processor time", probe.PeakMemory: "peak memory", probe.Printed: "number"}
	return names[probe.Measure(r.setup.Measure)]
}

func (w numberWords) intent() string {
	return fmt.Sprintf("searching %s for a step in the %s%s; it stops at a probability of %s, or after about %d runs that show no gap between the ends",
		w.subject.whole(), w.measured(), w.jobsNote(), percent(w.setup.Confidence), 2*measure.EndPairs)
}

// warnOfMeasuring says what may spoil the numbers.
func (r *reporter) warnOfMeasuring() {
	if r.setup.Jobs > 1 && probe.Measure(r.setup.Measure) != probe.PeakMemory {
		r.Note("warning: probes that run at once disturb each other's timings; without --jobs they are quieter")
	}
	if probe.Measure(r.setup.Measure) == probe.PeakMemory && runtime.GOOS == "linux" {
		r.Note("Linux counts no less for a probe than hilo holds itself, which is 10 to 30 MiB")
	}
	if r.buildsInOneFolder() {
		r.Note("%s", twoBuilds)
	}
}

const twoBuilds = "two values stay built at once, so the build and the command must keep them apart by {} or $HILO_SLOT"

func (r *reporter) buildsInOneFolder() bool { return r.setup.Builds && r.setup.Commits == nil }

func (w numberWords) standing(k search.Knowledge) string {
	n := k.Numbers
	switch {
	case k.Ending == search.Alike:
		return "the ends do not differ"
	case n.Stage == search.ComparingEnds:
		return "comparing the ends"
	case n.Stage == search.Confirming:
		return "checking " + w.subject.name(k.After.Value)
	case k.Odds != nil:
		return w.whereOddsLie(k)
	}
	return w.subject.left(k) + " left"
}

// sayGap says what the ends have shown, once that is news.
func (r *reporter) sayGap(k search.Knowledge) {
	n := k.Numbers
	if n == nil || n.Stage == search.ComparingEnds || n.Gap.Size() == 0 || r.gapSaid == *n.Gap {
		return
	}
	r.gapSaid = *n.Gap
	r.say("the ends differ: %s", r.change(n.Gap))
}

func (w numberWords) summarise(k search.Knowledge) {
	w.sayPlot(k)
	n := k.Numbers
	if n.Gap != nil && n.Gap.Size() != 0 {
		w.say("between the ends: %s", w.change(n.Gap))
	}
	if k.Ending != search.Found {
		return
	}
	w.say("at %s: %s", w.subject.name(k.After.Value), w.change(n.Step))
	if n.Step.Exact {
		w.say("it and %s each gave the same number in every run", w.subject.name(k.Before.Value))
	} else {
		w.say("%s of runs beside %s confirm it, with a probability of %s",
			words.Count(n.Step.Pairs, "fresh pair", "fresh pairs"), w.subject.name(k.Before.Value), percent(n.Step.Probability))
	}
	w.sayShare("--all looks for other steps", n.Gap, n.Step)
}

// sayShare says how much of the gap some steps explain, with advice if much is left.
func (r *reporter) sayShare(advice string, gap *search.Change, steps ...*search.Change) {
	if anyTimedOut(gap, steps) {
		return
	}
	share, margin := search.Share(gap, steps...)
	text := fmt.Sprintf("that explains %.0f%% of the gap between the ends", 100*share)
	if margin > 0 {
		text += fmt.Sprintf(", give or take %.0f", math.Ceil(100*margin))
	}
	rest := math.Abs(1 - share)
	switch {
	case rest < measure.LeastShare:
	case rest > margin && share > 1:
		text += ", so other changes go the other way; " + advice
	case rest > margin:
		text += fmt.Sprintf(", so about %.0f%% is left; %s", 100*rest, advice)
	}
	r.say("%s", text)
}

// anyTimedOut reports whether some of the changes have no known size.
func anyTimedOut(gap *search.Change, steps []*search.Change) bool {
	return gap.TimedOut || slices.ContainsFunc(steps, func(step *search.Change) bool { return step.TimedOut })
}

func (w numberWords) result(k search.Knowledge) (console.ExitError, []string) {
	switch k.Ending {
	case search.Found:
		return w.subject.result(k)
	case search.Alike:
		return noBoundary("no step: %s", w.endsAlike(k.Numbers.Gap)), nil
	case search.Gradual:
		return noBoundary("no step: %s", w.gradual(k)), nil
	}
	known := w.whereStepLies(k)
	if k.Numbers.Stage != search.ComparingEnds {
		return w.narrowed(k, known), w.subject.lines(k)
	}
	return w.narrowed(k, known), nil
}

func (r *reporter) endsAlike(gap *search.Change) string {
	if gap.TimedOut {
		return "the command runs into its timeout at both ends"
	}
	text := fmt.Sprintf("the %s is %s at both ends", r.measured(), r.number(gap.Before, exactDigits))
	if !gap.Exact {
		utmost := gap.Low
		if math.Abs(gap.High-gap.Before) > math.Abs(gap.Low-gap.Before) {
			utmost = gap.High
		}
		text = fmt.Sprintf("the ends do not differ in %d pairs of runs; a change of up to %s could have been missed", gap.Pairs, r.difference(gap, utmost)[1:])
	}
	if r.buildsInOneFolder() {
		text += "; note that " + twoBuilds
	}
	return text
}

func (r *reporter) gradual(k search.Knowledge) string {
	return fmt.Sprintf("the %s changes gradually, or in several small steps; the search led to %s, whose step is only %s",
		r.measured(), r.subject.name(k.After.Value), r.size(k.Numbers.Step))
}

// whereStepLies says what is known of a step that has not been found.
func (r *reporter) whereStepLies(k search.Knowledge) string {
	if k.Numbers.Stage == search.ComparingEnds {
		return "the ends have not been shown to differ"
	}
	return fmt.Sprintf("the step seems to be in %s, which fresh runs have not confirmed", r.subject.left(k))
}
