package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/words"
)

// say writes one line of the running account to stderr.
func (r *runner) say(format string, args ...any) {
	fmt.Fprintln(r.stderr, words.Printable(fmt.Sprintf(format, args...)))
}

// verdicts returns the verdict before the boundary and the one after it.
func (r *runner) verdicts() (before, after hilo.Verdict) {
	if r.options.FindPass {
		return hilo.Fail, hilo.Pass
	}
	return hilo.Pass, hilo.Fail
}

// intent says what is sought, and what the plan costs.
func (r *runner) intent() string {
	_, sought := r.verdicts()
	if r.options.Unbounded {
		return fmt.Sprintf("searching from %d on for the first %v; without an upper end the cost has no bound", r.Range.Lo, sought)
	}
	intent := fmt.Sprintf("searching %s for the first %v; the plan's %s is %s", r.Span(r.Range), sought, r.Measure(), r.Claim(r.search.Cost()))
	if r.options.Repeat > 1 {
		intent += fmt.Sprintf(", times %d for the repeats", r.options.Repeat)
	}
	return intent
}

func (r *runner) announce() {
	r.say("%s", r.intent())
	if r.journal != nil && r.journal.Torn {
		r.say("the journal's last line was torn, and is dropped")
	}
	if r.resumed > 0 {
		r.say("resumed after %s from the journal; %s", words.Count(r.resumed, "probe", "probes"), r.state(r.search.Report()))
	}
}

// state says what is left and what has been spent.
func (r *runner) state(report hilo.Report) string {
	left := "nothing"
	if report.Ending != hilo.AboveRange {
		left = r.left(report)
	}
	return fmt.Sprintf("%s left; cost so far %v", left, report.Spent)
}

// left names the values that are left, of which there must be some.
func (r *runner) left(report hilo.Report) string {
	if report.After.Evidence == hilo.Unseen && r.options.Unbounded {
		return fmt.Sprintf("%d..", report.Left.Lo)
	}
	return r.Span(report.Left)
}

// tell reports one entry.
func (r *runner) tell(e journal.Entry) {
	state := r.state(r.search.Report())
	switch {
	case e.Verdict == journal.Undo:
		r.say("undone; %s", state)
	case r.dialogue != nil:
		r.say("probe %d: %s %s; %s", len(r.entries), r.Name(*e.Value), e.Verdict, state)
	default:
		took := time.Duration(e.Seconds * 1e9).Round(time.Millisecond)
		r.say("probe %d: %s %s (%v, %v); %s", len(r.entries), r.Name(*e.Value), e.Verdict, e.Exit, took, state)
	}
}

// A place is a value in JSON, with its label and how it is known.
type place struct {
	Value    *uint64 `json:"value"` // nil for what precedes the range
	Label    string  `json:"label,omitempty"`
	Evidence string  `json:"evidence,omitempty"`
}

func (r *runner) place(x uint64) *place { return &place{Value: &x, Label: label(r.Problem, x)} }

// side returns one side of the boundary for JSON and for a line of text.
func (r *runner) side(s hilo.Side, isStart bool) (*place, string) {
	p, name := r.place(s.Value), r.Name(max(s.Value, r.Range.Lo))
	switch {
	case s.Evidence == hilo.Unseen:
		return nil, "none seen"
	case s.Evidence == hilo.Declared && isStart:
		p, name = new(place), "what precedes "+name
	}
	p.Evidence = s.Evidence.String()
	return p, fmt.Sprintf("%s (%v)", name, s.Evidence)
}

type probeResult struct {
	journal.Entry
	Price   hilo.Amount `json:"price"`
	Resumed bool        `json:"resumed,omitempty"`
}

type runResult struct {
	described
	Find    string        `json:"find"`
	Ending  string        `json:"ending"`
	Message string        `json:"message,omitempty"`
	Result  *place        `json:"result"`
	Before  *place        `json:"before"`
	After   *place        `json:"after"`
	Left    []*place      `json:"left"`
	Cost    hilo.Amount   `json:"cost"`
	Plan    spec.Figures  `json:"plan"`
	Probes  []probeResult `json:"probes"`
}

// conclude reports the search, which stopped early if failure is set, and returns
// its exit.
func (r *runner) conclude(ctx context.Context, failure error) error {
	report := r.search.Report()
	result := runResult{described: describe(r.Problem), Find: r.flags.find, Ending: report.Ending.String(),
		Cost: report.Spent, Plan: r.Figures(r.search.Cost()), Probes: []probeResult{}}
	for i, p := range report.Probes {
		result.Probes = append(result.Probes, probeResult{r.entries[i], p.Price, i < r.resumed})
	}
	if report.Ending != hilo.AboveRange {
		result.Left = []*place{r.place(report.Left.Lo), r.place(report.Left.Hi)}
	}
	before, after := r.verdicts()
	var last, first string
	result.Before, last = r.side(report.Before, true)
	result.After, first = r.side(report.After, false)
	r.say("last %v: %s", before, last)
	r.say("first %v: %s", after, first)
	r.say("%s, cost %v", words.Count(len(report.Probes), "probe", "probes"), report.Spent)

	exit, line := r.verdict(report)
	if failure != nil {
		exit, line, result.Ending = exitError{exitFailed, fmt.Errorf("the search stopped: %w", failure)}, "", "stopped"
		if ctx.Err() != nil {
			exit.err, result.Ending = errors.New("interrupted"), "interrupted"
			r.say("interrupted")
		}
		if r.journal != nil {
			r.say("the same command resumes from the journal")
		}
	} else if report.Ending == hilo.Found {
		result.Result = r.place(report.After.Value)
	}
	if exit.err != nil {
		result.Message = exit.Error()
	}
	if r.flags.asJSON {
		r.printJSON(result)
	} else if line != "" {
		fmt.Fprintln(r.out, line)
	}
	if exit.status == 0 {
		return nil
	}
	return exit
}

// verdict returns the exit for a search that has ended, and its line for stdout.
func (r *runner) verdict(report hilo.Report) (exitError, string) {
	before, after := r.verdicts()
	name := r.Label // a program gets the label as it was typed
	if isTerminal(r.stdout) {
		name = r.Name
	}
	var cause string
	switch report.Ending {
	case hilo.Found:
		return exitError{}, name(report.After.Value)
	case hilo.AboveRange:
		return exitError{exitNoBoundary, fmt.Errorf("no boundary: the last value, %s, %ved", r.Name(r.Range.Hi), before)}, ""
	case hilo.BelowRange:
		flag := map[hilo.Verdict]string{hilo.Pass: "--passes-before", hilo.Fail: "--fails-before"}[before]
		return exitError{exitNoBoundary, fmt.Errorf("no boundary: the first value, %s, %ved; %s declares what precedes it", r.Name(r.Range.Lo), after, flag)}, ""
	case hilo.Skipped:
		cause = "skips leave nothing more to probe"
		if report.Untried > 0 {
			cause = fmt.Sprintf("one skip follows another, and %s between them untried (see --max-skips)", words.Count(report.Untried, "value is", "values are"))
		}
	case hilo.OverBudget:
		cause = fmt.Sprintf("the next probe could pass the budget of %v", r.options.Budget)
	case hilo.Flaky:
		runs := report.Probes[len(report.Probes)-2:]
		cause = fmt.Sprintf("%s is flaky: it gave a %v and then a %v", r.Name(runs[0].Value), runs[0].Verdict, runs[1].Verdict)
	}
	where := fmt.Sprintf("the first %v is in %s", after, r.left(report))
	if report.Before.Evidence == hilo.Unseen {
		where += ", or before the range"
	}
	if report.After.Evidence == hilo.Unseen {
		where += ", or there is none"
	}
	return exitError{exitBracket, fmt.Errorf("%s; %s", cause, where)}, name(report.Left.Lo) + ".." + name(report.Left.Hi)
}
