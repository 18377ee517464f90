package searches

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/spf13/cobra"
)

// afterProbes hands check a search of 1..1024 that has had some probes, such as "5p 9f", of which each took so long.
func afterProbes(t *testing.T, setup search.Setup, probes string, took time.Duration, check func(*session)) {
	r := newRequest(console.New(nil, io.Discard, io.Discard), new(cobra.Command), search.Setup{})
	r.cmd.SetContext(t.Context())
	setup.Values = &search.Values{Range: "1..1024"}
	verdicts := map[byte]evidence.Verdict{'p': evidence.Pass, 'f': evidence.Fail, 's': evidence.Skip}
	r.withSession(setup, func(s *session) {
		for text := range strings.FieldsSeq(probes) {
			x, _ := strconv.ParseUint(text[:len(text)-1], 10, 64)
			if err := s.Record(t.Context(), evidence.Observation{Value: x, Verdict: verdicts[text[len(text)-1]], Took: took}); err != nil {
				t.Fatal(err)
			}
		}
		check(s)
	})
}

func TestVisitsShareALine(t *testing.T) {
	for _, c := range []struct {
		setup  search.Setup
		probes string
		took   time.Duration
		want   string
	}{
		{search.Setup{}, "5p 6p", 0, "probe 1: 5 pass|probe 2: 6 pass|"},
		{search.Setup{Repeat: 2}, "5p 5p 6p 6p", 0, "probes 1-2: 0 of 2 failed at 5|probes 3-4: 0 of 2 failed at 6|"},
		{search.Setup{Flaky: true}, "5p 6p 7p 9f 9p 9f 8s 7p", 0, "probes 1-3: 0 of 3 failed at 3 values|probes 4-6: 2 of 3 failed at 9|probe 7: 8 skip|probe 8: 7 pass|"},
		{search.Setup{Flaky: true, Builds: true}, "5p 6p 6f", 0, "probe 1: 5 pass|probes 2-3: 1 of 2 failed at 6|"},
		{search.Setup{Flaky: true}, "5p 5p 5p", 3 * time.Minute, "probes 1-2: 0 of 2 failed at 5|probe 3: 5 pass|"},
	} {
		afterProbes(t, c.setup, c.probes, c.took, func(s *session) {
			got := ""
			for _, v := range s.visits() {
				got += s.visitLine(v) + "|"
			}
			if got != c.want {
				t.Errorf("%s reads as\n%s; want\n%s", c.probes, got, c.want)
			}
		})
	}
}

func TestTheTimeLeftFollowsThePaceSoFar(t *testing.T) {
	for _, c := range []struct {
		setup        search.Setup
		probes, want string
	}{
		{search.Setup{}, "", "probe 1"},
		{search.Setup{}, "512p 768f", "probe 3, perhaps 8 min left"},
		{search.Setup{Confirm: 1, Repeat: 2}, "512f 512f", "probe 3, perhaps 20 min left"},
		{search.Setup{All: true}, "512p 768f", "probe 3"},
	} {
		afterProbes(t, c.setup, c.probes, time.Minute, func(s *session) {
			if got := s.howFar(); got != c.want {
				t.Errorf("after %q it says %q; want %q", c.probes, got, c.want)
			}
		})
	}
}

func TestTicksAreRoundAndCoverTheSpan(t *testing.T) {
	for s, want := range map[span]string{
		{66.38, 399.4}:     "0 100 200 300 400",
		{0.107, 0.131}:     "0.105 0.110 0.115 0.120 0.125 0.130 0.135",
		{-0.7, 1.2}:        "-1.0 -0.5 0.0 0.5 1.0 1.5",
		{1200450, 1200452}: "1200450.0 1200450.5 1200451.0 1200451.5 1200452.0",
		{1e6, 3e6}:         "1,000,000 1,500,000 2,000,000 2,500,000 3,000,000",
		{0, 1e100}:         "0 2e+99 4e+99 6e+99 8e+99 1e+100",
		{7, 7}:             "6 8",
		{0, 0}:             "0.0",
	} {
		var labels []string
		for _, tick := range s.ticks(0) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v has the ticks %s; want %s", s, got, want)
		}
	}
}

func TestCrowdedLabelsLeaveRoomForACulpritAndItsParent(t *testing.T) {
	d := new(drawing)
	for i := range 300 {
		d.columns = append(d.columns, &column{Short: fmt.Sprint("v", i), IsCulprit: i == 123})
	}
	d.drawColumns()
	labels := regexp.MustCompile(`translate\((\S+) [^>]*>(v\d+)`).FindAllStringSubmatch(d.String(), -1)
	if len(labels) < 20 || labels[0][2] != "v123" || labels[1][2] != "v122" {
		t.Fatalf("the labels are %q", labels)
	}
	for i, a := range labels {
		for _, b := range labels[:i] {
			ax, _ := strconv.ParseFloat(a[1], 64)
			bx, _ := strconv.ParseFloat(b[1], 64)
			if max(ax-bx, bx-ax) < 12.5 {
				t.Errorf("%s runs into %s", a[2], b[2])
			}
		}
	}
}

func TestALongLabelKeepsItsEnd(t *testing.T) {
	if got, want := label("nightly-build-2024-03-17"), "nightly-…024-03-17"; got != want {
		t.Errorf("the label is %s; want %s", got, want)
	}
}

func TestOnlyBracesThatMayBeAnothersGetANote(t *testing.T) {
	s := &session{request: &request{cmd: new(cobra.Command)}}
	for line, want := range map[string]bool{
		"./test.sh {}": false, "cache/{}/app --rev={}": false, "./find-bug {}": false, "find . -name x": false,
		"find . -exec cat {} ;": true, "ls | xargs -I {} cat": true, "x = {}": true, "struct{}": true, "f({})": true,
	} {
		if got := s.mayMeanBraces(&probe.Command{Args: strings.Fields(line), Placeholder: "{}"}); got != want {
			t.Errorf("%s gets a note: %v", line, got)
		}
	}
}

// A name that is no fact would only show when its phrase is said, and a fact that no phrase names is dead.
func TestPhrasesAndFactsAgree(t *testing.T) {
	namesIn := func(pattern, text string) (names []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
		return names
	}
	var facts, named []string
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		if file == "phrase.go" {
			facts = namesIn(`case "(\w+)":`, string(text))
		} else if !strings.HasSuffix(file, "_test.go") {
			named = append(named, namesIn(`\$\{?([a-z]\w*)`, string(text))...)
		}
	}
	slices.Sort(facts)
	slices.Sort(named)
	if named = slices.Compact(named); facts == nil || !slices.Equal(facts, named) {
		t.Errorf("the facts are\n%v, and the phrases name\n%v", facts, named)
	}
}
