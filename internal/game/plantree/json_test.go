package plantree

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
)

func check(text string) (Replay, error) {
	f, err := Read(text)
	if err != nil {
		return Replay{}, err
	}
	p, err := f.Spec.Build()
	if err != nil {
		return Replay{}, err
	}
	return f.Check(context.Background(), p)
}

// The checker shares no rule with the solvers, so this tests both.
func TestWrittenPlansCheckOut(t *testing.T) {
	table, _ := input.ParsePrices("label,pass,fail,weight\n\"<a> \"\"q\"\"\",0.1,3,1\nb,2,0.25,0\nc,90s,1s,2.5\n")
	for _, s := range []spec.Spec{
		{Range: "1"}, {Range: "0..0", Game: "threshold"}, {Range: "3000"}, {Range: "9223372036854775000..2^63-1", Game: "threshold"},
		{Range: "300", Cost: "x/3"}, {Range: "300", Cost: "sqrt(x)"}, {Range: "500", Cost: "x*x%97", Game: "threshold"},
		{Range: "500", Cost: "x*x%7+1"}, {Range: "80", Objective: "average", Prior: "1/x"},
		{Range: "400", Game: "threshold", PassCost: "0", FailCost: "2"}, {Range: "6500", Objective: "average"},
		{File: table, Game: "threshold", Objective: "average"},
	} {
		p, err := s.Build()
		if err != nil {
			t.Fatal(err)
		}
		best, err1 := hilo.Solve(t.Context(), p.Problem, hilo.Approximate(), hilo.Quick())
		halving, err2 := hilo.Halving(t.Context(), p.Problem)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		for _, plan := range []*hilo.Plan{best, halving} {
			text, err := textOf(t, Root(p, plan), "json", Options{Depth: -1})
			if err != nil {
				t.Fatal(err)
			}
			got, err := check(text)
			want, _ := plan.Stats(t.Context(), p.Outcomes())
			if err != nil || got.Worst.Cmp(want.Worst) != 0 || got.Mean.Round(9).Cmp(want.Mean.Round(9)) != 0 || got.Questions != want.Questions {
				t.Errorf("%+v: %+v, %v; want %+v", s, got, err, want)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	guess := func(plan string) string { return `{"hi": 3, "plan": ` + plan + `}` }
	probe := func(plan string) string { return `{"game": "threshold", "hi": 1, "plan": ` + plan + `}` }
	for text, want := range map[string]string{
		guess(`{"guess": 2, "lower": {"answer": 1}}`):   "at plan.higher: this branch is missing, so the plan never finds 3",
		guess(`{"guess": 4}`):                           "at plan: the guess 4 is outside its range, 1..3",
		guess(`{"guess": 1.5}`):                         "the guess 1.5 is outside",
		guess(`{"guess": 1, "higher": {"guess": 1}}`):   "at plan.higher: the guess 1 is outside its range, 2..3",
		guess(`{"guess": 1, "higher": {"answer": 2}}`):  "ends before the value is known: 2..3 is left",
		guess(`{"guess": 2, "lower": {"answer": 3}}`):   "at plan.lower: the plan answers 3, but here it is 1",
		guess(`{"guess": 1, "lower": {"answer": 0}}`):   "leave this branch out",
		guess(`{"guess": 2, "answer": 2}`):              "does both",
		guess(`{"cut": true}`):                          "without --depth",
		guess(`{}`):                                     `a node needs "guess"`,
		probe(`{"probe": 1, "fail": {"answer": 1}}`):    "never finds none",
		probe(`{"probe": 1, "fail": {"answer": null}}`): "answers none, but here 1 fails first",
		probe(`{"probe": 1, "fail": {"probe": 1}}`):     "known by now",
		`{"hi": 3, "cost": 3, "plan": {"guess": 2, "lower": {"guess": 1}, "higher": {"answer": 3}}}`: "at cost: the plan claims 3, but its worst cost is 2",
	} {
		var fault *Fault
		if _, err := check(text); !errors.As(err, &fault) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func TestBrokenFiles(t *testing.T) {
	for text, want := range map[string]string{
		"": "ends too soon", "[1]": "must be an object", `{"hi": 1, "plan": {"answer": 1}} 2`: "more after", "{\n\"hi\": ?": "line 2",
		`{"hi": 1}`: `"plan" is missing`, `{"plan": {}}`: `"hi" is missing`, `{"version": 2}`: "version 1, not 2", `{"hi": 1, "hi": 2}`: "stands twice",
		`{"plan": {"guess": "a"}}`: "must be a number", `{"plan": {"guess": 1, "pass": {}}}`: "belongs to the threshold game",
		`{"hi": 3, "price": [1, 2], "plan": {}}`:       "one entry for each value",
		`{"plan": ` + strings.Repeat(`{"lower":`, 1e5): "nested more than", `{"x": ` + strings.Repeat("[", 1e5): "nested more than",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v, want %q", text, err, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`{"version":1,"game":"guess","lo":1,"hi":3,"cost":2,"plan":{"guess":2,"lower":{"answer":1},"higher":{"answer":3}}}`)
	f.Add(`{"hi":1,"price":[2],"labels":["a"],"prior":"x","plan":{"probe":1,"fail":{"answer":1},"pass":{"answer":"none"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := check(text); err == nil && r.Mean.Round(9).Cmp(r.Worst.Round(9)) > 0 {
			t.Errorf("the mean is above the worst cost: %+v", r)
		}
	})
}

// A longestWrite keeps the length of the longest piece that it was given, and of all of them.
type longestWrite struct{ longest, total int }

func (w *longestWrite) Write(p []byte) (int, error) {
	w.longest = max(w.longest, len(p))
	w.total += len(p)
	return len(p), nil
}

func TestJSONIsStreamed(t *testing.T) {
	write, err := rootOf(t, spec.Spec{Range: "20000"}).Prepare(t.Context(), "json", Options{Depth: -1})
	if err != nil {
		t.Fatal(err)
	}
	var w longestWrite
	if err := write(&w); err != nil || w.longest > w.total/50 {
		t.Errorf("%d of %d bytes came at once, and the error is %v", w.longest, w.total, err)
	}
}
