package search

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
)

func TestAConflictIsNamedAsItsUserKnowsIt(t *testing.T) {
	capped := Resolved{Problem: core.Problem{MaxFails: 2}}
	mean := Resolved{Problem: core.Problem{Average: true}}
	for _, c := range []struct {
		setup            Setup
		command, library string // An empty text says that there is no conflict.
	}{
		{Setup{Repeat: 2, Flaky: true, Resolved: mean}, "--flaky does not go with --repeat", "Flaky does not go with Repeat"},
		{Setup{Confidence: 0.9}, "goes with --flaky", "goes with Flaky"},
		{Setup{Confidence: 1, Flaky: true, Resolved: mean}, "--confidence is not", "Confidence is not"},
		{Setup{Jobs: MaxJobs + 1}, "--jobs must", "Jobs must"},
		{Setup{Resolved: capped, FindPass: true}, "with --find pass", "with FindPass"},
		{Setup{Resolved: capped, CheckEnds: true}, "--check-ends", "CheckEnds"},
		{Setup{Resolved: Resolved{Timed: true, Priced: true}}, "--cost time does not go with other prices", "Timed does not go with other prices"},
		{Setup{Resolved: Resolved{History: new(History)}, Last: "fail"}, "its own ends", "its own ends"},
		{Setup{Flaky: true}, "--objective worst", ""},
		{Setup{Resolved: Resolved{Unbounded: true}, Last: "fail"}, "without an upper end", ""},
		{Setup{Resolved: capped, Jobs: 3, Before: "pass"}, "", ""},
	} {
		typed := c.setup
		typed.Values = new(Values)
		for want, err := range map[*string]error{&c.command: typed.Check(), &c.library: c.setup.Check()} {
			if (err == nil) != (*want == "") || err != nil && !strings.Contains(err.Error(), *want) {
				t.Errorf("%+v gives %v, want %q", c.setup, err, *want)
			}
		}
	}
}

// Each name that a row refers to must be a row, or the rule would never apply.
func TestTheTableNamesOnlyItsOwnRows(t *testing.T) {
	for _, s := range []Setup{{Values: new(Values)}, {Commits: new(Commits)}} {
		table := s.Options()
		for _, o := range table {
			for flag := range strings.FieldsSeq(o.Refuses + " " + o.Needs) {
				if !slices.ContainsFunc(table, func(other Option) bool { return other.Flag == flag }) {
					t.Errorf("%s names %s", o.Flag, flag)
				}
			}
		}
	}
}

// stored returns what a new journal keeps of a setup.
func stored(t *testing.T, s Setup) (*journal.Setup, error) {
	path := filepath.Join(t.TempDir(), "journal")
	j, err := journal.Open(path, s.Identity())
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	if err := s.store(j); err != nil {
		return nil, err
	}
	j.Begin()
	j.AppendUndo()
	contents, err := journal.Read(path, journal.Parse)
	if err != nil {
		t.Fatal(err)
	}
	return contents.Setup, nil
}

// kept has every field that a journal keeps, by the names that it must always have.
const kept = `{"values":{"range":"1..9","step":"2","candidates":{"name":"a","text":"b"},"sort":"version","skip":["3"],"print_before":true},` +
	`"prices":{"objective":"worst","cost":"1","pass_cost":"2","fail_cost":"3","prior":"x","file":{"name":"c","text":"d"},"max_fails":"4","budget":"5"},` +
	`"find_pass":true,"before":"fail","last":"pass","check_ends":true,"repeat":2,"max_skips":3,"flaky":true,"confidence":0.9}`

func TestAJournalKeepsASetupButNotWhatToRun(t *testing.T) {
	want, err := Load(&journal.Setup{Search: json.RawMessage(kept)})
	if err != nil {
		t.Fatal(err)
	}
	s := want
	s.ByHand = true
	s.Jobs = 3
	s.Test.Command = []string{"rm"}
	record, _ := stored(t, s)
	got, err := Load(record)
	if err != nil || string(record.Search) != kept || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as %+v, %v", record.Search, got, err)
	}

	s.ByHand = false
	record, _ = stored(t, s)
	if got, _ := Load(record); got.Prices.Budget != "" {
		t.Errorf("a command's budget of %s is kept", got.Prices.Budget)
	}
}

func TestALongSetupKeepsOnlyItsCap(t *testing.T) {
	s := Setup{Values: &Values{Candidates: &File{Text: strings.Repeat("a", journal.MaxSetup)}}, Prices: Prices{MaxFails: "2"}}
	record, _ := stored(t, s)
	if got, err := Load(record); err != nil || !record.Partial || got.Values != nil || got.Prices.MaxFails != "2" {
		t.Errorf("it reads as %+v, %v", got.Prices, err)
	}
	s.ByHand = true
	if _, err := stored(t, s); err == nil {
		t.Error("a search by hand begins without its list")
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(kept)
	f.Add(`{"commits":{"good":["a"],"bad":"b"},"values":{}}`)
	f.Add(`{}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Load(&journal.Setup{Search: json.RawMessage(text)})
		if err == nil && ((s.Values == nil) == (s.Commits == nil) || s.Test.Command != nil || s.Journal != "") {
			t.Errorf("%s reads as %+v", text, s)
		}
	})
}
