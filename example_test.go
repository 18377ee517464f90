package hilo_test

import (
	"context"
	"fmt"
	"log"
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
	}, hilo.SearchOptions{})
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
	// Output: found 10 in 64 seconds
}
