package judge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/number/exact"
)

// An attempt is a solution as a learner might write it. It shares no code with package explain.
type attempt struct {
	base  func(lo, hi int) (float64, bool)
	loop  func(lo, hi int, best map[[2]int]int) (from, to int)
	total func(lo, x, hi int, below, above float64) float64
	first func(n int) (lo, hi int)
	keep  int // 1 if the lower side holds the guess
	print string
	start func(n int) float64 // This stands for infinity.
	skip  func(x, hi int) bool
}

func (p attempt) answer(n uint64) run {
	costs, best := map[[2]int]float64{}, map[[2]int]int{}
	lo, hi := 1, int(n)
	if p.first != nil {
		lo, hi = p.first(hi)
	}
	for size := 1; size <= hi-lo+1; size++ {
		for i, j := lo, lo+size-1; j <= hi; i, j = i+1, j+1 {
			key, from, to := [2]int{i, j}, i, j
			if best[key] = i; p.base != nil {
				if cost, done := p.base(i, j); done {
					costs[key] = cost
					continue
				}
			}
			if size == 1 {
				continue
			} else if p.loop != nil {
				from, to = p.loop(i, j, best)
			}
			costs[key] = math.Inf(1)
			if p.start != nil {
				costs[key] = p.start(int(n))
			}
			for x := from; x <= to; x++ {
				if p.skip != nil && p.skip(x, j) {
					continue
				}
				below, above := costs[[2]int{i, x - 1 + p.keep}], costs[[2]int{x + 1, j}]
				total := float64(x) + max(below, above)
				if p.total != nil {
					total = p.total(i, x, j, below, above)
				}
				if total < costs[key] {
					costs[key], best[key] = total, x
				}
			}
		}
	}
	return run{Output: fmt.Sprintf(cmp.Or(p.print, "%v\n"), costs[[2]int{lo, hi}])}
}

// command returns a solution whose runs know nothing of each other.
func command(answer func(n uint64) run) solution {
	s := function(func() func(uint64) run { return answer })
	s.function = false
	return s
}

// function returns a solution that calls start for each new process.
func function(start func() func(n uint64) run) solution {
	runs := func(_ context.Context, ns []uint64, yield func(run) bool) error {
		answer := start()
		for _, n := range ns {
			if !yield(answer(n)) {
				break
			}
		}
		return nil
	}
	return solution{run: runs, function: true}
}

func printing(value func(n uint64) any) solution {
	return command(func(n uint64) run { return run{Output: fmt.Sprint(value(n))} })
}

func cost(n uint64) int64 {
	amount, _ := hilo.Cost(n)
	whole, _ := amount.Int64()
	return whole
}

func judged(t *testing.T, last uint64, s solution) Verdict {
	t.Helper()
	v, err := Judge{Last: last}.judge(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// expect checks the text of a verdict against a pattern, in which a dot also matches a line end.
func expect(t *testing.T, v Verdict, pattern string) {
	t.Helper()
	text := strings.Join(v.Text, "\n")
	if !regexp.MustCompile(`(?s)` + pattern).MatchString(text) {
		t.Errorf("want %s, got:\n%s", pattern, text)
	}
}

func TestClassicMistakesAreNamed(t *testing.T) {
	payLast := func(lo, hi int) (float64, bool) { return float64(lo), lo == hi }
	middle := func(lo, hi int, _ map[[2]int]int) (int, int) { return (lo + hi) / 2, (lo + hi) / 2 }
	mean := func(lo, x, hi int, a, b float64) float64 {
		return (float64(x-lo)*(float64(x)+a) + float64(hi-x)*(float64(x)+b)) / float64(hi-lo+1)
	}
	for _, c := range []struct {
		attempt
		says string
	}{
		{attempt{base: payLast}, `n = 1: expected 0, got 1\..*mistake: paying for the last candidate`},
		{attempt{loop: middle}, `n = 4: expected 4, got 5\..*mistake: halving.*takes the guess 2.*takes the guess 1`},
		{attempt{loop: middle, base: payLast}, `single out no one mistake.*- Paying for the last candidate, and halving: it pays`},
		{attempt{total: func(_, _, _ int, a, b float64) float64 { return 1 + max(a, b) }}, `mistake: counting guesses`},
		{attempt{total: mean}, `n = 2: expected 1, got 0.5\..*mistake: the mean for the worst case`},
		{attempt{total: mean, print: "%.2f"}, `mistake: the mean for the worst case`},
		{attempt{total: func(_, x, _ int, a, b float64) float64 { return float64(x) + (a+b)/2 }}, `mistake: the mean for the worst case`},
		{attempt{total: func(lo, x, hi int, a, b float64) float64 {
			return float64(x) + (float64(x-lo)*a+float64(hi-x)*b)/float64(hi-lo+1)
		}}, `n = 4: expected 4, got 3.25\..*mistake: the mean for the worst case`},
		{attempt{first: func(n int) (int, int) { return 1, n - 1 }}, `n = 2: expected 1, got 0\..*mistake: an off-by-one range`},
		{attempt{first: func(n int) (int, int) { return 1, n + 1 }}, `mistake: an off-by-one range.*solves 1\.\.2 instead`},
		{attempt{first: func(n int) (int, int) { return 0, n - 1 }}, `mistake: an off-by-one range.*leaves out 2`},
		{attempt{keep: 1, loop: func(lo, hi int, _ map[[2]int]int) (int, int) { return lo, hi - 1 }}, `mistake: an off-by-one range.*keeps the guess`},
		{attempt{base: func(lo, hi int) (float64, bool) { return 0, hi-lo <= 1 }}, `mistake: an off-by-one range`},
		{attempt{loop: func(lo, hi int, best map[[2]int]int) (int, int) { return best[[2]int{lo, hi - 1}], hi }}, `mistake: assuming that the best guess rises`},
		{attempt{loop: func(lo, hi int, best map[[2]int]int) (int, int) {
			return best[[2]int{lo, hi - 1}], best[[2]int{lo + 1, hi}]
		}},
			`mistake: assuming that the best guess rises`},
		{attempt{total: func(_, x, _ int, a, b float64) float64 { return float64(2*x) + max(a, b) }}, `match none of the classic mistakes\.$`},
		{attempt{loop: threeBelow}, `n = 20: expected 49, got 51\..*mistake: always guessing n-3`},
		{attempt{start: func(int) float64 { return 100 }}, `got 100\..*mistake: too small an infinity.*starts at 100,`},
	} {
		expect(t, judged(t, 60, command(c.answer)), c.says)
	}
}

func threeBelow(lo, hi int, _ map[[2]int]int) (int, int) {
	if hi-lo < 3 {
		return hi - 1, hi - 1
	}
	return hi - 3, hi - 3
}

func notBelowAFullTree(x, hi int) bool {
	return !slices.Contains([]int{1, 3, 7, 15, 31, 63, 127}, hi-x)
}

func TestAMistakeThatShowsLateIsNamed(t *testing.T) {
	v := judged(t, 200, command(attempt{skip: notBelowAFullTree}.answer))
	expect(t, v, `n = 124: expected 555, got 557\..*guess 101: .*mistake: trying only n-1, n-3, n-7`)
}

func TestAnswersThatManyMistakesGiveGetNoAdvice(t *testing.T) {
	for id, p := range map[string]attempt{
		"side":    {total: func(_, x, _ int, _, b float64) float64 { return float64(x) + b }},
		"bracket": {total: func(_, x, _ int, a, b float64) float64 { return max(float64(x)+a, b) }},
		"min":     {total: func(_, x, _ int, a, b float64) float64 { return float64(x) + min(a, b) }},
		"sum":     {total: func(_, x, _ int, a, b float64) float64 { return float64(x) + a + b }},
		"zero":    {start: func(int) float64 { return 0 }},
	} {
		v := judged(t, 60, function(func() func(uint64) run { return p.answer }))
		expect(t, v, `Many different mistakes give just those`)
		if v.Mistake != "" || !slices.Contains(v.Candidates, id) {
			t.Errorf("%s is taken for %v, or one of %v", id, v.Mistake, v.Candidates)
		}
		for _, m := range explain.Mistakes {
			if strings.Contains(strings.Join(v.Text, " "), m.Why) {
				t.Errorf("%s gets the advice on %s", id, m.ID)
			}
		}
	}

	// Only one known mistake gives these answers, but so does guessing 1, 2, 3 and so on.
	v := judged(t, 60, printing(func(n uint64) any { return n*(n+1)/2 - 1 }))
	if v.Mistake != "" {
		t.Errorf("a sum of 2 to n is taken for %v", v.Mistake)
	}
}

func TestNothingIsGuessed(t *testing.T) {
	halving := attempt{loop: func(lo, hi int, _ map[[2]int]int) (int, int) { return (lo + hi) / 2, (lo + hi) / 2 }}
	expect(t, judged(t, 4, command(halving.answer)), `1 is wrong\. That is too few`)

	// The last answer is too low, as if an infinity had cut it, but one answer is no proof of that.
	v := judged(t, 60, command(func(n uint64) run {
		run := halving.answer(n)
		if n == enoughAnswers {
			run.Output = fmt.Sprint(read(n, run).value.Sub(exact.Int(1)))
		}
		return run
	}))
	expect(t, v, `match none`)
}

func TestPlainCausesAreNamed(t *testing.T) {
	sums := func(n uint64) any {
		var sum int64
		for i := range n {
			sum += cost(i + 1)
		}
		return sum
	}
	from3 := func(wrong any) func(uint64) any {
		return func(n uint64) any {
			if n < 3 {
				return cost(n)
			}
			return wrong
		}
	}
	for says, value := range map[string]func(uint64) any{
		`prints 16 for every n.*read n from stdin\?`:      func(uint64) any { return 16 },
		`prints 0 for every n.*stdin\?.*starts at 0`:      func(uint64) any { return 0 },
		`Stray output.*same for n = 2.*stdin\?`:           func(uint64) any { return "f(10) = 16" },
		`No output at n = 1.*hilo judge FILE`:             func(uint64) any { return "" },
		`sum of all the costs.*Project Euler`:             sums,
		`17575 for every n.*Project Euler`:                func(uint64) any { return 17575 },
		`260511850222 for every n.*Project Euler`:         func(uint64) any { return 260511850222 },
		`Not a number at n = 3.*"None".*without a return`: from3("None"),
		`Not a number at n = 3.*"inf".*minimum starts`:    from3("inf"),
		`Not a number at n = 3.*"NaN".*outside the table`: from3("NaN"),
		`got 2147483647.*minimum starts`:                  from3(math.MaxInt32),
		`got -2147483647.*overflow`:                       from3(-math.MaxInt32),
	} {
		expect(t, judged(t, 60, printing(value)), says)
	}

	for slowFrom, says := range map[uint64]string{20: `keeps no table`, 3: `endless loop`, 150: `is right\.$`} {
		expect(t, judged(t, 200, command(func(n uint64) run {
			if n >= slowFrom {
				return run{TimedOut: "1s"}
			}
			return run{Output: fmt.Sprint(cost(n))}
		})), says)
	}
}

// The figures of the evidence are added up again here, and must come to the cost.
func TestEveryWrongAnswerGetsEvidence(t *testing.T) {
	guesses := regexp.MustCompile(`guess (\d+): "`)
	totals := regexp.MustCompile(`(?:which makes|it is \d+  \(spent) (\d+)`)
	for _, wrongAt := range []uint64{2, 3, 4, 10, 12, 13, 14, 20, 124, 200, 5000} {
		for _, gap := range []int64{-1, 1} {
			v := judged(t, wrongAt, printing(func(n uint64) any {
				if n == wrongAt {
					return cost(n) + gap
				}
				return cost(n)
			}))
			var shown int64
			for _, match := range guesses.FindAllStringSubmatch(v.String(), -1) {
				guess, _ := strconv.ParseInt(match[1], 10, 64)
				shown += guess
			}
			for _, match := range totals.FindAllStringSubmatch(v.String(), -1) {
				total, _ := strconv.ParseInt(match[1], 10, 64)
				shown = max(shown, total)
			}
			if shown != cost(wrongAt) || strings.Contains(v.String(), "too high") != (gap > 0) {
				t.Errorf("the evidence comes to %d:\n%v", shown, v)
			}
		}
	}
}

func TestStateThatLeaksIsNoWrongRecurrence(t *testing.T) {
	halving := attempt{loop: func(lo, hi int, _ map[[2]int]int) (int, int) { return (lo + hi) / 2, (lo + hi) / 2 }}
	// Each of these gets n and the values of the calls before it.
	for says, answer := range map[string]func(n uint64, before []uint64) any{
		`^State leaks between calls: n = 3 gives 3 after the smaller n, but 2 by itself\.`: func(n uint64, before []uint64) any {
			sum := cost(n)
			for _, earlier := range before {
				sum += cost(earlier)
			}
			return sum
		},
		`^State leaks between calls: n = 10 gives 79 after n = 30, but 16 in rising order\.`: func(n uint64, before []uint64) any {
			return cost(slices.Max(append(before, n)))
		},
		`^State leaks between calls: n = 30 gives 0 by itself, but 79 after the smaller n\.`: func(_ uint64, before []uint64) any {
			return cost(uint64(len(before) + 1))
		},
		`^Wrong answer at n = 4.*State leaks between calls: n = 30 gives 7 after`: func(n uint64, before []uint64) any {
			if len(before) > 10 {
				return 7
			}
			return halving.answer(n).Output
		},
	} {
		v := judged(t, 30, function(func() func(uint64) run {
			var before []uint64
			return func(n uint64) run {
				output := fmt.Sprint(answer(n, before))
				before = append(before, n)
				return run{Output: output}
			}
		}))
		expect(t, v, says)
		if v.Result == Right || v.Mistake != "" {
			t.Errorf("the result is %s, with the mistake %q", v.Result, v.Mistake)
		}
	}
}

func TestTheFirstFaultIsReported(t *testing.T) {
	for says, at7 := range map[string]run{
		"Right for every n from 1 to 20.":                            {Output: "\uFEFF 10\r\n", Errors: "debugging"},
		"It gives 10.0 for 10":                                       {Output: "10.0"},
		"Wrong answer at n = 7: expected 10, got -1.":                {Output: "-1"},
		`Stray output at n = 7: expected 10, got "n? 10"`:            {Output: "n? 10"},
		`Stray output at n = 7: expected 10, got "10\n10"`:           {Output: "10\n10"},
		"No output at n = 7":                                         {},
		"Crash at n = 7: exit 3.\nIts stderr ends with:\n  oh\n  no": {Output: "10", Crash: "exit 3", Errors: "oh\nno\n"},
		"Timeout at n = 7: no answer within 2s.":                     {Output: "10", TimedOut: "2s"},
	} {
		v := judged(t, 20, command(func(n uint64) run {
			if n == 7 {
				return at7
			}
			return attempt{}.answer(n)
		}))
		expect(t, v, regexp.QuoteMeta(says))
		if (v.Result == Right) != strings.HasPrefix(v.Text[0], "Right") {
			t.Errorf("the result is %s, but the text is:\n%v", v.Result, v)
		}
	}
}

func TestUndefinedBehaviourIsFoundBehindRightAnswers(t *testing.T) {
	right := func(n uint64) run { return run{Output: fmt.Sprint(cost(n))} }
	for says, faultFrom := range map[string]uint64{`^Crash at n = 7: `: 7, `^Crash at n = 150: `: 150, `^Right[^\n]*$`: 201} {
		s := command(right)
		s.buildChecked = func() (runner, error) {
			return command(func(n uint64) run {
				if n >= faultFrom {
					return run{Crash: "exit 1", Place: "s.c:1"}
				}
				return right(n)
			}).run, nil
		}
		expect(t, judged(t, 200, s), says)
	}

	s := command(right)
	s.buildChecked = func() (runner, error) { return nil, buildError("no sanitizer") }
	expect(t, judged(t, 200, s), `^Right.*could not confirm`)
}

func TestALateWrongAnswerEndsTheTrialSoon(t *testing.T) {
	var largest uint64
	v := judged(t, 200, printing(func(n uint64) any {
		largest = max(largest, n)
		if n == 124 {
			return 0
		}
		return cost(n)
	}))
	if v.N != 124 || largest != 129 {
		t.Errorf("the verdict is on n = %d, after n = %d", v.N, largest)
	}
}

// Ending the trial soon must not cost the name of any mistake.
func TestEveryMistakeShowsEnoughBeforeTheTrialEnds(t *testing.T) {
	right := rightTable(t.Context(), maxCompared)
	for _, s := range singleMistakes() {
		table := right.Under(s.rule)
		trial := &trial{}
		goOn, wrong := true, 0
		for n := 1; n <= maxCompared && wrong < leastWrong; n++ {
			a := read(uint64(n), run{Output: table.Cost(table.Asked(n)).String()})
			goOn = goOn && trial.record(a)
			if a.isNumber && !a.right {
				wrong++
			}
		}
		if wrong > 0 && trial.failure.isNumber && trial.wrong < wrong {
			t.Errorf("%s has %d wrong answers, but the trial sees %d", s.mistakes[0].Name, wrong, trial.wrong)
		}
	}
}

func TestChosenTestsCatchMistakesThatWereWrittenApart(t *testing.T) {
	tests := ChooseTests(t.Context(), 160)
	if len(tests.N) > 8 || tests.Missed != nil {
		t.Fatalf("got %+v", tests)
	}
	for i, p := range []attempt{
		{loop: threeBelow},
		{skip: notBelowAFullTree},
		{start: func(int) float64 { return 700 }},
		{total: func(_, x, _ int, a, b float64) float64 { return float64(x) + a + b }},
		{loop: func(lo, hi int, best map[[2]int]int) (int, int) { return best[[2]int{lo, hi - 1}], hi }},
	} {
		if !slices.ContainsFunc(tests.N, func(n uint64) bool { return !read(n, p.answer(n)).right }) {
			t.Errorf("program %d passes %v", i, tests.N)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("1e400", "0.5")
	f.Add("\x1b[2J", "a\rb")
	f.Fuzz(func(t *testing.T, odd, even string) {
		v := judged(t, 6, command(func(n uint64) run {
			return run{Output: []string{even, odd}[n%2], Errors: odd}
		}))
		if strings.ContainsAny(v.String(), "\x1b\r") {
			t.Errorf("a control character gets through: %q", v)
		}
	})
}
