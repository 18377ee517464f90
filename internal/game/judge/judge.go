// Package judge tests a learner's solution of the classic game, shows why an answer is wrong, and
// names the mistake if the answers single one out.
//
// That takes three wrong answers, which all agree with the mistake, and no other explanation that
// fits. Many mistakes give answers as regular as n - 1. The verdict then says what was seen, and
// lists the mistakes or pairs that fit, without advice.
//
// A function here that returns no error fails by [core.Fail], so it must be called within [core.Catch].
package judge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/solve/core"
)

// After a wrong answer the judge goes on until it has seen enough answers and enough wrong ones.
// Past cheapUpTo a cubic solution is slow, so there it takes only enoughWrong answers from the first
// wrong one on. It compares no more than maxCompared with those of the mistakes, whose recurrences are cubic.
const (
	enoughAnswers = 30
	enoughWrong   = 6
	cheapUpTo     = 120
	maxCompared   = 200
)

// A Judge runs a solution on 1 to Last, and reports the smallest n on which it fails.
type Judge struct {
	Last     uint64
	Timeout  time.Duration      // It is for each n.
	Progress func(done float64) // It may be nil.
}

// Command judges a command, which it starts afresh for each n, with n on its stdin.
func (j Judge) Command(ctx context.Context, args []string) (Verdict, error) {
	p := program{Command: probe.Command{Args: args, Timeout: j.Timeout}}
	return j.judge(ctx, solution{run: p.onePerN})
}

// A solution is something that can be judged.
type solution struct {
	run runner

	// fromFile says that hilo has built the solution from its source.
	fromFile bool

	// function says that the answers are returned by a function. One process then gives many
	// answers, and at least the first enoughAnswers of a call of run, so each may depend on those before it.
	function bool

	// buildChecked, if set, builds the solution again with checks for undefined behaviour.
	buildChecked func() (runner, error)
}

// A trial is the judging of one solution.
type trial struct {
	Judge
	solution
	Verdict
	ctx context.Context

	answers []answer // These are for 1, 2 and so on, up to maxCompared. All are numbers.
	wrong   int      // So many of those are wrong.
	failure *answer  // This is the first that is not right.
	decimal *answer  // This one is right, but is not written as a whole number.
}

func (j Judge) judge(ctx context.Context, s solution) (Verdict, error) {
	t := &trial{Judge: j, solution: s, ctx: ctx}
	err := core.Catch(func() {
		t.collect()
		if t.failure == nil {
			t.confirm()
		} else {
			t.examine(*t.failure)
		}
	})
	return t.Verdict, cmp.Or(err, ctx.Err())
}

// collect asks for 1, 2 and so on, until it has seen all that the verdict needs.
func (t *trial) collect() {
	var n uint64
	for goOn := true; goOn && n < t.Last; {
		core.Check(t.run(t.ctx, between(n+1, min(t.Last, n+maxAtOnce)), func(r run) bool {
			n++
			goOn = t.record(read(n, r))
			return goOn
		}))
	}
}

// between returns the values from lo to hi, or as many as a runner may get, evenly spread.
func between(lo, hi uint64) []uint64 {
	return explain.Spread(hilo.Range{Lo: lo, Hi: hi}, min(hi-lo+1, maxAtOnce))
}

// record takes in an answer, and reports whether the verdict needs more.
func (t *trial) record(a answer) bool {
	if a.isNumber && a.n <= maxCompared {
		t.answers = append(t.answers, a)
		if !a.right {
			t.wrong++
		}
	}
	if !a.right {
		t.failure = cmp.Or(t.failure, &a)
	} else if a.text != a.cost.String() {
		t.decimal = &a
	}
	if t.Progress != nil {
		done := float64(a.n) / float64(t.Last)
		if t.function {
			done = math.Pow(done, 4) // Most are cubic, so this is the share of the time.
		}
		t.Progress(done)
	}
	if t.failure == nil {
		return true
	}
	last := min(max(cheapUpTo, t.failure.n+enoughWrong-1), maxCompared)
	return a.isNumber && a.n < last && (a.n < enoughAnswers || t.wrong < enoughWrong)
}

// confirm gives the verdict on a solution whose answers were all right. A function may owe them to
// the order of the calls, so a new process gets the largest n first, and then smaller ones.
// It may also owe them to luck, if it reads outside an array.
func (t *trial) confirm() {
	checked := t.runChecked(append(between(1, min(t.Last, enoughAnswers)), t.Last)...)
	if checked.Place != "" && checked.n > enoughAnswers {
		checked = t.runChecked(between(1, t.Last)...) // A smaller n may fail too.
	}
	if checked.Place != "" {
		t.unanswered(checked)
		return
	}
	if t.function {
		a, count := t.run.ask(t.ctx, t.Last, min(t.Last, 10), 1)
		if count == 1 && a.TimedOut != "" {
			t.unanswered(a)
			return
		}
		if !a.right {
			when, otherWhen := "by itself", afterSmaller
			if count > 1 {
				when, otherWhen = fmt.Sprintf("after n = %d", t.Last), "in rising order"
			}
			t.fail(StateLeak, a)
			t.addLeak(a, when, a.cost.String(), otherWhen)
			return
		}
	}

	t.Result = Right
	t.say("Right for every n from 1 to %d.", t.Last)
	if t.buildChecked != nil && !checked.right {
		t.say("But a build with AddressSanitizer, which LeetCode uses, could not confirm that here, so it may still read outside an array.")
	}
	if t.decimal != nil {
		t.say("It gives %s for %v, which a stricter judge would not accept.", t.decimal.text, t.decimal.cost)
	}
}

// examine gives the verdict on a solution that has failed. Undefined behaviour and state that leaks
// are ruled out first, since either can look like any mistake in the recurrence.
func (t *trial) examine(a answer) {
	if a.TimedOut != "" {
		t.unanswered(a)
		return
	}
	switch checked := t.runChecked(a.n); {
	case checked.Place != "":
		checked.Crash = cmp.Or(a.Crash, checked.Crash)
		t.unanswered(checked)
	case t.leaks(a):
		t.fail(StateLeak, a)
	case !a.isNumber:
		t.unanswered(a)
	default:
		t.fail(WrongAnswer, a)
		t.say("Wrong answer at n = %d: expected %v, got %s.", a.n, a.cost, a.outcome())
		t.addEvidence(a)
		// The first wrong answer may be the solution's own, and yet the later ones be spoilt.
		if latest := t.answers[len(t.answers)-1]; latest.n <= a.n || !t.leaks(latest) {
			t.diagnose(a)
		}
	}
}

// runChecked runs some values under checks for undefined behaviour. The answer has a Place if they find fault with
// one of the user's lines. Not every toolchain can make or run such a build, and that is no fault of the
// solution.
func (t *trial) runChecked(ns ...uint64) (a answer) {
	if t.buildChecked != nil {
		_ = core.Catch(func() {
			a, _ = core.Must(t.buildChecked()).ask(t.ctx, ns...)
			a.Crash = "it does something that its language leaves undefined"
		})
	}
	return a
}

// leaks asks a function for one answer again, in a new process. If that makes a difference, it says
// so and returns true.
func (t *trial) leaks(a answer) bool {
	if !t.function || a.n == 1 {
		return false
	}
	alone, _ := t.run.ask(t.ctx, a.n)
	if alone.outcome() == a.outcome() {
		return false
	}
	t.addLeak(a, afterSmaller, alone.outcome(), "by itself")
	return true
}

const afterSmaller = "after the smaller n"

// addLeak describes an answer that was given in one circumstance, when the same n has another outcome in
// another.
func (v *Verdict) addLeak(a answer, when, other, otherWhen string) {
	v.say("State leaks between calls: n = %d gives %s %s, but %s %s.", a.n, a.outcome(), when, other, otherWhen)
	v.say("One process makes many calls, as on LeetCode, and the answer should be %v each time. "+
		"Look for a global or static variable, or a default argument, that one call leaves to the next, "+
		"and for memory that is read before it is set.", a.cost)
	v.addCrash(a.run)
}
