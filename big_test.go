package hilo_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hilo/hilo"
)

func ExampleBigCost() {
	ctx := context.Background()
	n, _ := new(big.Int).SetString("100000000000000000000", 10)
	cost, err := hilo.BigCost(ctx, hilo.Problem{}, big.NewInt(1), n)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("1..10^20 costs", cost)

	reached, err := hilo.BigReach(ctx, hilo.Problem{}, cost)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("which reaches", reached)
	// Output:
	// 1..10^20 costs 6055335353544073019456
	// which reaches 100000000000000000000
}

func TestTheTwoWidthsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	prices := []string{"x", "x", "x", "7*(x+100)", "x/3+0.1", "2^63-x", "x+1e15", "5"}
	for i := range 3000 {
		values := upTo(1 + r.Uint64N(hilo.MaxValue>>r.UintN(62)))
		if i%3 == 0 {
			values.Lo = r.Uint64N(values.Hi) >> r.UintN(8)
		}
		price := prices[r.IntN(len(prices))]
		p := hilo.Problem{Range: values, Game: hilo.Game(r.IntN(2)), Price: formula(price)}
		name := fmt.Sprintf("%v at %s in the %v game", values, price, p.Game)

		plan := must(hilo.Solve(t.Context(), p))
		ask, cost, err := hilo.BigMove(t.Context(), p, big.NewInt(int64(values.Lo)), big.NewInt(int64(values.Hi)))
		if err != nil || cost.Cmp(plan.Cost()) != 0 {
			t.Fatalf("%s costs %v, %v; want %v", name, cost, err, plan.Cost())
		}
		if all := p.Outcomes(); all.Lo == all.Hi {
			if ask != nil {
				t.Fatalf("%s needs no question, but asks %v", name, ask)
			}
		} else if want := must(plan.Next(t.Context(), all)).Ask; ask.Uint64() != want {
			t.Fatalf("%s asks %v, want %d", name, ask, want)
		}

		if i%20 == 1 {
			p.Range = hilo.Range{}
			want := must(hilo.Reach(t.Context(), p, cost))
			got := must(hilo.BigReach(t.Context(), p, cost))
			if want < hilo.MaxValue && got.Cmp(big.NewInt(int64(want))) != 0 {
				t.Fatalf("the cost of %s reaches %v, want %d", name, got, want)
			}
		}
	}
}

// No other solver goes this far, but a cost must be that of its first guess and its dearer side.
func TestABigCostMeetsTheRecurrence(t *testing.T) {
	one := big.NewInt(1)
	cost := func(lo, hi *big.Int) hilo.Amount { return must(hilo.BigCost(t.Context(), hilo.Problem{}, lo, hi)) }
	for _, digits := range []int{20, 25, 40, 60} {
		n, _ := new(big.Int).SetString(strings.Repeat("7", digits), 10)
		ask, got, err := hilo.BigMove(t.Context(), hilo.Problem{}, one, n)
		if err != nil {
			t.Fatal(err)
		}
		dearer := cost(one, new(big.Int).Sub(ask, one))
		if above := cost(new(big.Int).Add(ask, one), n); above.Cmp(dearer) > 0 {
			dearer = above
		}
		if want := dearer.Add(must(hilo.ParseAmount(ask.String()))); got.Cmp(want) != 0 {
			t.Errorf("1..%v costs %v, but its first guess %v costs %v", n, got, ask, want)
		}
	}
}

func TestBigRefusals(t *testing.T) {
	one := big.NewInt(1)
	ten := big.NewInt(10)
	for _, c := range []struct {
		p        hilo.Problem
		lo, hi   *big.Int
		want     string
		tooLarge bool
	}{
		{hilo.Problem{}, nil, ten, "nil", false},
		{hilo.Problem{}, big.NewInt(-1), ten, "start at 0", false},
		{hilo.Problem{}, ten, one, "reversed", false},
		{hilo.Problem{}, one, new(big.Int).Add(hilo.MaxBig(), one), "10^1000", true},
		{hilo.Problem{Game: 7}, one, ten, "not a game", false},
		{hilo.Problem{Price: formula("x-2")}, one, ten, "x = 1 is negative", false},
		{hilo.Problem{Price: formula("9-x")}, one, ten, "x = 10 is negative", false},
		{hilo.Problem{Price: formula("x*1e300+1e-300")}, one, ten, "400 digits", true},
		{hilo.Problem{Price: formula("x^2")}, one, ten, "linear", true},
		{hilo.Problem{Objective: hilo.Average}, one, ten, "worst case", true},
		{hilo.Problem{Game: hilo.Threshold, MaxFails: 2}, one, ten, "no cap", true},
		{hilo.Problem{Game: hilo.Threshold, PassPrice: formula("2*x")}, one, ten, "one linear", true},
		{hilo.Problem{Game: hilo.Threshold, FailPrice: formula("x+1")}, one, ten, "one linear", true},
	} {
		_, err := hilo.BigCost(t.Context(), c.p, c.lo, c.hi)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, hilo.ErrTooLarge) != c.tooLarge {
			t.Errorf("the error is %v, want one with %q", err, c.want)
		}
	}
	if n, err := hilo.BigReach(t.Context(), hilo.Problem{}, hilo.Whole(0).Sub(hilo.Whole(1))); err == nil {
		t.Errorf("a negative budget reaches %v", n)
	}
}

func TestABigSolveReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := hilo.BigCost(ctx, hilo.Problem{}, big.NewInt(1), hilo.MaxBig(), hilo.Progress(func(done float64) {
		if done > 0.01 {
			cancel()
		}
	}))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
