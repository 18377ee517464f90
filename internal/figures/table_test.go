package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = `goos: linux
cpu: A Processor
BenchmarkSkips/runs_of_2-2 	       1	2500000000 ns/op	        14.44 %wrong
--- BENCH: BenchmarkSkips/runs_of_2-2
    skips_test.go:9: a note
BenchmarkSkips/the_prior_1/x-16	  800000	      1536 ns/op	      1451 cost	   0.06251 %wrong
BenchmarkSkips/one_core	       9	    999700 ns/op
PASS
`

func TestTabulate(t *testing.T) {
	const want = `| runs of 2 | – | 2.5 s | 14.4% |
| the prior 1/x | 1451 | 1.54 µs | 0.0625% |
| one core | – | 1 ms | – |
`
	if got, err := tabulate(sample, []string{"cost", "ns/op", "%wrong"}); got != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
	}
}

// A benchmark that is skipped or renamed must not leave an empty table, nor a renamed unit an empty column.
func TestAMissingUnitIsAnError(t *testing.T) {
	for output, unit := range map[string]string{"--- SKIP: BenchmarkSkips\nPASS\n": "ns/op", sample: "wrong"} {
		if rows, err := tabulate(output, []string{unit}); err == nil {
			t.Errorf("%s gives %q", unit, rows)
		}
	}
}

// A table under a misspelt comment would keep the figures of an earlier run.
func TestEveryTableIsRewritten(t *testing.T) {
	for _, page := range pages {
		data, err := os.ReadFile(filepath.Join("..", "..", page))
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		tables := table.FindAllStringSubmatch(text, -1)
		if comments := strings.Count(text, "<!--"); len(tables) == 0 || !machineLine.MatchString(text) || comments != len(tables)+1 {
			t.Errorf("%s has %d comments, and %d tables that are rewritten", page, comments, len(tables))
		}
		for _, match := range tables {
			headings := strings.Split(match[1], "\n")[1]
			if strings.Count(headings, "|") != len(strings.Fields(match[4]))+2 {
				t.Errorf("%s: the units %s do not fit the headings %s", page, match[4], headings)
			}
		}
	}
}
