package hilo_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hilo/hilo"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func formula(text string) hilo.Series { return must(hilo.Formula(text)) }

func upTo(n uint64) hilo.Range { return hilo.Range{Lo: 1, Hi: n} }

func TestKnownCosts(t *testing.T) {
	threshold, average := hilo.Threshold, hilo.Average
	for want, p := range map[string]hilo.Problem{
		"479":                   {Range: upTo(100), Game: threshold},
		"9.8":                   {Range: upTo(10), Objective: average},
		"25":                    {Range: upTo(34), Game: threshold, PassPrice: formula("10"), FailPrice: formula("1")},
		"20.828571429":          {Range: upTo(34), Game: threshold, Objective: average, PassPrice: formula("10"), FailPrice: formula("1")},
		"0.3":                   {Game: threshold, Price: hilo.List([]float64{0.1, 0.2})},
		"0.7":                   {Game: threshold, Price: hilo.List([]float32{0.3, 0.4})},
		"5490":                  {Game: threshold, Price: hilo.List([]time.Duration{90 * time.Second, 90 * time.Minute})},
		"5.333333333":           {Range: upTo(10), Price: formula("x/3")},
		"0.00000035004":         {Range: upTo(100), Price: formula("x^2*1e-11")},
		"64":                    {Range: hilo.Range{Hi: hilo.MaxValue}, Game: threshold, Price: formula("1")},
		"0":                     {Range: upTo(1e18), Price: formula("0")},
		"1.2":                   {Range: upTo(2), Game: threshold, Objective: average, Price: formula("1"), Prior: hilo.List([]int{8, 1})},
		"377725304031233966486": {Range: upTo(1e18), Price: formula("7*x")},
		"30000000000000000000000000000001": {Game: threshold, Price: hilo.List([]hilo.Amount{
			must(hilo.ParseAmount("3e31")), hilo.Whole(1)})},
	} {
		plan, err := hilo.Solve(t.Context(), p)
		if err != nil || plan.Cost().String() != want || plan.Certainty() != hilo.Proven {
			t.Errorf("%+v: %+v, %v; want %s", p, plan, err, want)
		}
	}
}

func TestCostlyBinarySearch(t *testing.T) {
	dir := os.Getenv("HILO_DATA")
	if dir == "" {
		t.Skip("HILO_DATA does not name the folder that holds costly-binary-search/")
	}
	read := func(name string) string {
		return string(must(os.ReadFile(filepath.Join(dir, "costly-binary-search", name))))
	}
	var got strings.Builder
	for i, digits := range strings.Fields(read("small.in"))[1:] {
		prices := []byte(digits)
		for j := range prices {
			prices[j] -= '0'
		}
		plan := must(hilo.Solve(t.Context(), hilo.Problem{Game: hilo.Threshold, Price: hilo.List(prices)}))
		fmt.Fprintf(&got, "Case #%d: %v\n", i+1, plan.Cost())
	}
	if want := read("small.ans"); got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

func TestBadProblems(t *testing.T) {
	for want, p := range map[string]hilo.Problem{
		"5..3 is reversed":                               {Range: hilo.Range{Lo: 5, Hi: 3}},
		"passes the largest value":                       {Range: upTo(math.MaxUint64)},
		"Game(7) is not a game":                          {Range: upTo(3), Game: 7},
		"is not an objective":                            {Range: upTo(3), Objective: -1},
		"belong to the threshold game":                   {Range: upTo(3), PassPrice: formula("1")},
		"is empty":                                       {Price: hilo.List([]int{})},
		"covers 1..2, but the range is 1..3":             {Range: upTo(3), Price: hilo.List([]int{1, 2})},
		"price at x = 2 is negative":                     {Price: hilo.List([]int{1, -2, 3})},
		"price at x = 2 is NaN":                          {Price: hilo.List([]float64{1, math.NaN(), 3})},
		"price at x = 100 is negative":                   {Range: upTo(100), Price: formula("50-x")},
		"price at x = 4 divides by zero":                 {Range: upTo(9), Price: formula("abs(1/(x-4))")},
		"price at x = 120 is too large":                  {Range: upTo(200), Price: formula("2^x")},
		"price at x = 9000 overflows":                    {Range: upTo(9000), Price: formula("2^x")},
		"is too small for the decimal":                   {Range: hilo.Range{Lo: 1e10, Hi: 1e10 + 100}, Price: formula("1/x")},
		"price at x = 3 is negative":                     {Price: hilo.List([]float64{1e8, 3, -1e-10})},
		"the pass price at x = 10000000000 is too small": {Range: hilo.Range{Lo: 1e10, Hi: 1e10 + 100}, Game: hilo.Threshold, PassPrice: formula("1/x")},
		"nil function":                                   {Range: upTo(3), Price: hilo.Func[int](nil)},
		"fail price at x = 1 is negative":                {Range: upTo(3), Game: hilo.Threshold, FailPrice: formula("-1")},
		"prior is 0 from x = 1 to x = 9":                 {Range: upTo(9), Objective: hilo.Average, Prior: formula("x>9")},
		"weight at x = 5 is negative":                    {Range: upTo(9), Objective: hilo.Average, Prior: formula("x==5 ? -1 : 1")},
	} {
		if _, err := hilo.Solve(t.Context(), p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, n := range []uint64{0, hilo.MaxValue + 1} {
		if _, err := hilo.Cost(n); err == nil {
			t.Errorf("Cost(%d) gives no error", n)
		}
	}
	plan := must(hilo.Solve(t.Context(), hilo.Problem{Range: upTo(10)}))
	for _, left := range []hilo.Range{{Lo: 0, Hi: 5}, {Lo: 5, Hi: 11}, {Lo: 6, Hi: 5}, {Lo: 5, Hi: 5}} {
		if _, err := plan.Next(t.Context(), left); err == nil {
			t.Errorf("Next(%v) gives no error", left)
		}
	}
}

func TestLimitsAndApproximation(t *testing.T) {
	for certainty, n := range map[hilo.Certainty]uint64{hilo.AtMost: 20_001, hilo.Estimated: 1e15} {
		p := hilo.Problem{Range: upTo(n), Objective: hilo.Average}
		if _, err := hilo.Solve(t.Context(), p); !errors.Is(err, hilo.ErrTooLarge) {
			t.Errorf("n = %d: error %v", n, err)
		}
		plan := must(hilo.Solve(t.Context(), p, hilo.Approximate()))
		if small := must(plan.CostOf(t.Context(), upTo(10))); plan.Certainty() != certainty || small.String() != "9.8" {
			t.Errorf("n = %d: %v, and 1..10 costs %v", n, plan.Certainty(), small)
		}
	}
	for _, err := range hilo.Table(t.Context(), hilo.Problem{Range: upTo(1e12 + 1)}) {
		if !errors.Is(err, hilo.ErrTooLarge) {
			t.Fatalf("a table past the limit yields the error %v", err)
		}
	}
}

func TestTableAgreesWithSolve(t *testing.T) {
	for _, p := range []hilo.Problem{
		{}, {Price: formula("100-x")}, {Price: formula("x^2"), Game: hilo.Threshold}, {Price: formula("x*7%11")},
		{Price: formula("0.5*x+0.25")}, {Price: formula("1e25*x+1")}, {Price: formula("3")}, {Objective: hilo.Average},
		{Objective: hilo.Average, Game: hilo.Threshold, Prior: formula("x^2")},
	} {
		p.Range = hilo.Range{Lo: 3, Hi: 40}
		var sum hilo.Amount
		rows := 0
		for row, err := range hilo.Table(t.Context(), p) {
			one := p
			one.Range = upTo(row.N)
			if want := must(hilo.Solve(t.Context(), one)).Cost(); err != nil || row.Cost.Cmp(want) != 0 {
				t.Fatalf("%+v: row %v, %v; want %v", p, row, err, want)
			}
			sum, rows = sum.Add(row.Cost), rows+1
			if p.Objective == hilo.Worst {
				one.Range = upTo(60)
				n := must(hilo.Reach(t.Context(), one, row.Cost))
				if one.Range = upTo(min(n+1, 60)); n < row.N || n < 60 && must(hilo.Solve(t.Context(), one)).Cost().Cmp(row.Cost) <= 0 {
					t.Fatalf("%+v: %v reaches %d", p, row.Cost, n)
				}
			}
		}
		if got := must(hilo.Sum(t.Context(), p)); rows != 38 || got.Round(12).Cmp(sum.Round(12)) != 0 {
			t.Errorf("%+v: %d rows add up to %v, but Sum is %v", p, rows, sum, got)
		}
	}
}

// Weights that span more digits than any table holds must not blur the small ones.
func TestSteepPriors(t *testing.T) {
	mean := func(n uint64, prior string) hilo.Problem {
		return hilo.Problem{Range: upTo(n), Objective: hilo.Average, Prior: formula(prior)}
	}
	for _, prior := range []string{"2^x", "x^9", "1.3^x"} {
		for row, err := range hilo.Table(t.Context(), mean(160, prior)) {
			if row.N%7 != 2 {
				continue
			}
			if want := must(hilo.Solve(t.Context(), mean(row.N, prior))).Cost(); err != nil || row.Cost.Round(8).Cmp(want.Round(8)) != 0 {
				t.Fatalf("%s: row %v, %v; want %v", prior, row, err, want)
			}
		}
	}
	if m := must(must(hilo.Solve(t.Context(), mean(100, "2^x"))).Next(t.Context(), upTo(10))); m.Ask != 9 {
		t.Errorf("on 1..10 the plan asks %d", m.Ask)
	}
	dear := mean(50, "1/x")
	dear.Price = formula("1e12*x")
	if got := must(hilo.Solve(t.Context(), dear)).Cost().Round(6).String(); !strings.HasSuffix(got, "357.359788") {
		t.Errorf("the mean is %s", got)
	}
	for _, c := range []struct {
		p         hilo.Problem
		certainty hilo.Certainty
		most      uint64
	}{{mean(3100, "2^x"), hilo.AtMost, 5000}, {mean(1e9, "0.5^x"), hilo.Estimated, 3}, {mean(1e9, "x==777777"), hilo.Unknown, 0}} {
		plan := must(hilo.Solve(t.Context(), c.p, hilo.Quick(), hilo.Approximate()))
		if plan.Certainty() != c.certainty || plan.Cost().Cmp(hilo.Whole(c.most)) > 0 || c.most > 0 && plan.Cost().Cmp(hilo.Whole(1)) < 0 {
			t.Errorf("%v: %v %v", c.p.Range, plan.Certainty(), plan.Cost())
		}
	}
}

// A row is the cost of 1..n, so tiny prices at n itself are no reason to refuse it.
func TestLateRowsWithFallingPrices(t *testing.T) {
	row := hilo.Problem{Range: hilo.Range{Lo: 300, Hi: 300}, Price: formula("1/x^3")}
	whole := hilo.Problem{Range: upTo(300), Price: row.Price}
	if got, err := hilo.Sum(t.Context(), row); err != nil || got.Cmp(must(hilo.Solve(t.Context(), whole)).Cost()) != 0 {
		t.Errorf("row 300 is %v, %v", got, err)
	}
}

func TestTableStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	rows := 0
	for _, last = range hilo.Table(ctx, hilo.Problem{Range: upTo(1e9)}) {
		if rows++; rows == 100_000 {
			cancel()
		}
	}
	if !errors.Is(last, context.Canceled) || rows > 110_000 {
		t.Errorf("error %v after %d rows", last, rows)
	}
}

func TestPlansAreSafeToShare(t *testing.T) {
	for _, p := range []hilo.Problem{
		{Range: upTo(1e12)}, {Range: upTo(2000), Price: formula("x*x%7+1")}, {Range: upTo(6000), Objective: hilo.Average},
	} {
		plan := must(hilo.Solve(t.Context(), p, hilo.Approximate()))
		got := make([]uint64, 4)
		left := func(i int) hilo.Range { return hilo.Range{Lo: uint64(1 + 100*i), Hi: p.Range.Hi / 10 * uint64(i+1)} }
		var wg sync.WaitGroup
		for i := range got {
			wg.Go(func() { got[i] = must(plan.Next(t.Context(), left(i))).Ask })
		}
		wg.Wait()
		for i, x := range got {
			if want := must(plan.Next(t.Context(), left(i))).Ask; !left(i).Contains(x) || plan.Certainty() == hilo.Proven && x != want {
				t.Errorf("%v: asks %d, and %d alone", left(i), x, want)
			}
		}
	}
}

// Under the prior 2^-x the rounded weights add up to a power of two, so their mean ends.
func TestARoundedMeanShowsNoNoise(t *testing.T) {
	p := hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 200}, Game: hilo.Threshold, Objective: hilo.Average, Prior: formula("2^-x")}
	if mean := must(hilo.Halving(t.Context(), p)).Cost(); len(mean.String()) > len(".")+50 {
		t.Errorf("the mean is %v", mean)
	}
}
