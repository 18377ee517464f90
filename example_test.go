package hilo_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/hilo/hilo"
)

func ExampleCost() {
	for _, n := range []uint64{10, 1e18} {
		cost, err := hilo.Cost(n)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(cost)
	}
	// Output:
	// 16
	// 53960757718747709498
}

// Follow the plan to the secret 4.
func ExamplePlan_Next() {
	ctx := context.Background()
	problem := hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 10}}
	plan, err := hilo.Solve(ctx, problem)
	if err != nil {
		log.Fatal(err)
	}
	const secret = 4
	for left := problem.Outcomes(); left.Len() > 1; {
		move, err := plan.Next(ctx, left)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("in", left, "guess", move.Ask)
		if move.Ask == secret {
			break
		} else if secret < move.Ask {
			left = move.Lower.Left
		} else {
			left = move.Higher.Left
		}
	}
	// Output:
	// in 1..10 guess 7
	// in 1..6 guess 3
	// in 4..6 guess 5
}

func ExampleList() {
	plan, err := hilo.Solve(context.Background(), hilo.Problem{
		Game:  hilo.Threshold,
		Price: hilo.List([]int{8, 24, 12, 6}),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Cost(), plan.Certainty())
	// Output: 42 proven
}

func ExampleFormula() {
	square, err := hilo.Formula("x^2")
	if err != nil {
		log.Fatal(err)
	}
	plan, err := hilo.Solve(context.Background(), hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 100}, Price: square})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Cost())
	// Output: 35004
}

func ExampleTable() {
	for row, err := range hilo.Table(context.Background(), hilo.Problem{Range: hilo.Range{Lo: 8, Hi: 10}}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.N, row.Cost)
	}
	// Output:
	// 8 12
	// 9 14
	// 10 16
}

func ExampleReach() {
	fmt.Println(hilo.Reach(context.Background(), hilo.Problem{}, hilo.Whole(16)))
	// Output: 10 <nil>
}

// Find the first bad build of 30, when a few are cached.
func ExampleSearch() {
	ctx := context.Background()
	buildTime := func(x uint64) time.Duration {
		if x == 6 || x == 8 || x == 11 || x == 14 {
			return time.Second
		}
		return 30 * time.Second
	}
	search, err := hilo.NewSearch(ctx, hilo.Problem{
		Range:     hilo.Range{Lo: 1, Hi: 30},
		Objective: hilo.Average,
		Price:     hilo.Func(buildTime),
	}, hilo.SearchOptions{Confirm: 1})
	if err != nil {
		log.Fatal(err)
	}
	report, err := search.Run(ctx, func(_ context.Context, x uint64) (hilo.Verdict, error) {
		if x < 10 {
			return hilo.Pass, nil
		}
		return hilo.Fail, nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Ending, report.After.Value, "in", report.Spent, "seconds")
	// Output: found 10 in 94 seconds
}

// Find the largest batch that fits, when a probe costs as much as its size.
func ExampleFirst() {
	size, err := hilo.Formula("x")
	if err != nil {
		log.Fatal(err)
	}
	batches := hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 4096}, Price: size}
	fmt.Println(hilo.First(context.Background(), batches, func(x uint64) bool { return x*x > 1e6 }))
	// Output: 1001 <nil>
}

// A search that has stopped at its budget goes on from its journal.
func ExampleSearchOptions_journal() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	for _, budget := range []hilo.Amount{hilo.Whole(3), hilo.Whole(10)} {
		ctx, calls := context.Background(), 0
		search, err := hilo.NewSearch(ctx, hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 100}},
			hilo.SearchOptions{Journal: filepath.Join(dir, "search.jsonl"), Test: "below 30", Budget: &budget})
		if err != nil {
			log.Fatal(err)
		}
		report, err := search.Run(ctx, func(_ context.Context, x uint64) (hilo.Verdict, error) {
			if calls++; x < 30 {
				return hilo.Pass, nil
			}
			return hilo.Fail, nil
		})
		if err = errors.Join(err, search.Close()); err != nil {
			log.Fatal(err)
		}
		fmt.Println(report.Ending, report.Left, "after", calls, "calls")
	}
	// Output:
	// over budget 26..37 after 3 calls
	// found 30..30 after 4 calls
}

func ExampleSearch_Record() {
	search, err := hilo.NewSearch(context.Background(), hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 100}}, hilo.SearchOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(search.Record(50, hilo.Pass))
	fmt.Println(errors.Is(search.Record(20, hilo.Pass), hilo.ErrSettled))
	fmt.Println(search.Record(10, hilo.Fail))
	// Output:
	// <nil>
	// true
	// a fail at 10 contradicts 50, which gave a pass
}

// Find the first bad commit of a history in which 2 and 3 branch from 1, and 5 merges them.
func ExampleHistory() {
	ctx := context.Background()
	history := &hilo.History{Parents: [][]uint64{{}, {1}, {1}, {2}, {4, 3}}, Good: []uint64{1}, Bad: 5}
	search, err := hilo.NewSearch(ctx, hilo.Problem{Objective: hilo.Average}, hilo.SearchOptions{History: history})
	if err != nil {
		log.Fatal(err)
	}
	report, err := search.Run(ctx, func(_ context.Context, x uint64) (hilo.Verdict, error) {
		if x == 3 || x == 5 {
			return hilo.Fail, nil
		}
		return hilo.Pass, nil
	})
	fmt.Println(report.Ending, report.After.Value, err)
	// Output: found 3 <nil>
}

// Find the first bad build, when a bad one fails only one run in three.
func ExampleSearchOptions_flaky() {
	ctx := context.Background()
	search, err := hilo.NewSearch(ctx, hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 100}}, hilo.SearchOptions{Flaky: true})
	if err != nil {
		log.Fatal(err)
	}
	runs := 0
	report, err := search.Run(ctx, func(_ context.Context, x uint64) (hilo.Verdict, error) {
		if x >= 42 {
			if runs++; runs%3 == 0 {
				return hilo.Fail, nil
			}
		}
		return hilo.Pass, nil
	})
	fmt.Println(report.Ending, report.After.Value, report.Odds.Held >= hilo.DefaultConfidence, err)
	// Output: found 42 true <nil>
}
