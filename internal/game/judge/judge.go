// Package judge tests a learner's solution of the classic game, and names its mistake if that is
// a classic one.
package judge

import (
	"context"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A Run is what a solution did with one n.
type Run struct {
	Output   string // on stdout
	Errors   string // the end of stderr
	Crash    string // how it ended, unless with the status 0
	TimedOut string // the limit, if it passed that
}

// A Solution runs the learner's program. Its error is for one that cannot be run at all.
type Solution func(ctx context.Context, n uint64) (Run, error)

// A Verdict is what the judge has found, in paragraphs.
type Verdict struct {
	Right bool
	Text  []string
}

// After a wrong answer the judge goes on until it has seen so many answers, and so many wrong ones.
const (
	enoughAnswers = 30
	enoughWrong   = 6
)

// Judge runs a solution on 1 to last, and reports the smallest n on which it fails.
func Judge(ctx context.Context, last uint64, solution Solution) (Verdict, error) {
	var answers []answer
	var v Verdict
	wrong, decimal := 0, ""
	for n := uint64(1); n <= last && (wrong == 0 || n <= maxCompared && (n <= enoughAnswers || wrong < enoughWrong)); n++ {
		run, err := solution(ctx, n)
		if err != nil {
			return v, err
		}
		cost, _ := hilo.Cost(n) // n is in range
		got, fault := read(run, n, cost)
		if fault != nil && wrong == 0 {
			return Verdict{Text: fault}, nil
		} else if fault != nil {
			break
		}
		if got.wrong = got.value.Cmp(exact.Num(cost)) != 0; got.wrong {
			if wrong++; wrong == 1 {
				v.Text = []string{fmt.Sprintf("Wrong answer at n = %d: expected %v, got %s.", n, cost, got.text)}
			}
		} else if got.text != cost.String() {
			decimal = fmt.Sprintf("It prints %s for %v, which a stricter judge would not accept.", got.text, cost)
		}
		if n <= maxCompared {
			answers = append(answers, got)
		}
	}
	if wrong > 0 {
		v.Text = append(v.Text, diagnose(ctx, answers)...)
		return v, ctx.Err()
	}
	if v = (Verdict{true, []string{fmt.Sprintf("Right for every n from 1 to %d.", last)}}); decimal != "" {
		v.Text = append(v.Text, decimal)
	}
	return v, nil
}

// An answer is a number that a solution has printed.
type answer struct {
	text  string
	value exact.Num
	wrong bool
}

// read returns the one number that a run has printed, or else says what went wrong.
func read(run Run, n uint64, cost hilo.Amount) (a answer, fault []string) {
	a.text = strings.TrimSpace(strings.TrimPrefix(run.Output, "\uFEFF"))
	value, isNumber := exact.Parse(a.text)
	switch a.value = value; {
	case run.TimedOut != "" && n == 1:
		fault = []string{fmt.Sprintf("Timeout at n = 1: no answer within %s.", run.TimedOut)}
	case run.TimedOut != "":
		fault = []string{fmt.Sprintf("Timeout at n = %d: no answer within %s. Every smaller n is right.", n, run.TimedOut)}
	case run.Crash != "":
		fault = []string{fmt.Sprintf("Crash at n = %d: %s.", n, run.Crash)}
	case a.text == "":
		fault = []string{fmt.Sprintf("No output at n = %d: expected %v on stdout.", n, cost)}
	case !isNumber:
		return a, []string{fmt.Sprintf("Stray output at n = %d: expected %v, got %s.", n, cost, words.Quote(a.text)),
			"Print the number alone. Prompts and debugging can go to stderr."}
	default:
		return a, nil
	}
	if lines := strings.Split(strings.TrimSpace(run.Errors), "\n"); lines[0] != "" {
		text := "Its stderr ends with:"
		for _, line := range lines[max(0, len(lines)-12):] {
			text += "\n  " + words.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
		}
		fault = append(fault, text)
	}
	return a, fault
}
