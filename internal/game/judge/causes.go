package judge

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
)

// This file has the causes of a failure that are plain to see, and have nothing to do with the
// recurrence.

// A recursion without a table runs out of time between these two values of n. Where depends on the
// language, on the timeout, and on how many guesses it tries.
const (
	earliestWithoutTable = 10
	latestWithoutTable   = 60
)

const infinityAdvice = "That looks like the value with which a minimum starts. It is left over wherever the loop " +
	"tries no guess, so look at the ranges of no, one and two values."

// knownCrashes has advice on the crashes whose reports match a pattern.
var knownCrashes = []struct{ report, advice string }{
	{
		`(?i)stack.?overflow|RecursionError|Maximum call stack|too much recursion|stack level too deep`,
		"The stack is full. That is an endless recursion, unless a local array is very large. " +
			"Each call must get a smaller range, and those of no value and of one must return at once.",
	},
	{
		`TypeError: (?:'float' object cannot be interpreted|list indices .* not float)`,
		"In Python 3, / gives a float even for two integers, where Python 2 rounded down. If that is the cause, write // instead.",
	},
}

// stdinAdvice is for a program whose output does not depend on n.
func (t *trial) stdinAdvice() string {
	const question = "Does it read n from stdin?"
	if t.fromFile {
		return question
	}
	return question + " If it is a getMoneyAmount function, as on LeetCode, give hilo the file itself: hilo judge FILE."
}

// unanswered gives the verdict on a run that gave no number.
func (t *trial) unanswered(a answer) {
	switch {
	case a.TimedOut != "":
		t.fail(Timeout, a)
		t.say("Timeout at n = %d: no answer within %s.", a.n, a.TimedOut)
		if a.n > 1 {
			t.Text[0] += " Every smaller n is right."
		}
		if a.Printed+len(a.Output)+len(a.Errors) >= maxKept {
			t.say("It had printed more than a megabyte for this n, and printing is slow. Take the debugging prints out.")
		}
		if a.Sudden || a.n < earliestWithoutTable {
			t.say("That looks like an endless loop, since no method gets so slow so suddenly. " +
				"Look for a loop whose variable does not move, or moves the wrong way.")
		} else if a.n <= latestWithoutTable {
			t.say("A recursion that keeps no table stops at about this n, since it solves each range over and over. " +
				"If yours is one, store the cost of each range, and look there first.")
		}
	case a.Crash != "":
		t.fail(Crash, a)
		t.say("Crash at n = %d: %s.", a.n, a.Crash)
		for _, known := range knownCrashes {
			if regexp.MustCompile(known.report).MatchString(a.Cause + a.Errors) {
				t.say("%s", known.advice)
			}
		}
	case a.text != "":
		t.notANumber(a)
		return
	case t.function:
		t.fail(NoOutput, a)
		t.say("No answer at n = %d: expected %v, but the function ended the process or returned an empty text.", a.n, a.cost)
	default:
		t.fail(NoOutput, a)
		t.say("No output at n = %d: expected %v on stdout.", a.n, a.cost)
		if a.n == 1 {
			t.say("It must print the cost. %s", t.stdinAdvice())
		}
	}
	t.addCrash(a.run)
}

func (t *trial) notANumber(a answer) {
	t.fail(NotANumber, a)
	advice := ""
	switch strings.ToLower(strings.TrimLeft(a.text, "+-")) {
	case "none", "undefined", "null", "nil", "<nil>", "()":
		advice = "That is no value at all. Some path through the function may end without a return, " +
			"or read a cell that was never filled."
	case "inf", "infinity":
		advice = infinityAdvice
	case "nan":
		advice = "That comes of arithmetic on something that is no number, such as a cell that was never " +
			"filled or is outside the table."
	}
	if advice != "" || t.function {
		t.say("Not a number at n = %d: expected %v, got %s.", a.n, a.cost, a.outcome())
		if advice != "" {
			t.say("%s", advice)
		}
		return
	}

	t.say("Stray output at n = %d: expected %v, got %s.", a.n, a.cost, a.outcome())
	if a.n == 1 && t.Last > 1 {
		if second, _ := t.run.ask(t.ctx, 2); second.Output == a.Output {
			t.say("It prints the same for n = 2. %s", t.stdinAdvice())
			return
		}
	}
	t.say("Print the number alone. Prompts and debugging can go to stderr.")
}

// addPlainCause adds a cause that shows in the numbers themselves, and reports whether there is one.
// The first of them that is wrong is a.
func (t *trial) addPlainCause(a answer) bool {
	const eulerAdvice = "Project Euler's problem 328 asks for such a sum. The judge asks for one cost, that of 1..n."
	size := exact.Max(a.value, a.value.Neg())
	switch {
	case t.addsUpCosts():
		t.say("Each answer is the sum of all the costs from 1 to n. " + eulerAdvice)
	case t.isConstant() && isEulerSum(t.ctx, a.value):
		t.say("It gives %s for every n, which is a sum of many costs. "+eulerAdvice, a.outcome())
	case size.Cmp(exact.Pow10(6)) >= 0 && size.Cmp(exact.Num(a.cost).Mul(exact.Pow10(3))) > 0 && !t.isConstant():
		if a.value.Sign() > 0 {
			t.say(infinityAdvice)
		} else {
			t.say("That looks like an overflow, as when a price is added to the largest integer, which stood for infinity.")
		}
	default:
		return false
	}
	return true
}

// isConstant reports whether there are several answers, and all are the same.
func (t *trial) isConstant() bool {
	differs := func(a answer) bool { return a.text != t.answers[0].text }
	return len(t.answers) > 1 && !slices.ContainsFunc(t.answers, differs)
}

// addsUpCosts reports whether each answer is the sum of the costs so far, and that is no chance.
func (t *trial) addsUpCosts() bool {
	var sum exact.Num
	for _, a := range t.answers {
		sum = sum.Add(exact.Num(a.cost))
		if a.value.Cmp(sum) != 0 {
			return false
		}
	}
	return t.wrong >= leastWrong
}

// isEulerSum reports whether value is one of the two sums in Project Euler's problem: that of its
// example, or that of its question.
func isEulerSum(ctx context.Context, value exact.Num) bool {
	for _, last := range []uint64{100, 200_000} {
		sum, err := hilo.Sum(ctx, hilo.Problem{Range: hilo.Range{Lo: 1, Hi: last}})
		if err == nil && value.Cmp(exact.Num(sum)) == 0 {
			return true
		}
	}
	return false
}
