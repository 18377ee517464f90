package plantree

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

func read(text string, flags spec.Spec) (f *File, err error) {
	err = core.Catch(func() { f = Read(text, flags) })
	return f, err
}

func replay(text string) (r Replay, err error) {
	err = core.Catch(func() {
		f := Read(text, spec.Spec{})
		r = f.Check(context.Background(), core.Must(f.Spec.Build()))
	})
	return r, err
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
			got, err := replay(text)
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
		guess(`{"guess": 2, "lower": {"answer": 1}}`):                                      "at plan.higher: this branch is missing, so the plan never finds 3",
		guess(`{"guess": 4}`):                                                              "at plan: the guess 4 is outside its range, 1..3",
		guess(`{"guess": 1.5}`):                                                            "the guess 1.5 is outside",
		guess(`{"guess": 1, "higher": {"guess": 1}}`):                                      "at plan.higher: the guess 1 is outside its range, 2..3",
		guess(`{"guess": 1, "higher": {"answer": 2}}`):                                     "ends before the value is known: 2..3 is left",
		guess(`{"guess": 2, "lower": {"answer": 3}}`):                                      "at plan.lower: the plan answers 3, but here it is 1",
		guess(`{"guess": 1, "lower": {"answer": 0}}`):                                      "leave this branch out",
		guess(`{"guess": 2, "answer": 2}`):                                                 "does both",
		guess(`{"cut": true}`):                                                             "without --depth",
		guess(`{"guess": 1, "pass": {}}`):                                                  "does not belong to the guess game",
		probe(`{"guess": 1}`):                                                              "does not belong to the threshold game",
		guess(`{"guess": -1}`):                                                             "the guess -1 is outside",
		guess(`{"guess": 2, "lower": {"answer": null}}`):                                   "answers null, but here it is 1",
		guess(`{"guess": 2, "lower": {"answer": 1, "lower": {}}}`):                         `or else only "answer"`,
		guess(`{"guess": 3, "lower": {"guess": 2, "lower": {"answer": 1}}, "higher": {}}`): "at plan.higher: no value",
		probe(`{"probe": 2}`):                                                              "the probe 2 is outside its range, 1..1",
		`{"lo": 0, "hi": 1, "plan": {"guess": 0, "lower": {}}}`:                            "at plan.lower: no value",
		`{"hi": 2, "max_fails": 1, "plan": {"probe": 2, "fail": {"probe": 1}}}`:            "at plan.fail: the probe 1 could be fail number 2",
		guess(`{}`): `a node needs "guess"`,
		probe(`{"probe": 1, "fail": {"answer": 1}}`):                                                 "never finds none",
		probe(`{"probe": 1, "fail": {"answer": null}}`):                                              "answers null, but here 1 fails first",
		probe(`{"probe": 1, "fail": {"probe": 1}}`):                                                  "known by now",
		`{"hi": 3, "cost": 3, "plan": {"guess": 2, "lower": {"guess": 1}, "higher": {"answer": 3}}}`: "at cost: the plan claims 3, but its worst cost is 2",
	} {
		var fault *Fault
		if _, err := replay(text); !errors.As(err, &fault) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func TestBrokenFiles(t *testing.T) {
	many := `{"hi": 1, "plan": {}`
	for i := range maxFields {
		many += fmt.Sprintf(`, "x%d": 0`, i)
	}
	for text, want := range map[string]string{
		"":                                   "unexpected end",
		"[1]":                                "at the start: this array does not belong",
		`{"hi": 1, "plan": {"answer": 1}} 2`: "after top-level value",
		"{\n\"hi\": ?":                       "line 2, column 7",
		`{"hi": 1}`:                          `"plan" is missing`,
		`{"plan": {}}`:                       `"hi" is missing`,
		`{"version": 2, "plan": []}`:         `version 1, not "2"`,
		`{"hi": 1, "hi": 2}`:                 "at hi: this second value",
		`{"price": "x", "price": [1]}`:       "at price: this second value",
		`{"plan": {"guess": "a"}}`:           "at plan.guess: this value, which must be a number",
		`{"plan": {"lower": 1}}`:             "at plan.lower: this number does not belong",
		`{"hi": "a", "plan": {}}`:            `"a" is not`,
		many + "}":                           "more than 100 fields",

		`{"plan": {"lower": {"answer": 1}, "lower": {"answer": 3}}}`: "at plan.lower.answer: this second value",

		`{"hi": 3, "price": [1, 2], "plan": {}}`:            "one entry for each value",
		`{"hi": 2, "labels": ["a"], "plan": {}}`:            "one entry for each value",
		`{"hi": 1, "labels": [], "price": [1], "plan": {}}`: "one entry for each value",
		`{"lo": 0, "hi": 1, "labels": ["a"], "plan": {}}`:   "one entry for each value",
		`{"hi": 2, "price": [1, null], "plan": {}}`:         "is not a decimal number",
		`{"hi": 1, "labels": [1], "plan": {}}`:              "not a proper list",

		`{"plan": ` + strings.Repeat(`{"lower":`, 1e5):                                  "max depth",
		`{"x": ` + strings.Repeat("[", 1e5):                                             "max depth",
		`{"hi": 1, "plan": {}, "price": [` + strings.Repeat("1,", spec.MaxRows) + "1]}": "more than 10000000 entries",
	} {
		if _, err := read(text, spec.Spec{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v, want %q", text, err, want)
		}
	}
}

func TestFlagsSupplyWhatAPlanLeavesOut(t *testing.T) {
	const text = `{"hi": "1", "price": 2, "note": [1], "depth": 3, "plan": {"probe": 1}}`
	f, err := read(text, spec.Spec{Cost: "2", Objective: "average"})
	want := spec.Spec{Range: "1..1", Game: "threshold", Objective: "average", Cost: "2"}
	if err != nil || f.Spec != want || !slices.Equal(f.Unknown, []string{"note"}) {
		t.Errorf("got %+v, %v", f, err)
	}
	if _, err := read(text, spec.Spec{Cost: "x"}); err == nil {
		t.Error("a flag contradicts the plan")
	}
	if _, err := read(`{"hi": 1, "price": [2], "plan": {}}`, spec.Spec{File: new(spec.Table)}); err == nil {
		t.Error("a price file contradicts the plan")
	}
}

func TestNumbersMayBeInQuotes(t *testing.T) {
	got, err := replay(`{"hi": "2", "cost": "1.5", "price": ["1.5", 9], "plan": {"guess": "1", "higher": {"answer": "2"}}}`)
	if err != nil || got.Worst.String() != "1.5" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`{"version":1,"game":"guess","lo":1,"hi":3,"cost":2,"plan":{"guess":2,"lower":{"answer":1},"higher":{"answer":3}}}`)
	f.Add(`{"hi":1,"price":[2],"labels":["a"],"prior":"x","plan":{"probe":1,"fail":{"answer":1},"pass":{"answer":"none"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := replay(text); err == nil && r.Mean.Round(9).Cmp(r.Worst.Round(9)) > 0 {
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
	var w longestWrite
	rootOf(t, spec.Spec{Range: "20000"}).Write(t.Context(), &w, "json", Options{Depth: -1})
	if w.longest > w.total/50 {
		t.Errorf("%d of %d bytes came at once", w.longest, w.total)
	}
}
