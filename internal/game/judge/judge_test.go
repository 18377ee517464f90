package judge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
)

// A program is a solution as a learner might write it. It shares no code with package textbook.
type program struct {
	base  func(lo, hi int) (float64, bool)
	loop  func(lo, hi int, best map[[2]int]int) (from, to int)
	total func(lo, x, hi int, below, above float64) float64
	first func(n int) (lo, hi int)
	keep  int // 1 if the lower side holds the guess
	print string
}

func (p program) solution(_ context.Context, n uint64) (Run, error) {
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
			for x := from; x <= to; x++ {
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
	return Run{Output: fmt.Sprintf(cmp.Or(p.print, "%v\n"), costs[[2]int{lo, hi}])}, nil
}

func verdict(t *testing.T, last uint64, s Solution) (bool, string) {
	t.Helper()
	v, err := Judge(t.Context(), last, s)
	if err != nil {
		t.Fatal(err)
	}
	return v.Right, strings.Join(v.Text, "\n")
}

func TestClassicMistakesAreNamed(t *testing.T) {
	payLast := func(lo, hi int) (float64, bool) { return float64(lo), lo == hi }
	middle := func(lo, hi int, _ map[[2]int]int) (int, int) { return (lo + hi) / 2, (lo + hi) / 2 }
	withMin := func(_, x, _ int, a, b float64) float64 { return float64(x) + min(a, b) }
	mean := func(lo, x, hi int, a, b float64) float64 {
		return (float64(x-lo)*(float64(x)+a) + float64(hi-x)*(float64(x)+b)) / float64(hi-lo+1)
	}
	for _, c := range []struct {
		program
		says string
	}{
		{program{total: withMin}, `n = 3: expected 2, got 1\..*mistake: min where max belongs.*1 \+ min\(0, 2\) = 1.*2 \+ max\(0, 0\) = 2`},
		{program{total: withMin, base: func(lo, hi int) (float64, bool) { return float64(lo), hi == lo+1 },
			loop: func(lo, hi int, _ map[[2]int]int) (int, int) { return lo + 1, hi - 1 }}, `mistake: min where max belongs`},
		{program{base: payLast}, `n = 1: expected 0, got 1\..*mistake: paying for the last candidate`},
		{program{loop: middle}, `n = 4: expected 4, got 5\..*mistake: halving.*takes the guess 2.*takes the guess 1`},
		{program{loop: middle, base: payLast}, `may be those of two classic mistakes: paying for the last candidate, and halving`},
		{program{total: func(_, _, _ int, a, b float64) float64 { return 1 + max(a, b) }}, `mistake: counting guesses`},
		{program{total: mean}, `n = 2: expected 1, got 0.5\..*mistake: the mean for the worst case`},
		{program{total: mean, print: "%.2f"}, `mistake: the mean for the worst case`},
		{program{total: func(_, x, _ int, a, b float64) float64 { return float64(x) + (a+b)/2 }}, `mistake: the mean for the worst case`},
		{program{total: func(lo, x, hi int, a, b float64) float64 {
			return float64(x) + (float64(x-lo)*a+float64(hi-x)*b)/float64(hi-lo+1)
		}}, `n = 4: expected 4, got 3.25\..*mistake: the mean for the worst case`},
		{program{first: func(n int) (int, int) { return 1, n - 1 }}, `n = 2: expected 1, got 0\..*mistake: an off-by-one range`},
		{program{first: func(n int) (int, int) { return 1, n + 1 }}, `mistake: an off-by-one range.*solves 1\.\.2 instead`},
		{program{first: func(n int) (int, int) { return 0, n - 1 }}, `mistake: an off-by-one range.*leaves out 2`},
		{program{keep: 1, loop: func(lo, hi int, _ map[[2]int]int) (int, int) { return lo, hi - 1 }}, `mistake: an off-by-one range.*keeps the guess`},
		{program{base: func(lo, hi int) (float64, bool) { return 0, hi-lo <= 1 }}, `mistake: an off-by-one range`},
		{program{loop: func(lo, hi int, best map[[2]int]int) (int, int) { return best[[2]int{lo, hi - 1}], hi }}, `mistake: assuming that the best guess rises`},
		{program{loop: func(lo, hi int, best map[[2]int]int) (int, int) {
			return best[[2]int{lo, hi - 1}], best[[2]int{lo + 1, hi}]
		}},
			`mistake: assuming that the best guess rises`},
		{program{total: func(_, x, _ int, a, b float64) float64 { return float64(x) + a + b }}, `n = 6: expected 8, got 9\..*mistake: adding the two sides`},
		{program{total: func(_, x, _ int, a, b float64) float64 { return float64(2*x) + max(a, b) }}, `match none of the classic mistakes\.$`},
		{program{total: func(_, _, _ int, _, _ float64) float64 { return 0 }}, `match none of the classic mistakes\.$`},
	} {
		if right, text := verdict(t, 60, c.solution); right || !regexp.MustCompile(`(?s)`+c.says).MatchString(text) {
			t.Errorf("want %s, got:\n%s", c.says, text)
		}
	}
}

func TestNothingIsGuessed(t *testing.T) {
	halving := program{loop: func(lo, hi int, _ map[[2]int]int) (int, int) { return (lo + hi) / 2, (lo + hi) / 2 }}
	if _, text := verdict(t, 4, halving.solution); !strings.Contains(text, "too few wrong answers") {
		t.Errorf("from one wrong answer: %s", text)
	}
	_, text := verdict(t, 60, func(ctx context.Context, n uint64) (Run, error) {
		if n == enoughAnswers {
			return Run{Output: "7"}, nil
		}
		return halving.solution(ctx, n)
	})
	if !strings.Contains(text, "match none") {
		t.Errorf("with one answer that halving does not give: %s", text)
	}
}

// A table that is filled by rows gives the same answers as min for max, so both must be named.
func TestMistakesThatLookAlikeAreAllNamed(t *testing.T) {
	byRows := func(_ context.Context, last uint64) (Run, error) {
		var cost [33][33]int
		for lo := 1; lo <= int(last); lo++ {
			for hi := lo + 1; hi <= int(last); hi++ {
				cost[lo][hi] = math.MaxInt
				for x := lo; x < hi; x++ {
					cost[lo][hi] = min(cost[lo][hi], x+max(cost[lo][x-1], cost[x+1][hi]))
				}
			}
		}
		return Run{Output: fmt.Sprint(cost[1][last])}, nil
	}
	_, text := verdict(t, 30, byRows)
	if !regexp.MustCompile(`(?s)2 explanations.*may be.*min where max.*may be.*wrong order.*reads 2\.\.3 too early`).MatchString(text) {
		t.Error(text)
	}
}

func TestTheFirstFaultIsReported(t *testing.T) {
	for says, at7 := range map[string]Run{
		"Right for every n from 1 to 20.":                            {Output: "\uFEFF 10\r\n", Errors: "debugging"},
		"It prints 10.0 for 10":                                      {Output: "10.0"},
		"Wrong answer at n = 7: expected 10, got -1.":                {Output: "-1"},
		`Stray output at n = 7: expected 10, got "n? 10"`:            {Output: "n? 10"},
		`Stray output at n = 7: expected 10, got "10\n10"`:           {Output: "10\n10"},
		"No output at n = 7":                                         {},
		"Crash at n = 7: exit 3.\nIts stderr ends with:\n  oh\n  no": {Output: "10", Crash: "exit 3", Errors: "oh\nno\n"},
		"Timeout at n = 7: no answer within 2s.":                     {Output: "10", TimedOut: "2s"},
	} {
		right, text := verdict(t, 20, func(ctx context.Context, n uint64) (Run, error) {
			if n == 7 {
				return at7, nil
			}
			return program{}.solution(ctx, n)
		})
		if !strings.Contains(text, says) || right != strings.HasPrefix(text, "Right") {
			t.Errorf("want %q, got %v:\n%s", says, right, text)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("1e400", "0.5")
	f.Fuzz(func(t *testing.T, odd, even string) {
		_, text := verdict(t, 6, func(_ context.Context, n uint64) (Run, error) {
			return Run{Output: []string{even, odd}[n%2], Errors: odd}, nil
		})
		if strings.ContainsAny(text, "\x1b\r") {
			t.Errorf("a control character gets through: %q", text)
		}
	})
}
