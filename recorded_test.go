package hilo_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hilo/hilo"
)

// TestRecordedProbes compares the probes and the result of many searches with those in
// testdata/probes.txt, so that no change to them goes unseen. HILO_UPDATE=1 rewrites that file.
func TestRecordedProbes(t *testing.T) {
	var lines []string
	for _, subject := range slices.Sorted(maps.Keys(recordedSubjects)) {
		for _, kind := range slices.Sorted(maps.Keys(recordedKinds)) {
			for _, extra := range slices.Sorted(maps.Keys(recordedExtras)) {
				name := subject + " " + kind + " " + extra
				seed := fnv.New64()
				seed.Write([]byte(name))
				c := &recordedCase{Rand: rand.New(rand.NewPCG(seed.Sum64(), 0))}
				recordedSubjects[subject](c)
				recordedKinds[kind](c)
				recordedExtras[extra](c)
				if line := c.run(t); line != "" {
					lines = append(lines, name+": "+line)
				}
			}
		}
	}
	const path = "testdata/probes.txt"
	if os.Getenv("HILO_UPDATE") != "" {
		os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666)
	}
	text, err := os.ReadFile(path)
	recorded := strings.Split(strings.TrimSpace(string(text)), "\n")
	if err != nil || len(recorded) != len(lines) {
		t.Fatalf("%d searches were recorded, and %d were run: %v", len(recorded), len(lines), err)
	}
	for i, line := range lines {
		if line != recorded[i] {
			t.Errorf("\n got %s\nwant %s", line, recorded[i])
		}
	}
}

// A recordedCase is a search with the test that it is given.
type recordedCase struct {
	*rand.Rand
	problem hilo.Problem
	options hilo.SearchOptions
	subset  bool

	changed     func(x uint64) bool
	skipped     func(x uint64) bool
	noise       float64
	marks, undo int // So many verdicts are for values that were not asked for, or are taken back.
	lie         int // The probe with this number gives the wrong verdict.
}

const recordedValues = 60

var recordedSubjects = map[string]func(c *recordedCase){
	"line": func(c *recordedCase) {
		first := 2 + c.Uint64N(recordedValues-1)
		c.problem.Range = hilo.Range{Lo: 1, Hi: recordedValues}
		c.changed = func(x uint64) bool { return x >= first }
	},
	"chain":  func(c *recordedCase) { c.drawHistory(0) },
	"merges": func(c *recordedCase) { c.drawHistory(0.3) },
}

func (c *recordedCase) drawHistory(merges float64) {
	h := &hilo.History{Parents: [][]uint64{nil}, Good: []uint64{1}, Bad: recordedValues}
	first := 2 + c.Uint64N(recordedValues-1)
	changed := map[uint64]bool{}
	for x := uint64(2); x <= recordedValues; x++ {
		parents := []uint64{x - 1}
		if x > 5 && c.Float64() < merges {
			parents = []uint64{x - 2 - c.Uint64N(3), x - 1}
		}
		h.Parents = append(h.Parents, parents)
		changed[x] = x == first || slices.ContainsFunc(parents, func(p uint64) bool { return changed[p] })
	}
	c.options.History = h
	c.changed = func(x uint64) bool { return changed[x] }
}

var recordedKinds = map[string]func(c *recordedCase){
	"plain":      func(*recordedCase) {},
	"find-pass":  func(c *recordedCase) { c.options.FindPass = true },
	"known-ends": func(c *recordedCase) { c.options.KnownStart, c.options.KnownEnd = true, true },
	"check-ends": func(c *recordedCase) { c.options.CheckEnds = true },
	"max-fails":  func(c *recordedCase) { c.problem.MaxFails = 2 },
	"flaky":      func(c *recordedCase) { c.options.Flaky, c.noise = true, 0.3 },
	"exact":      func(c *recordedCase) { c.options.Measured = true },
	"noisy":      func(c *recordedCase) { c.options.Measured, c.noise = true, 10 },
	"all":        func(c *recordedCase) { c.options.All = true },
	"all-flaky":  func(c *recordedCase) { c.options.All, c.options.Flaky, c.noise = true, true, 0.1 },
	"all-noisy":  func(c *recordedCase) { c.options.All, c.options.Measured, c.noise = true, true, 5 },
	"subset":     func(c *recordedCase) { c.subset = true },
	"unbounded": func(c *recordedCase) {
		c.options.Unbounded = true
		if h := c.options.History; h != nil {
			h.Good = nil
		}
	},
	"unbounded-max-fails": func(c *recordedCase) { c.options.Unbounded, c.problem.MaxFails = true, 3 },
}

var recordedExtras = map[string]func(c *recordedCase){
	"alone":  func(*recordedCase) {},
	"priced": func(c *recordedCase) { c.problem.Price = c.drawSeries() },
	"prior":  func(c *recordedCase) { c.problem.Prior, c.problem.Objective = c.drawSeries(), hilo.Average },
	"builds": func(c *recordedCase) { c.options.BuildPrice = c.drawSeries() },
	"timed":  func(c *recordedCase) { c.options.Timed = true },
	"step":   func(c *recordedCase) { c.options.Step = 4 },
	"avoid":  func(c *recordedCase) { c.options.Avoid = []hilo.Range{{Lo: 2, Hi: 4}, {Lo: 28, Hi: 33}} },
	"repeat": func(c *recordedCase) { c.options.Repeat = 2 },
	"jobs":   func(c *recordedCase) { c.options.Jobs = 3 },
	"budget": func(c *recordedCase) { c.options.Budget = new(hilo.Whole(4)) },
	"marks":  func(c *recordedCase) { c.marks = 2 },
	"undo":   func(c *recordedCase) { c.undo = 2 },
	"lie":    func(c *recordedCase) { c.options.Repeat, c.lie = 2, 4 },
	"skips": func(c *recordedCase) {
		lo := 1 + c.Uint64N(40)
		c.skipped = func(x uint64) bool { return lo <= x && x < lo+12 || x%17 == 13 }
	},
	"skipped-ends":    func(c *recordedCase) { c.skipped = func(x uint64) bool { return x < 4 || x > recordedValues-2 } },
	"never-changes":   func(c *recordedCase) { c.changed = func(uint64) bool { return false } },
	"always-changed":  func(c *recordedCase) { c.changed = func(uint64) bool { return true } },
	"jobs-and-repeat": func(c *recordedCase) { c.options.Jobs, c.options.Repeat = 2, 2 },
}

func (c *recordedCase) drawSeries() hilo.Series {
	numbers := make([]int, recordedValues)
	for i := range numbers {
		numbers[i] = 1 + c.IntN(30)
	}
	return hilo.List(numbers)
}

func (c *recordedCase) verdict(x uint64) hilo.Verdict {
	c.lie--
	switch {
	case c.skipped != nil && c.skipped(x):
		return hilo.Skip
	case (c.changed(x) && c.Float64() >= c.noise) != c.options.FindPass != (c.lie == 0):
		return hilo.Fail
	}
	return hilo.Pass
}

// run returns the probes and the result, or "" if the options do not go together or give no fixed order.
func (c *recordedCase) run(t *testing.T) string {
	if c.subset {
		return c.runSubset(t)
	}
	isClocked := c.options.Jobs > 1 || c.options.Timed
	s, err := hilo.NewSearch(t.Context(), c.problem, c.options)
	if err != nil || c.options.Measured && isClocked {
		return ""
	}
	if c.options.Measured {
		_, err = s.Measure(t.Context(), func(_ context.Context, x uint64) (float64, bool, error) {
			number := 100 + c.noise*c.Float64()
			if c.changed(x) {
				number += 30
			}
			return number, c.skipped == nil || !c.skipped(x), nil
		})
	} else {
		err = c.drive(t, s)
	}
	if err != nil {
		t.Fatal(err)
	}
	r := s.Report()
	var probes []string
	for _, p := range r.Probes {
		probes = append(probes, fmt.Sprintf("%d%.1s", p.Value, p.Verdict))
	}
	result := fmt.Sprint(r.Ending, " ", r.Before, r.After, " ", r.Left, " cost ", r.Spent)
	for _, part := range r.Parts {
		result += fmt.Sprint(", ", part.Ending, " ", part.Left)
	}
	return shortened(probes) + " => " + result
}

// drive keeps as many probes running as there are jobs, and ends the oldest first.
func (c *recordedCase) drive(t *testing.T, s *hilo.Search) error {
	for range c.marks {
		x := 1 + c.Uint64N(recordedValues)
		s.Record(x, c.verdict(x))
	}
	var busy []uint64
	for step := range 3000 {
		for len(busy) < max(c.options.Jobs, 1) {
			x, ok, err := s.NextBeside(t.Context(), busy)
			if err != nil {
				return err
			}
			if !ok {
				break
			}
			busy = append(busy, x)
		}
		if len(busy) == 0 {
			break
		}
		o := hilo.Observation{Value: busy[0], Stopped: !s.Matters(busy[0]), Verdict: c.verdict(busy[0])}
		o.Took = time.Duration(1+9*(o.Verdict-hilo.Pass)) * time.Second
		s.Observe(o)
		busy = busy[1:]
		if step == 3 {
			for range c.undo {
				s.Undo()
			}
		}
	}
	return nil
}

func (c *recordedCase) runSubset(t *testing.T) string {
	if c.options.History != nil || c.options.Jobs > 1 {
		return ""
	}
	members := c.Perm(recordedValues)
	var probes []string
	o := hilo.SubsetOptions{Price: c.problem.Price, Prior: c.problem.Prior, Budget: c.options.Budget, Repeat: c.options.Repeat}
	set, ending, err := hilo.Subset(t.Context(), members, o, func(_ context.Context, chosen []int) (hilo.Verdict, error) {
		probes = append(probes, fmt.Sprint(len(chosen)))
		c.lie--
		switch {
		case c.skipped != nil && c.skipped(uint64(len(chosen))):
			return hilo.Skip, nil
		case (slices.Contains(chosen, 0) && slices.Contains(chosen, 1) && slices.Contains(chosen, 2)) != (c.lie == 0):
			return hilo.Fail, nil
		}
		return hilo.Pass, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(shortened(probes), " => ", ending, " ", len(set), " members")
}

// shortened writes the first probes, and a hash of the rest.
func shortened(probes []string) string {
	const shown = 16
	if len(probes) <= shown {
		return strings.Join(probes, " ")
	}
	hash := sha256.Sum256([]byte(strings.Join(probes, " ")))
	return fmt.Sprintf("%s and %d more, %x", strings.Join(probes[:shown], " "), len(probes)-shown, hash[:3])
}
