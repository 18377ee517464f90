package git

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hilo/hilo"
)

// realHistory returns all of the history of HEAD after its first commit, in the repository
// that HILO_HISTORY names, and for any culprit the commits that fail.
func realHistory(b *testing.B) (*Repo, *History, func(culprit uint64) []bool) {
	if os.Getenv("HILO_HISTORY") == "" {
		b.Skip("HILO_HISTORY does not name a git repository")
	}
	r, err := Open(b.Context(), os.Getenv("HILO_HISTORY"))
	if err != nil {
		b.Fatal(err)
	}
	root := r.reader().git("rev-list", "--first-parent", "--max-parents=0", "HEAD")
	head := r.reader().resolve("HEAD")
	h, err := read(r, Query{Good: []string{root}, Bad: head[0]})
	if err != nil {
		b.Fatal(err)
	}
	return r, h, func(culprit uint64) []bool {
		fails := make([]bool, len(h.Hashes)+1)
		for x := culprit; x <= h.Bad; x++ {
			fails[x] = x == culprit || slices.ContainsFunc(h.Parents[x-1], func(p uint64) bool { return fails[p] })
		}
		return fails
	}
}

func simulate(b *testing.B, h *History, prices []int, confirm int, verdict func(x uint64) hilo.Verdict) hilo.Report {
	s, err := hilo.NewSearch(b.Context(), hilo.Problem{Objective: hilo.Average, Price: hilo.List(prices)}, hilo.SearchOptions{History: &h.History, Confirm: confirm})
	if err != nil {
		b.Fatal(err)
	}
	report, err := s.Run(b.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) { return verdict(x), nil })
	if err != nil {
		b.Fatal(err)
	}
	return report
}

var verdictOf = map[bool]hilo.Verdict{false: hilo.Pass, true: hilo.Fail}

// BenchmarkCulprits takes every fifth commit in turn as the first bad one, and compares the mean cost of
// finding it with that of the commits that git chooses.
func BenchmarkCulprits(b *testing.B) {
	r, h, failing := realHistory(b)
	random := rand.New(rand.NewPCG(1, 1))
	equal, cached := slices.Repeat([]int{1}, len(h.Hashes)), make([]int, len(h.Hashes))
	for i := range cached {
		cached[i] = []int{1, 30, 30}[random.IntN(3)]
	}
	chosen := map[string]string{} // It keeps git's answers, to save time.
	costByGit := func(prices []int, fails []bool) (cost float64) {
		for bad, good := h.Hashes[h.Bad-1], "^"+h.Hashes[h.Good[0]-1]; ; {
			if chosen[bad+good] == "" {
				chosen[bad+good] = r.reader().git(append([]string{"rev-list", "--bisect", bad}, strings.Fields(good)...)...)
			}
			hash := chosen[bad+good]
			if hash == bad {
				return cost
			}
			x := h.Values[hash]
			cost += float64(prices[x-1])
			if fails[x] {
				bad = hash
			} else {
				good += " ^" + hash
			}
		}
	}
	row := func(name string, prices []int) {
		b.Run(name, func(b *testing.B) {
			sums, searches := map[string]float64{}, 0.0
			for culprit := uint64(1); culprit <= h.Bad; culprit += 5 {
				searches++
				fails := failing(culprit)
				for confirm, unit := range []string{"unconfirmed-cost", "cost"} {
					report := simulate(b, h, prices, confirm, func(x uint64) hilo.Verdict { return verdictOf[fails[x]] })
					if report.Ending != hilo.Found || report.After.Value != culprit {
						b.Fatalf("%+v; want %d", report, culprit)
					}
					sums[unit] += report.Spent.Float64()
				}
				sums["git-cost"] += costByGit(prices, fails)
			}
			for unit, sum := range sums {
				b.ReportMetric(sum/searches, unit)
			}
		})
	}
	row("every commit costs 1", equal)
	row("a third of the commits cost 1, and the rest 30", cached)
}

// BenchmarkFlakyBuilds plants a failure that shows in half the runs, where a build takes 60 runs.
func BenchmarkFlakyBuilds(b *testing.B) {
	const searches = 40
	_, h, failing := realHistory(b)
	random := rand.New(rand.NewPCG(4, 4))
	price, _ := hilo.Formula("60")
	sums := map[string]float64{}
	for range searches {
		culprit := 1 + random.Uint64N(h.Bad)
		fails := failing(culprit)
		s, err := hilo.NewSearch(b.Context(), hilo.Problem{}, hilo.SearchOptions{History: &h.History, Flaky: true, BuildPrice: price})
		if err != nil {
			b.Fatal(err)
		}
		report, err := s.Run(b.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
			return verdictOf[fails[x] && random.IntN(2) == 0], nil
		})
		if err != nil {
			b.Fatal(err)
		}
		if report.Ending == hilo.Found && report.After.Value == culprit {
			sums["%right"] += 100
		}
		sums["builds"] += float64(report.Builds)
		sums["cost"] += report.Spent.Float64()
	}
	for name, sum := range sums {
		b.ReportMetric(sum/searches, name)
	}
}

// BenchmarkUnbuildable makes a quarter of the commits unbuildable, in runs, and counts the
// probes beside those of git bisect itself. Searches whose culprit is hidden count apart,
// since git then tries every commit of the run.
func BenchmarkUnbuildable(b *testing.B) {
	r, h, failing := realHistory(b)
	for _, length := range []int{5, 30, 150} {
		b.Run(fmt.Sprint("runs-of-", length), func(b *testing.B) {
			random := rand.New(rand.NewPCG(2, uint64(length)))
			broken := make([]bool, len(h.Hashes)+1)
			for count := uint64(0); count < h.Bad/4; {
				for x, left := 1+random.Uint64N(h.Bad-1), 1+random.IntN(2*length); x < h.Bad && left > 0 && !broken[x]; x, left = x+1, left-1 {
					broken[x], count = true, count+1
				}
			}
			sums := map[string]float64{}
			for range 200 {
				culprit := 1 + random.Uint64N(h.Bad)
				fails := failing(culprit)
				verdict := func(x uint64) hilo.Verdict {
					return map[bool]hilo.Verdict{false: verdictOf[fails[x]], true: hilo.Skip}[broken[x]]
				}
				report := simulate(b, h, slices.Repeat([]int{1}, len(h.Hashes)), 0, verdict)
				probes, found := bisect(b, r, h, verdict)
				if !slices.Contains(report.Suspects, culprit) {
					b.Fatalf("%+v; want %d", report, culprit)
				} else if found && report.Ending != hilo.Found {
					sums["given-up"]++
				}
				kind := map[bool]string{true: "found", false: "hidden"}[found]
				sums[kind], sums[kind+"-probes"], sums[kind+"-git-probes"] = sums[kind]+1, sums[kind+"-probes"]+float64(len(report.Probes)), sums[kind+"-git-probes"]+probes
			}
			for name, sum := range sums {
				if kind, _, isMean := strings.Cut(name, "-"); isMean && sums[kind] > 0 {
					sum /= sums[kind]
				}
				b.ReportMetric(sum, name)
			}
		})
	}
}

// bisect runs git bisect, without checking anything out.
func bisect(b *testing.B, r *Repo, h *History, verdict func(uint64) hilo.Verdict) (probes float64, found bool) {
	defer r.reader().git("bisect", "reset")
	said, _, err := r.reader().try("", "bisect", "start", "--no-checkout", h.Hashes[h.Bad-1], h.Hashes[h.Good[0]-1])
	for ; err == nil && strings.Contains(said, "Bisecting"); probes++ {
		hash := said[strings.Index(said, "\n[")+2:][:len(h.Hashes[0])]
		said, _, err = r.reader().try("", "bisect", map[hilo.Verdict]string{hilo.Pass: "good", hilo.Fail: "bad", hilo.Skip: "skip"}[verdict(h.Values[hash])])
	}
	return probes, err == nil
}

// BenchmarkFirstProbe times all from reading a large history to the choice of the first
// probe, beside the same by git, which is given a minute. Up to 20 branches are open at a time; each is merged in the
// end, and now and then merges the main line.
func BenchmarkFirstProbe(b *testing.B) {
	for _, n := range []int{1e5, 1e6} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var stream strings.Builder
			random, tips := rand.New(rand.NewPCG(3, 3)), []int{0}
			for i := 1; i <= n; i++ {
				branch, other := random.IntN(len(tips)), 0
				switch roll := random.IntN(100); {
				case branch > 0 && (roll < 12 || i > n-40):
					other = tips[branch]
					tips, branch = slices.Delete(tips, branch, branch+1), 0
				case branch > 0 && roll < 15:
					other = tips[0]
				case roll > 80 && len(tips) <= 20 && i > 1 && i <= n-40:
					tips, branch = append(tips, tips[0]), len(tips)
				}
				fmt.Fprintf(&stream, "commit refs/heads/main\nmark :%d\ncommitter test <test@example.com> %d +0000\ndata 0\n", i, 1e9+int64(i))
				if i > 1 {
					fmt.Fprintf(&stream, "from :%d\n", tips[branch])
				}
				if tips[branch] = i; other > 0 {
					fmt.Fprintf(&stream, "merge :%d\n", other)
				}
			}
			r := &Repo{dir: b.TempDir()}
			r.reader().git("init", "-b", "main")
			r.reader().run(stream.String(), "fast-import")
			root := r.reader().git("rev-list", "--max-parents=0", "HEAD")
			head := r.reader().resolve("HEAD")
			for b.Loop() {
				h, err := read(r, Query{Good: []string{root}, Bad: head[0]})
				if err != nil {
					b.Fatal(err)
				}
				s, _ := hilo.NewSearch(b.Context(), hilo.Problem{}, hilo.SearchOptions{History: &h.History})
				if _, ok, err := s.Next(b.Context()); !ok || h.Bad < uint64(n)*9/10 {
					b.Fatal(h.Bad, err)
				}
			}
			ctx, cancel := context.WithTimeout(b.Context(), time.Minute)
			defer cancel()
			start := time.Now()
			r.ctx = ctx
			r.reader().git("rev-list", "--bisect", "HEAD", "^"+root)
			b.ReportMetric(time.Since(start).Seconds(), "git-s")
		})
	}
}
