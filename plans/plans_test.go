package plans_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/plans"
)

func ExampleWrite() {
	ctx := context.Background()
	plan, err := hilo.Solve(ctx, hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 3}})
	if err != nil {
		log.Fatal(err)
	}
	if err := plans.Write(ctx, os.Stdout, plan, plans.Text, plans.Options{Labels: []string{"a", "b", "c"}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// The best plan for a..c: worst cost 2
	//
	// guess b  (a..c, spent 0) *
	// ├─ lower: it is a  (spent 2)
	// └─ higher: it is c  (spent 2) *
	//
	// * marks the dearest path.
}

func ExampleCheck() {
	ctx := context.Background()
	plan, err := hilo.Solve(ctx, hilo.Problem{Game: hilo.Threshold, Price: hilo.List([]int{8, 24, 12, 6})})
	if err != nil {
		log.Fatal(err)
	}
	var saved bytes.Buffer
	if err := plans.Write(ctx, &saved, plan, plans.JSON, plans.Options{}); err != nil {
		log.Fatal(err)
	}
	checked, err := plans.Check(ctx, &saved)
	fmt.Println(checked.Stats.Worst, err)
	// Output: 42 <nil>
}

func TestAWrongPlanIsAFault(t *testing.T) {
	var fault *plans.Fault
	_, err := plans.Check(t.Context(), strings.NewReader(`{"hi": 3, "plan": {"guess": 2, "lower": {"answer": 1}}}`))
	if !errors.As(err, &fault) || fault.Place != "plan.higher" {
		t.Errorf("the error is %v", err)
	}
	if _, err := plans.Check(t.Context(), strings.NewReader(`{"hi": 1, "price": "2x", "plan": {}}`)); err == nil || errors.As(err, &fault) {
		t.Errorf("a file that cannot be read gives %v", err)
	}
}

func TestAListLongerThanTheRangeIsSaved(t *testing.T) {
	for _, r := range []hilo.Range{{Lo: 1, Hi: 3}, {Lo: 2, Hi: 4}} {
		plan, _ := hilo.Solve(t.Context(), hilo.Problem{Range: r, Price: hilo.List([]int{8, 24, 12, 6})})
		var saved bytes.Buffer
		if err := plans.Write(t.Context(), &saved, plan, plans.JSON, plans.Options{}); err != nil {
			t.Fatal(err)
		}
		if checked, err := plans.Check(t.Context(), &saved); err != nil || checked.Stats.Worst.Cmp(plan.Cost()) != 0 {
			t.Errorf("%v: %v, %v; want %v", r, checked.Stats, err, plan.Cost())
		}
	}
}

func TestWhatCannotBeWrittenWritesNothing(t *testing.T) {
	plan, _ := hilo.Solve(t.Context(), hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 3}, Price: hilo.Func(func(x uint64) uint64 { return x })})
	var out bytes.Buffer
	for want, err := range map[string]error{
		"made by Func":   plans.Write(t.Context(), &out, plan, plans.JSON, plans.Options{}),
		"not a format":   plans.Write(t.Context(), &out, plan, "png", plans.Options{}),
		"labels cover":   plans.Write(t.Context(), &out, plan, plans.SVG, plans.Options{Labels: []string{"a"}}),
		"must come from": plans.Write(t.Context(), &out, nil, plans.SVG, plans.Options{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
