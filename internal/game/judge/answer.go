package judge

import (
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// An answer is a run on n, beside the cost that it should give.
type answer struct {
	run
	n    uint64
	cost hilo.Amount

	text     string    // This is the output, without the space around it.
	isNumber bool      // The run ended well, and its output is one number.
	value    exact.Num // This is that number.
	right    bool
}

func read(n uint64, r run) answer {
	a := answer{run: r, n: n}
	a.cost, _ = hilo.Cost(n) // Every n that the judge can reach is in range.
	a.text = strings.TrimSpace(strings.TrimPrefix(r.Output, "\uFEFF"))
	if r.Crash == "" && r.TimedOut == "" {
		a.value, a.isNumber = exact.Parse(a.text)
	}
	a.right = a.isNumber && a.value.Cmp(exact.Num(a.cost)) == 0
	return a
}

// outcome says in a few words what came of the run.
func (a answer) outcome() string {
	const maxDigits = 40
	switch {
	case a.TimedOut != "":
		return "a timeout"
	case a.Crash != "":
		return "a crash"
	case a.isNumber && len(a.text) <= maxDigits:
		return a.text
	}
	return words.Quote(a.text)
}

// shows reports whether a is v, as far as the digits of a go.
func (a answer) shows(v exact.Num) bool {
	if v.IsInt() {
		return a.value.Cmp(v) == 0
	}
	_, decimals, _ := strings.Cut(a.text, ".")
	gap := a.value.Sub(v)
	return exact.Max(gap, gap.Neg()).Cmp(exact.Pow10(-min(len(decimals), 4))) < 0
}
