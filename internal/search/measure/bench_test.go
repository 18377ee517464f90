package measure_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo"
)

const searches = 500

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

func (s score) report(b *testing.B) {
	b.ReportMetric(percent(s.answers, s.searches), "%answers")
	b.ReportMetric(percent(s.right, s.answers), "%right")
	b.ReportMetric(float64(s.runs)/float64(s.searches), "runs")
}

// eachSeries runs a benchmark for the processor time and for the wall time of a recording.
func eachSeries(b *testing.B, recording func(testing.TB, string) noise, run func(b *testing.B, series noise)) {
	for _, name := range []string{"cpu", "wall"} {
		b.Run(name, func(b *testing.B) { run(b, recording(b, name)) })
	}
}

func eachStep(b *testing.B, run func(b *testing.B, step float64)) {
	for _, step := range []float64{0.2, 0.5} {
		b.Run(fmt.Sprintf("%v%%", 100*step), func(b *testing.B) { run(b, step) })
	}
}

// BenchmarkSteps sets the search beside two that need a limit.
func BenchmarkSteps(b *testing.B) {
	eachSeries(b, tuning, func(b *testing.B, series noise) {
		eachStep(b, func(b *testing.B, step float64) {
			w := world{noise: series, step: step}
			b.Run("measure", func(b *testing.B) { w.score(b, searches, measuring).report(b) })
			b.Run("medians", func(b *testing.B) { w.score(b, searches, halvingOnMedians).report(b) })
			b.Run("flaky", func(b *testing.B) { w.score(b, searches, flakyWithLimit).report(b) })
		})
	})
}

// BenchmarkHeldOut adds what real histories do, to noise that the method was not tuned on. Beside the
// search stands halving on medians.
func BenchmarkHeldOut(b *testing.B) {
	for _, series := range [][2]string{{"cpu", "processor time"}, {"wall", "wall time"}} {
		for _, step := range []float64{0.5, 0.2, 0} {
			name := fmt.Sprintf("%s steps up by %v%%", series[1], 100*step)
			w := world{noise: heldOut(b, series[0]), step: step, level: 0.02, offset: 0.03, cold: 1}
			if step == 0 {
				name, w.level = series[1]+" does not change", 0
			}
			b.Run(name, func(b *testing.B) {
				s := w.score(b, searches, measuring)
				b.ReportMetric(percent(s.searches-s.answers, s.searches), "%no-answer")
				b.ReportMetric(float64(s.runs)/searches, "runs")
				if step == 0 {
					b.ReportMetric(percent(s.answers, s.searches), "%wrong")
					return
				}
				b.ReportMetric(percent(s.right, s.searches), "%right")
				b.ReportMetric(percent(s.answers-s.right, s.searches), "%wrong")
				b.ReportMetric(percent(s.covered, s.right), "%covered")
				peer := w.score(b, searches, halvingOnMedians)
				b.ReportMetric(percent(peer.answers-peer.right, peer.searches), "medians-%wrong")
				b.ReportMetric(float64(peer.runs)/searches, "medians-runs")
			})
		}
	}
}

// BenchmarkNoStep counts the searches that blame a value although all are alike.
func BenchmarkNoStep(b *testing.B) {
	eachSeries(b, heldOut, func(b *testing.B, series noise) {
		for _, offset := range []float64{0, 0.03} {
			b.Run(fmt.Sprintf("offset=%v%%", 100*offset), func(b *testing.B) {
				s := world{noise: series, offset: offset}.score(b, searches, measuring)
				b.ReportMetric(percent(s.answers, s.searches), "%blamed")
				b.ReportMetric(float64(s.runs)/searches, "runs")
				b.ReportMetric(float64(s.mostRuns), "most-runs")
			})
		}
	})
}

// BenchmarkSlope has the time rise evenly by a half.
func BenchmarkSlope(b *testing.B) {
	eachSeries(b, heldOut, func(b *testing.B, series noise) {
		const searches = 200
		endings := map[hilo.Ending]int{}
		runs := 0
		for seed := range uint64(searches) {
			report := world{noise: series}.bench(rand.New(rand.NewPCG(seed, 25)), slope).search(b, hilo.SearchOptions{})
			endings[report.Ending]++
			runs += report.Runs
		}
		b.ReportMetric(percent(endings[hilo.Found], searches), "%blamed")
		b.ReportMetric(percent(endings[hilo.Gradual], searches), "%gradual")
		b.ReportMetric(float64(runs)/searches, "runs")
	})
}

func slope(x uint64) float64 { return 1 + 0.5*float64(x)/values }

// fourSteps are the sizes of some steps in a time of 100, by their values.
var fourSteps = map[uint64]float64{12: 8, 33: 30, 45: -5, 51: 10}

func withFourSteps(x uint64) float64 {
	time := 100.0
	for at, size := range fourSteps {
		if x >= at {
			time += size
		}
	}
	return time
}

// BenchmarkAll counts the four steps that are found, and the searches that name any other.
func BenchmarkAll(b *testing.B) {
	run := func(b *testing.B, series noise) {
		const searches = 200
		var found, wrong, runs int
		for seed := range uint64(searches) {
			report := world{noise: series}.bench(rand.New(rand.NewPCG(seed, 26)), withFourSteps).search(b, hilo.SearchOptions{All: true})
			named := namedBy(report)
			all := len(named)
			named = slices.DeleteFunc(named, func(x uint64) bool { return fourSteps[x] == 0 })
			found += len(named)
			wrong += min(all-len(named), 1)
			runs += report.Runs
		}
		b.ReportMetric(float64(found)/searches, "steps")
		b.ReportMetric(percent(wrong, searches), "%false")
		b.ReportMetric(float64(runs)/searches, "runs")
	}
	b.Run("quiet", func(b *testing.B) { run(b, drifting(0.01)) })
	eachSeries(b, heldOut, run)
}

// namedBy returns the boundaries that a search for all of them has found.
func namedBy(report hilo.Report) (named []uint64) {
	for _, part := range report.Parts {
		if part.Ending == hilo.Found {
			named = append(named, part.After.Value)
		}
	}
	return named
}

// These two methods first take a limit halfway between the medians of five runs at each end.

const sample = 5

func (b bench) median(x uint64) float64 {
	var times []float64
	for range sample {
		times = append(times, b(x, 1))
	}
	slices.Sort(times)
	return times[sample/2]
}

func withLimit(t testing.TB, b bench, o hilo.SearchOptions, time func(x uint64) float64) hilo.Report {
	limit := (b.median(1) + b.median(values)) / 2
	s, err := hilo.NewSearch(t.Context(), hundred, o)
	if err != nil {
		t.Fatal(err)
	}
	report, err := s.Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
		if time(x) > limit {
			return hilo.Fail, nil
		}
		return hilo.Pass, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func halvingOnMedians(t testing.TB, b bench) hilo.Report {
	report := withLimit(t, b, hilo.SearchOptions{KnownStart: true, KnownEnd: true}, b.median)
	report.Runs = (report.Runs + 2) * sample
	return report
}

func flakyWithLimit(t testing.TB, b bench) hilo.Report {
	report := withLimit(t, b, hilo.SearchOptions{Flaky: true}, func(x uint64) float64 { return b(x, 1) })
	report.Runs += 2 * sample
	return report
}
