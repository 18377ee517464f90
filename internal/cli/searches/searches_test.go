package searches

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/spf13/cobra"
)

func TestReleasedArgumentsReadAsASetup(t *testing.T) {
	inputs := map[string][]string{
		"--candidates -": {"a\n"},
		"--costs c.csv":  {"commit,cost\nv2,1\n"},
		"--skip v3":      {"3"},
		"directory":      {"docs"},
		"commits " + journal.HashOf([]string{"v0", "v1", "HEAD", "HEAD"}): {"0", "1", "9", "9"},
		"commits " + journal.HashOf([]string{"v2"}):                       {"2"},
	}
	for args, want := range map[string]string{
		"run 1 .. 9 --step=2 --skip=3 --skip=5..7 --print=BEFORE --passes-before=true --last-fails=false --repeat=1e1 --max-skips=010": `{"values":{"range":"1 .. 9","step":"2","skip":["3","5..7"],"print_before":true},"before":"pass","repeat":10,"max_skips":10}`,
		"run --candidates=- --sort=version --find=pass --fails-before=true --last-passes=true --flaky=true --confidence=90%":           `{"values":{"candidates":{"name":"stdin","text":"a\n"},"sort":"version"},"find_pass":true,"before":"fail","last":"pass","flaky":true,"confidence":0.9}`,
		"run 9 --game=threshold --objective=worst --cost=x==1 --pass-cost=2 --fail-cost=3 --prior=x --max-fails=2 --budget=1h":         `{"values":{"range":"9"},"prices":{"objective":"worst","cost":"x==1","pass_cost":"2","fail_cost":"3","prior":"x","max_fails":"2","budget":"1h"}}`,
		"git v0.. --good=v1 --skip=v3 --path=. --first-parent=true --costs=c.csv":                                                      `{"commits":{"good":["0","1"],"bad":"9","skip":["3"],"logged_bad":"9","paths":["."],"folder":"docs","first_parent":true,"listed":{"v2":"2"}},"prices":{"file":{"name":"c.csv","text":"commit,cost\nv2,1\n"}}}`,

		"run 9 -- touch ran":     "damaged",
		"run 9 --log=file":       "damaged",
		"run 9 --repeat=x":       "damaged",
		"run --candidates=other": "damaged",
		"git v5..":               "damaged",
		"":                       "does not hold",
	} {
		s, err := load(t.Context(), &journal.Setup{Args: strings.Fields(args), Inputs: inputs})
		got, _ := json.Marshal(s)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && string(got) != want {
			t.Errorf("%s reads as\n%s, %v; want\n%s", args, got, err, want)
		}
	}
}

func FuzzArguments(f *testing.F) {
	f.Add("run 1..9 --step=2 --confidence=9%")
	f.Add("git a..b --good=c --costs=d")
	f.Fuzz(func(t *testing.T, args string) {
		s, err := load(t.Context(), &journal.Setup{Args: strings.Fields(args)})
		if err == nil && (s.Values == nil || s.Test.Command != nil) { // Commits cannot do without inputs.
			t.Errorf("%q reads as %+v", args, s)
		}
	})
}

func TestAMarkBetweenStepsCountsForTheStepThatItDecides(t *testing.T) {
	for _, c := range []struct {
		values   search.Values
		findPass bool
		verdict  evidence.Verdict
		text     string
		want     string
	}{
		{search.Values{Range: "1..25", Step: "10"}, false, evidence.Pass, "11", "11  <nil>"},
		{search.Values{Range: "1..25", Step: "10"}, false, evidence.Pass, "23", "21 23 <nil>"},
		{search.Values{Range: "1..25", Step: "10"}, false, evidence.Fail, "23", "25 23 <nil>"},
		{search.Values{Range: "1..25", Step: "10"}, true, evidence.Fail, "23", "21 23 <nil>"},
		{search.Values{Range: "1..25", Step: "10"}, false, evidence.Skip, "23", "between 21 and 25"},
		{search.Values{Range: "1..25"}, false, evidence.Pass, "26", "outside the range"},
		{search.Values{Range: "0.1..0.9"}, false, evidence.Fail, "0.25", "3 0.25 <nil>"},
	} {
		r := newRequest(console.New(nil, io.Discard, io.Discard), new(cobra.Command), search.Setup{})
		r.cmd.SetContext(t.Context())
		r.withSession(search.Setup{Values: &c.values, FindPass: c.findPass}, func(s *session) {
			var x uint64
			var near string
			err := core.Catch(func() { x, near = s.subject.locate(c.text, c.verdict) })
			if got := fmt.Sprintln(x, near, err); !strings.Contains(got, c.want) {
				t.Errorf("a %v at %s in %+v is %s", c.verdict, c.text, c.values, got)
			}
		})
	}
}

// Each name that a row of the command refers to must be a row, or the rule would never apply.
func TestTheCommandNamesOnlyRows(t *testing.T) {
	r := &request{Console: new(console.Console), cmd: new(cobra.Command)}
	table := r.table(&search.Setup{Commits: new(search.Commits)})
	for _, o := range table {
		for flag := range strings.FieldsSeq(o.Refuses + " " + o.Needs) {
			if !slices.ContainsFunc(table, func(other option) bool { return other.Flag == flag }) {
				t.Errorf("%s names %s", o.Flag, flag)
			}
		}
	}
}
