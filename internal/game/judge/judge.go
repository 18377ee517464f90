// Package judge tests a learner's solution of the classic game, shows why an answer is wrong, and
// names the mistake if the answers single one out.
//
// That takes three wrong answers, which all agree with the mistake, and no other explanation that
// fits. Many mistakes give answers as regular as n - 1. The verdict then says what was seen, and
// lists the mistakes or pairs that fit, without advice.
package judge

import (
	"cmp"
	"context"
	"fmt"
)

// After a wrong answer the judge goes on until it has seen enough answers and enough wrong ones.
// It compares no more than maxCompared with those of the mistakes, whose recurrences are cubic.
const (
	enoughAnswers = 30
	enoughWrong   = 6
	maxCompared   = 200
)

// A trial is the judging of one solution on 1 to last.
type trial struct {
	Solution
	last uint64

	answers []answer // These are for 1, 2 and so on, up to maxCompared. All are numbers.
	failure *answer  // This is the first that is not right.
	decimal *answer  // This one is right, but is not written as a whole number.
}

// Judge runs a solution on 1 to last, and reports the smallest n on which it fails. If progress is
// not nil, it gets the share that is done.
func Judge(ctx context.Context, last uint64, s Solution, progress func(float64)) (Verdict, error) {
	t := &trial{Solution: s, last: last}
	if err := t.collect(ctx, progress); err != nil {
		return Verdict{}, err
	}
	if t.failure == nil {
		return t.confirm(ctx)
	}
	return t.examine(ctx, *t.failure)
}

// collect asks for 1, 2 and so on, until it has seen all that the verdict needs.
func (t *trial) collect(ctx context.Context, progress func(float64)) error {
	wrong := 0
	for n := uint64(1); n <= t.last; {
		batch := make([]uint64, min(t.last-n+1, MaxAtOnce))
		for i := range batch {
			batch[i] = n + uint64(i)
		}
		for run, err := range t.Runs(ctx, batch) {
			if err != nil {
				return err
			}
			a := read(n, run)
			t.record(a)
			if !a.right {
				wrong++
			}
			enough := n >= maxCompared || n >= enoughAnswers && wrong >= enoughWrong
			if !a.isNumber || wrong > 0 && enough {
				return nil
			}
			if progress != nil {
				progress(float64(n) / float64(t.last))
			}
			n++
		}
	}
	return nil
}

func (t *trial) record(a answer) {
	if a.isNumber && a.n <= maxCompared {
		t.answers = append(t.answers, a)
	}
	if !a.right && t.failure == nil {
		t.failure = &a
	}
	if a.right && a.text != a.cost.String() {
		t.decimal = &a
	}
}

// confirm gives the verdict on a solution whose answers were all right. A function may owe them to
// the order of the calls, so a new process gets the largest n first, and then smaller ones.
func (t *trial) confirm(ctx context.Context) (Verdict, error) {
	if t.Function {
		again := []uint64{t.last, min(t.last, 10), 1}
		i := 0
		for run, err := range t.Runs(ctx, again) {
			if err != nil {
				return Verdict{}, err
			}
			a := read(again[i], run)
			switch {
			case a.TimedOut != "" && i == 0:
				return t.unanswered(ctx, a)
			case !a.right && i == 0:
				return leak(a, "by itself", a.cost.String(), afterSmaller), nil
			case !a.right:
				return leak(a, fmt.Sprintf("after n = %d", t.last), a.cost.String(), "in rising order"), nil
			}
			i++
		}
	}

	v := Verdict{Result: Right}
	v.say("Right for every n from 1 to %d.", t.last)
	if t.decimal != nil {
		v.say("It %s %s for %v, which a stricter judge would not accept.", t.verb(), t.decimal.text, t.decimal.cost)
	}
	return v, nil
}

// examine gives the verdict on a solution that has failed. Undefined behaviour and state that leaks
// are ruled out first, since either can look like any mistake in the recurrence.
func (t *trial) examine(ctx context.Context, a answer) (Verdict, error) {
	if a.TimedOut != "" {
		return t.unanswered(ctx, a)
	}
	if t.Check != nil {
		run, err := t.Check(ctx, a.n)
		if err != nil {
			return Verdict{}, err
		}
		if run.Crash != "" {
			run.Crash = cmp.Or(a.Crash, "it does something that its language leaves undefined")
			return t.unanswered(ctx, read(a.n, run))
		}
	}
	alone, differs, err := t.repeatAlone(ctx, a)
	if err != nil {
		return Verdict{}, err
	}
	if differs {
		return leak(a, afterSmaller, alone.outcome(), "by itself"), nil
	}
	if !a.isNumber {
		return t.unanswered(ctx, a)
	}
	return t.wrong(ctx, a)
}

// repeatAlone asks a function for one answer again, in a new process, and reports whether that
// makes a difference.
func (t *trial) repeatAlone(ctx context.Context, a answer) (alone answer, differs bool, err error) {
	if !t.Function || a.n == 1 {
		return a, false, nil
	}
	run, err := t.Alone(ctx, a.n)
	alone = read(a.n, run)
	return alone, alone.outcome() != a.outcome(), err
}

// wrong gives the verdict on a wrong number.
func (t *trial) wrong(ctx context.Context, a answer) (Verdict, error) {
	v := failedAt(WrongAnswer, a)
	v.say("Wrong answer at n = %d: expected %v, got %s.", a.n, a.cost, a.outcome())
	if err := v.addEvidence(ctx, a); err != nil {
		return v, err
	}

	// The first wrong answer may be the solution's own, and yet the later ones be spoilt.
	latest := t.answers[len(t.answers)-1]
	if latest.n > a.n {
		alone, differs, err := t.repeatAlone(ctx, latest)
		if err != nil {
			return v, err
		}
		if differs {
			v.Text = append(v.Text, leak(latest, afterSmaller, alone.outcome(), "by itself").Text...)
			return v, nil
		}
	}
	t.diagnose(ctx, &v, a)
	return v, ctx.Err()
}

const afterSmaller = "after the smaller n"

// leak gives the verdict on an answer that was given in one circumstance, when the same n has
// another outcome in another.
func leak(a answer, when, other, otherWhen string) Verdict {
	v := failedAt(StateLeak, a)
	v.say("State leaks between calls: n = %d gives %s %s, but %s %s.", a.n, a.outcome(), when, other, otherWhen)
	v.say("One process makes all the calls, as on LeetCode, and the answer should be %v each time. "+
		"Look for a global or static variable, or a default argument, that one call leaves to the next, "+
		"and for memory that is read before it is set.", a.cost)
	v.addCrash(a.Run)
	return v
}

// verb says how the solution gives its answers.
func (t *trial) verb() string {
	if t.Function {
		return "returns"
	}
	return "prints"
}
