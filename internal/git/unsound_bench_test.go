package git

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// A simulatedTest returns the message of a run at a commit, or "" for a pass.
type simulatedTest func(commit uint64) string

const (
	theBug      = "FAIL: the total is 41, want 42"
	anotherFail = "cannot write the cache: no space left"
)

// onRun returns a test that gives another failure on some of its runs, which count from 1.
func onRun(isHit func(run int) bool, otherwise simulatedTest) simulatedTest {
	runs := 0
	return func(commit uint64) string {
		if runs++; isHit(runs) {
			return anotherFail
		}
		return otherwise(commit)
	}
}

// showsBug returns a test that shows the bug of a culprit in a share of its runs.
func showsBug(random *rand.Rand, culprit uint64, share float64) simulatedTest {
	return func(commit uint64) string {
		if commit >= culprit && random.Float64() < share {
			return theBug
		}
		return ""
	}
}

var unsoundTests = []struct {
	name string
	make func(random *rand.Rand, culprit uint64) simulatedTest
}{
	{"always tells the truth", func(r *rand.Rand, culprit uint64) simulatedTest { return showsBug(r, culprit, 1) }},
	{"fails everywhere from some run on, as on a full disk", func(r *rand.Rand, culprit uint64) simulatedTest {
		first := 1 + r.IntN(8)
		return onRun(func(run int) bool { return run >= first }, showsBug(r, culprit, 1))
	}},
	{"leaves state behind once it has failed", func(_ *rand.Rand, culprit uint64) simulatedTest {
		message := ""
		return func(commit uint64) string {
			if commit >= culprit {
				message = theBug
			}
			return message
		}
	}},
	{"has one stray fail", func(r *rand.Rand, culprit uint64) simulatedTest {
		stray := 1 + r.IntN(8)
		return onRun(func(run int) bool { return run == stray }, showsBug(r, culprit, 1))
	}},
	{"also fails for another reason in earlier commits", func(r *rand.Rand, culprit uint64) simulatedTest {
		ends := []uint64{r.Uint64N(culprit), r.Uint64N(culprit)} // The commit before the culprit still passes.
		sound := showsBug(r, culprit, 1)
		return func(commit uint64) string {
			if max(1, slices.Min(ends)) <= commit && commit < slices.Max(ends) {
				return anotherFail
			}
			return sound(commit)
		}
	}},
	{"shows the bug in 9 runs of 10", func(r *rand.Rand, culprit uint64) simulatedTest { return showsBug(r, culprit, 0.9) }},
	{"shows the bug in 1 run of 2", func(r *rand.Rand, culprit uint64) simulatedTest { return showsBug(r, culprit, 0.5) }},
}

// A simulatedProber runs a test on the values of a history without branches, whose good end has the last value.
type simulatedProber struct {
	test simulatedTest
	good uint64
}

func (simulatedProber) Arrive(context.Context, uint64, int) error { return nil }
func (simulatedProber) Close() error                              { return nil }

func (p simulatedProber) Probe(_ context.Context, x uint64, _ int) (evidence.Observation, error) {
	message := p.test(x % p.good)
	o := evidence.Observation{Verdict: evidence.Fail, Lines: probe.HashLines("running the tests\n"+message, "")}
	if message == "" {
		o.Verdict = evidence.Pass
	}
	return o, nil
}

// BenchmarkUnsound counts the searches of 100 commits that name a wrong one, beside those of git bisect run. That
// asks git rev-list --bisect for each commit, whose answers are kept here to save time.
func BenchmarkUnsound(b *testing.B) {
	const commits, searches = 100, 10_000
	ctx, r := b.Context(), &Repo{dir: b.TempDir()}
	r.reader().git("init", "-b", "main")
	r.reader().run(strings.Repeat("commit refs/heads/main\ncommitter test <test@example.com> 0 +0000\ndata 0\n", commits+1), "fast-import")
	ends := r.reader().resolve(fmt.Sprint("HEAD~", commits), "HEAD")
	h, err := read(r, Query{Good: ends[:1], Bad: ends[1]})
	if err != nil {
		b.Fatal(err)
	}
	hashes := append(ends[:1:1], h.Hashes...)
	chosen := map[[2]uint64]uint64{}
	byGit := func(test simulatedTest) (blamed uint64, probes float64) {
		good, bad := uint64(0), uint64(commits)
		for ; bad-good > 1; probes++ {
			left := [2]uint64{good, bad}
			if chosen[left] == 0 {
				hash := r.reader().git("rev-list", "--bisect", hashes[bad], "^"+hashes[good])
				chosen[left] = h.Values[hash]
			}
			if x := chosen[left]; test(x) == "" {
				good = x
			} else {
				bad = x
			}
		}
		return bad, probes
	}
	problem := core.Problem{Lo: 1, End: commits + 2, Threshold: true, Average: true, Price: core.Constant{Value: exact.Int(1)}}
	for _, unsound := range unsoundTests {
		b.Run(unsound.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(5, 5))
			sums := map[string]float64{"%wrong": 0, "%no-answer": 0, "git-%wrong": 0}
			for range searches {
				culprit := 1 + random.Uint64N(commits)
				s, err := search.New(ctx, search.Setup{Confirm: 1, Resolved: search.Resolved{Problem: problem, History: &h.History}})
				if err == nil {
					err = s.Resume(ctx)
				}
				if err == nil {
					err = s.Run(ctx, simulatedProber{unsound.make(random, culprit), commits + 1}, nil)
				}
				if err != nil {
					b.Fatal(err)
				}
				if result := s.Result(); result.Ending != evidence.Found {
					sums["%no-answer"] += 100
				} else if result.After.Value != culprit {
					sums["%wrong"] += 100
				}
				sums["probes"] += float64(len(s.Log()))
				blamed, probes := byGit(unsound.make(random, culprit))
				sums["git-probes"] += probes
				if blamed != culprit {
					sums["git-%wrong"] += 100
				}
			}
			for name, sum := range sums {
				b.ReportMetric(sum/searches, name)
			}
		})
	}
}
