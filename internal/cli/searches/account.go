package searches

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/words"
)

// A reporter says what one session does and finds.
type reporter struct {
	*console.Console
	session *session.Session
	setup   *setup.Setup
	problem *spec.Problem
	subject subjectWords
	finding findingWords
	files   resultFiles

	account      io.Writer // The running account goes here, which is usually stderr.
	asJSON       bool
	dryRun       bool
	speaksOfCost bool          // Without prices a search speaks only of probes.
	outputShown  bool          // The user has seen all that the probes wrote.
	explained    string        // This reason for a skip was the last to be shown with its output.
	gapSaid      search.Change // This gap between the ends was the last to be reported.
}

// subjectWords are what is said for one kind of subject.
type subjectWords interface {
	// name is what a person knows x by, and label what the probe gets.
	name(x uint64) string
	label(x uint64) string

	// position says where x lies in a plot, and detail adds to it what else JSON tells of it.
	position(x uint64) float64
	detail(p *place)

	// whole names all that is searched, and left what may still be the first to change.
	whole() string
	left(k search.Knowledge) string

	// aboutPlan returns what is said of the plan, given the claim of its cost.
	aboutPlan(claim string) string

	// automaticJournal reports whether the journal is one that the user did not name.
	automaticJournal() bool

	// lines returns for stdout the boundary that was found, or else the values that are left.
	lines(k search.Knowledge) []string

	// result returns how a search for one boundary exits, and its lines for stdout.
	result(k search.Knowledge) (console.ExitError, []string)
}

// say writes one line of the account.
func (r *reporter) say(format string, args ...any) {
	fmt.Fprintln(r.account, words.Printable(fmt.Sprintf(format, args...)))
}

// verdicts returns the verdict before the boundary and the one after it.
func (r *reporter) verdicts() (before, after search.Verdict) {
	return r.setup.Sought().Opposite(), r.setup.Sought()
}

// planCost returns the cost of the plan, and what is known of it.
func (r *reporter) planCost() (hilo.Amount, hilo.Certainty) {
	f := r.session.Strategy().Forecast().Full()
	return hilo.Amount(f.Cost), hilo.Certainty(f.Certainty)
}

func (r *reporter) jobsNote() string {
	if r.setup.Jobs > 1 {
		return fmt.Sprintf("; %d probes at once", r.setup.Jobs)
	}
	return ""
}

func (r *reporter) claim(cost hilo.Amount, certainty hilo.Certainty) string {
	claim := fmt.Sprintf("the plan's %s is %s", r.problem.Measure(), r.problem.Claim(cost, certainty))
	if r.setup.Timed {
		claim += ", in seconds"
	}
	if r.setup.Repeat > 1 {
		claim += fmt.Sprintf(", times %d for the repeats", r.setup.Repeat)
	}
	if r.setup.Jobs > 1 {
		claim = "for one at a time " + claim
	}
	return claim + sampledNote(r.session.Strategy().Forecast().Full())
}

func sampledNote(f search.Forecast) string {
	if f.Sampled {
		return "; " + spec.SampledNote
	}
	return ""
}

func (r *reporter) announce() {
	r.say("%s", r.finding.intent())
	if r.setup.Measures() {
		r.warnOfMeasuring()
	}
	if commits, ok := r.subject.(*commitWords); ok && (r.setup.All || r.setup.Measures()) {
		commits.noteStart()
	}
	if r.session.Torn() {
		r.say("the journal's last line was torn, and is dropped")
	}
	if len(r.session.Observations()) == 0 {
		return
	}
	r.say("resumed after %s from the journal; %s", r.probeCount(), r.standing())
	if r.subject.automaticJournal() {
		r.say("to start afresh, remove %s", r.setup.Journal)
	}
}

func (r *reporter) probeCount() string {
	return words.Count(len(r.session.Observations()), "probe", "probes")
}

// spent returns a cost after some words that lead to it, or "" if costs are not spoken of.
func (r *reporter) spent(lead string, cost exact.Num) string {
	switch {
	case !r.speaksOfCost:
		return ""
	case r.setup.Timed:
		return fmt.Sprintf("%s %v s", lead, cost)
	}
	return fmt.Sprintf("%s %v", lead, cost)
}

// standing says what is left and what has been spent.
func (r *reporter) standing() string {
	state := r.session.State()
	return r.finding.standing(state.Knowledge) + r.spent("; cost so far", state.Spent)
}

func (r *reporter) probeLine(number int, o search.Observation) string {
	return fmt.Sprintf("probe %d: %s %s", number, r.subject.name(o.Value), r.outcome(o))
}

// Observed reports one probe. The first that has not got to its run shows why, since that may
// well be a fault in the build's line or in a patch.
func (r *reporter) Observed(o search.Observation) {
	r.say("%s; %s", r.probeLine(len(r.session.Observations()), o), r.standing())
	if r.setup.Measures() {
		r.sayGap(r.session.State().Knowledge)
	}
	if o.Unreached != "" && o.Output != "" && r.explained != o.Unreached {
		r.explained = o.Unreached
		r.quote(o.Output)
	}
}

func (r *reporter) outcome(o search.Observation) string {
	switch {
	case o.Stopped:
		return "stopped, as it no longer matters"
	case o.Unreached != "":
		return fmt.Sprintf("%v (%s)", o.Verdict, o.Unreached)
	case o.Number != nil:
		return r.reading(o)
	case o.Exit == (search.Exit{}):
		return o.Verdict.String()
	case r.setup.Builds && o.Arrived():
		return fmt.Sprintf("%v (built in %v; %v, %v)", o.Verdict, rounded(o.Arrival), o.Exit, rounded(o.Took))
	}
	return fmt.Sprintf("%v (%v, %v)", o.Verdict, o.Exit, rounded(o.Took))
}

func rounded(d time.Duration) time.Duration { return d.Round(time.Millisecond) }

// quote shows what a process wrote.
func (r *reporter) quote(output string) {
	for line := range strings.SplitSeq(output, "\n") {
		r.say("| %s", strings.ReplaceAll(line, "\t", "    "))
	}
}

// Undone reports an undo.
func (r *reporter) Undone(any bool) {
	if any {
		r.say("undone; %s", r.standing())
	} else {
		r.say("there is nothing to undo")
	}
}
