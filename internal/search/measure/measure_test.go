package measure_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 7)) }

// stepAt returns the shape that has one number before a value, and another from there on.
func stepAt(culprit uint64, before, after float64) func(x uint64) float64 {
	return func(x uint64) float64 {
		if x < culprit {
			return before
		}
		return after
	}
}

func exactly(shape func(x uint64) float64) bench {
	return func(x uint64, _ int) float64 { return shape(x) }
}

func wantFound(t *testing.T, report hilo.Report, culprit uint64) {
	t.Helper()
	if report.Ending != hilo.Found || report.After.Value != culprit {
		t.Fatalf("it ends as %v at %d after %d runs, and not at %d", report.Ending, report.After.Value, report.Runs, culprit)
	}
}

func TestAStepIsFoundInDriftingNoise(t *testing.T) {
	for name, w := range map[string]world{
		"slower":      {step: 0.3},
		"faster":      {step: -0.3},
		"cold caches": {step: 0.3, cold: 3},
		"uneven":      {step: 0.3, level: 0.02, offset: 0.03},
	} {
		w.noise = drifting(0.05)
		s := w.score(t, 60, measuring)
		if s.right < 58 || s.covered < 50 || s.runs > 90*s.searches {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestSlotsThatDifferAreNoStep(t *testing.T) {
	s := world{noise: drifting(0.005), offset: 0.1}.score(t, 20, measuring)
	if s.endings[hilo.Alike] != s.searches {
		t.Errorf("%+v", s)
	}
	offset := bench(func(_ uint64, slot int) float64 { return float64(100 + slot) })
	if report := offset.search(t, hilo.SearchOptions{}); report.Ending != hilo.Alike {
		t.Errorf("an exact offset ends as %v", report.Ending)
	}
}

func TestEndsThatAreAlikeSayWhatMayBeMissed(t *testing.T) {
	report := world{noise: drifting(0.1)}.bench(seeded(1), stepAt(1, 1, 1)).search(t, hilo.SearchOptions{})
	gap := report.Gap
	if report.Ending != hilo.Alike || report.Runs > 320 || gap.Low > gap.Before || gap.High < gap.Before || gap.High > 1.1*gap.Before {
		t.Errorf("%v after %d runs: %+v", report.Ending, report.Runs, gap)
	}
}

func TestASlopeHasNoCulprit(t *testing.T) {
	noisy := world{noise: drifting(0.02)}.bench(seeded(2), slope)
	for _, b := range []bench{noisy, exactly(slope)} {
		if report := b.search(t, hilo.SearchOptions{}); report.Ending != hilo.Gradual {
			t.Errorf("it ends as %v at %d", report.Ending, report.After.Value)
		}
	}
}

func TestAnExactNumberIsBisected(t *testing.T) {
	for culprit := uint64(2); culprit <= values; culprit++ {
		report := exactly(stepAt(culprit, 0, -4)).search(t, hilo.SearchOptions{})
		wantFound(t, report, culprit)
		want := hilo.Change{From: culprit - 1, To: culprit, After: -4, Low: -4, High: -4, Exact: true}
		if *report.Step != want || report.Runs > 7+6 {
			t.Fatalf("%d runs give %+v", report.Runs, report.Step)
		}
	}
}

func TestANumberThatOnlySeemsExactIsNotTrusted(t *testing.T) {
	runs := map[uint64]int{}
	slipsOnce := bench(func(x uint64, _ int) float64 {
		runs[x]++
		if x == 50 && runs[x] == 1 {
			return 20
		}
		return stepAt(70, 10, 20)(x)
	})
	wantFound(t, slipsOnce.search(t, hilo.SearchOptions{}), 70)
}

func TestNoiseInTheLastDigitSeldomSeemsExact(t *testing.T) {
	wrong := 0
	for seed := range uint64(150) {
		r := seeded(seed)
		coarse := bench(func(x uint64, _ int) float64 { return 12 + stepAt(30, 0, float64(r.IntN(2)))(x) })
		report := coarse.search(t, hilo.SearchOptions{Budget: new(hilo.Whole(25))})
		if report.Ending == hilo.Alike || report.Ending == hilo.Found && report.After.Value != 30 {
			wrong++
		}
	}
	if wrong > 7 {
		t.Errorf("%d of 150 searches are wrong", wrong)
	}
}

func TestAnExactStepBesideASlope(t *testing.T) {
	shape := func(x uint64) float64 { return float64(4*min(x, 50)) + stepAt(80, 0, 190)(x) }
	wantFound(t, exactly(shape).search(t, hilo.SearchOptions{}), 80)

	tenths := exactly(func(x uint64) float64 { return float64(x / 10) })
	if named := namedBy(tenths.search(t, hilo.SearchOptions{All: true})); len(named) != 10 {
		t.Errorf("of ten stairs it names %v", named)
	}
}

func TestAMergeOfTwoStepsIsNotBlamed(t *testing.T) {
	history := &hilo.History{Parents: [][]uint64{{}, {1}, {2}, {1}, {4}, {3, 5}, {6}}, Good: []uint64{1}, Bad: 7}
	shape := func(x uint64) float64 { return []float64{1: 100, 100, 145, 100, 155, 200, 200}[x] }
	for seed := range uint64(10) {
		for _, b := range []bench{exactly(shape), world{noise: drifting(0.02)}.bench(seeded(seed), shape)} {
			test := func(ctx context.Context, x uint64) (float64, bool, error) { return b(x, hilo.Slot(ctx)), true, nil }
			report := measured(t, hilo.Problem{}, hilo.SearchOptions{History: history}, test)
			if culprit := report.After.Value; report.Ending != hilo.Found || culprit != 3 && culprit != 5 || report.Gap.To != 7 {
				t.Fatalf("seed %d: it ends as %v at %d", seed, report.Ending, culprit)
			}
		}
	}
}

func TestARunThatFailsByChanceIsTriedAgain(t *testing.T) {
	shape := stepAt(30, 1, 2)
	for _, b := range []bench{exactly(shape), world{noise: drifting(0.05)}.bench(seeded(5), shape)} {
		tried := map[uint64]bool{}
		wantFound(t, measured(t, hundred, hilo.SearchOptions{}, func(ctx context.Context, x uint64) (float64, bool, error) {
			defer func() { tried[x] = true }()
			return b(x, hilo.Slot(ctx)), tried[x], nil
		}), 30)
	}
}

func TestNoiseAroundZero(t *testing.T) {
	r := seeded(3)
	b := bench(func(x uint64, _ int) float64 { return stepAt(40, 0, -5)(x) + r.NormFloat64() })
	report := b.search(t, hilo.SearchOptions{})
	wantFound(t, report, 40)
	if change := report.Step.After - report.Step.Before; math.Abs(change+5) > 2 {
		t.Errorf("%+v", report.Step)
	}
}

func TestARunThatIsTooSlowCountsAsLarge(t *testing.T) {
	report := world{noise: drifting(0.05)}.bench(seeded(4), stepAt(63, 1, math.Inf(1))).search(t, hilo.SearchOptions{})
	wantFound(t, report, 63)
	if !report.Step.TimedOut {
		t.Errorf("%+v", report.Step)
	}
}

func TestSkips(t *testing.T) {
	for _, c := range []struct {
		lo, hi  uint64 // These values cannot be measured.
		ending  hilo.Ending
		left    hilo.Range
		assumed []uint64
	}{
		{45, 55, hilo.Found, hilo.Range{Lo: 30, Hi: 30}, nil},
		{28, 31, hilo.Skipped, hilo.Range{Lo: 28, Hi: 32}, nil},
		{1, 1, hilo.Skipped, hilo.Range{Lo: 2, Hi: 100}, []uint64{1}},
		{100, 100, hilo.Skipped, hilo.Range{Lo: 2, Hi: 100}, []uint64{100}},
	} {
		shape := stepAt(30, 1, 2)
		for _, b := range []bench{exactly(shape), world{noise: drifting(0.05)}.bench(seeded(5), shape)} {
			report := measured(t, hundred, hilo.SearchOptions{}, func(ctx context.Context, x uint64) (float64, bool, error) {
				return b(x, hilo.Slot(ctx)), x < c.lo || x > c.hi, nil
			})
			if report.Ending != c.ending || report.Left != c.left || !slices.Equal(report.Assumed, c.assumed) {
				t.Errorf("without %d..%d it ends as %v in %v, assuming %v", c.lo, c.hi, report.Ending, report.Left, report.Assumed)
			}
		}
	}
}

func TestAMergeIsComparedWithEachParent(t *testing.T) {
	// The branches 2-3 and 4-5 start at 1, and 6 merges them.
	history := &hilo.History{Parents: [][]uint64{{}, {1}, {2}, {1}, {4}, {3, 5}, {6}}, Good: []uint64{1}, Bad: 7}
	for culprit, slow := range map[uint64][]uint64{2: {2, 3, 6, 7}, 5: {5, 6, 7}, 6: {6, 7}} {
		shape := func(x uint64) float64 {
			if slices.Contains(slow, x) {
				return 2
			}
			return 1
		}
		for _, b := range []bench{exactly(shape), world{noise: drifting(0.05)}.bench(seeded(7), shape)} {
			test := func(ctx context.Context, x uint64) (float64, bool, error) { return b(x, hilo.Slot(ctx)), true, nil }
			report := measured(t, hilo.Problem{}, hilo.SearchOptions{History: history}, test)
			wantFound(t, report, culprit)
			together := 0
			for i := range len(report.Probes) - 1 {
				if report.Probes[i].Value == 6 && report.Probes[i+1].Value == 5 {
					together++
				}
			}
			if culprit == 6 && !report.Step.Exact && together < 2 {
				t.Errorf("the merge is not compared with its second parent: %v", report.Probes)
			}
		}
	}
}

func TestALongRangeOnAStep(t *testing.T) {
	series := drifting(0.03)
	run := 0
	p := hilo.Problem{Range: hilo.Range{Lo: 0, Hi: 1e12}}
	report := measured(t, p, hilo.SearchOptions{Step: 1000}, func(_ context.Context, x uint64) (float64, bool, error) {
		run++
		return series[run] * stepAt(123_456_789_500, 1, 2)(x), true, nil
	})
	wantFound(t, report, 123_456_790_000)
}

func TestAllSteps(t *testing.T) {
	noisy := world{noise: drifting(0.005)}.bench(seeded(8), withFourSteps)
	for _, b := range []bench{noisy, exactly(withFourSteps)} {
		report := b.search(t, hilo.SearchOptions{All: true})
		if named := namedBy(report); report.Ending != hilo.Found || !slices.Equal(named, []uint64{12, 33, 45, 51}) {
			t.Fatalf("%v: %v", report.Ending, named)
		}
		for _, part := range report.Parts {
			if share := (part.Step.After/part.Step.Before - 1) * withFourSteps(part.Before.Value) / fourSteps[part.After.Value]; math.Abs(share-1) > 0.3 {
				t.Errorf("%+v", part.Step)
			}
		}
	}
}

// stairs returns the shape with equal steps at some values.
func stairs(at []uint64, size float64) func(x uint64) float64 {
	return func(x uint64) float64 {
		passed, _ := slices.BinarySearch(at, x+1)
		return 1000 + size*float64(passed)
	}
}

// someValues returns so many values after the first, in order.
func someValues(r *rand.Rand, count int) (at []uint64) {
	for _, i := range r.Perm(values - 1)[:count] {
		at = append(at, uint64(i)+2)
	}
	slices.Sort(at)
	return at
}

func TestManyEqualSteps(t *testing.T) {
	for _, count := range []int{5, 6, 10, 15} {
		r := seeded(uint64(count))
		at := someValues(r, count)
		b := bench(func(x uint64, _ int) float64 { return stairs(at, 100)(x) + 10*r.NormFloat64() })
		report := b.search(t, hilo.SearchOptions{All: true})
		if named := namedBy(report); report.Ending != hilo.Found || !slices.Equal(named, at) {
			t.Errorf("of %v it names %v, and ends as %v", at, named, report.Ending)
		}
	}
}

func TestExactStepsBuildNoValueTwice(t *testing.T) {
	for seed := range uint64(40) {
		at := someValues(seeded(seed), 15)
		size := []float64{1, 10}[seed%2] // Steps of 1 could be noise in the last digit, and need more runs.
		builds := map[uint64]int{}
		o := hilo.SearchOptions{All: true, Build: func(_ context.Context, x uint64) (bool, error) {
			builds[x]++
			return true, nil
		}}
		report := exactly(stairs(at, size)).search(t, o)
		if named := namedBy(report); !slices.Equal(named, at) || report.Builds != len(builds) {
			t.Errorf("of %v it names %v, and builds %d values %d times", at, named, len(builds), report.Builds)
		}
	}
}

func TestNoStepIsExactOnceTheNumberHasVaried(t *testing.T) {
	r := seeded(1)
	b := bench(func(x uint64, _ int) float64 {
		if 60 < x && x < 100 {
			return 1400 + r.NormFloat64()
		}
		return stairs([]uint64{20, 20, 20, 61}, 100)(x)
	})
	report := b.search(t, hilo.SearchOptions{All: true})
	if !slices.Equal(namedBy(report), []uint64{20, 61}) || report.Parts[0].Step.Exact {
		t.Errorf("%v: %+v", namedBy(report), report.Parts[0].Step)
	}
}

func TestTheDoubtsOfAllStepsAddUpToLessThanIsAllowed(t *testing.T) {
	const confidence = 0.8
	r := seeded(2)
	at := someValues(r, 6)
	b := bench(func(x uint64, _ int) float64 { return stairs(at, 100)(x) + 40*r.NormFloat64() })
	report := b.search(t, hilo.SearchOptions{All: true, Confidence: confidence})
	doubt := 0.0
	for _, part := range report.Parts {
		if part.Ending == hilo.Found {
			doubt += 1 - part.Step.Probability
		}
	}
	if named := namedBy(report); len(named) < 5 || doubt > 1-confidence {
		t.Errorf("it names %v with a doubt of %v", named, doubt)
	}
}

func TestASlopeIsNoListOfSteps(t *testing.T) {
	noisy := world{noise: drifting(0.01)}.bench(seeded(2), slope)
	inUnevenSlots := world{noise: drifting(0.01), offset: 0.03}.bench(seeded(2), slope)
	for _, b := range []bench{noisy, inUnevenSlots, exactly(slope)} {
		if report := b.search(t, hilo.SearchOptions{All: true, Budget: new(hilo.Whole(4000))}); report.Ending != hilo.Gradual {
			t.Errorf("it ends as %v with %v", report.Ending, namedBy(report))
		}
	}
}

func TestABudgetIsKept(t *testing.T) {
	b := world{noise: drifting(0.05)}.bench(seeded(9), stepAt(30, 1, 1.3))
	report := b.search(t, hilo.SearchOptions{Budget: new(hilo.Whole(20))})
	if report.Ending != hilo.OverBudget || report.Runs != 20 {
		t.Errorf("%v after %d runs", report.Ending, report.Runs)
	}
}

func TestAJournalGivesTheSameState(t *testing.T) {
	stop := errors.New("stop")
	for _, sitting := range []int{5, 9, 14} {
		b := world{noise: drifting(0.05)}.bench(seeded(10), stepAt(30, 1, 1.4))
		o := hilo.SearchOptions{Measured: true, Journal: filepath.Join(t.TempDir(), "journal")}
		var report hilo.Report
		for report.Ending == hilo.Running {
			s, err := hilo.NewSearch(t.Context(), hundred, o)
			if err != nil {
				t.Fatal(err)
			}
			if resumed := s.Report(); report.Runs > 0 && !reflect.DeepEqual(resumed, report) {
				t.Fatalf("it stopped at\n%+v\nand resumes at\n%+v", report, resumed)
			}
			left := sitting
			report, err = s.Measure(t.Context(), func(ctx context.Context, x uint64) (float64, bool, error) {
				if left--; left < 0 {
					return 0, false, stop
				}
				return b(x, hilo.Slot(ctx)), true, nil
			})
			if err := errors.Join(err, s.Close()); err != nil && !errors.Is(err, stop) || report.Runs > 500 {
				t.Fatal(err, report.Runs)
			}
		}
		wantFound(t, report, 30)
	}
}

func TestVerdictsAndNumbersDoNotMix(t *testing.T) {
	number := func(n float64) func(context.Context, uint64) (float64, bool, error) {
		return func(context.Context, uint64) (float64, bool, error) { return n, true, nil }
	}
	plain, _ := hilo.NewSearch(t.Context(), hundred, hilo.SearchOptions{})
	s, _ := hilo.NewSearch(t.Context(), hundred, hilo.SearchOptions{Measured: true})
	_, notMeasured := plain.Measure(t.Context(), number(1))
	_, notANumber := s.Measure(t.Context(), number(math.NaN()))
	_, _, next := s.Next(t.Context())
	for want, err := range map[string]error{"only a Measured": notMeasured, "is no number": notANumber, "call Measure": next, "no verdicts": s.Record(1, hilo.Pass)} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
}

func TestNeitherRunOfAPairAlwaysComesFirst(t *testing.T) {
	report := world{noise: drifting(0.05)}.bench(seeded(1), stepAt(1, 1, 1)).search(t, hilo.SearchOptions{})
	orders := map[uint64]int{}
	for i := 4; i < 18; i += 2 {
		orders[report.Probes[i].Value]++
	}
	if report.Ending != hilo.Alike || len(orders) < 2 {
		t.Errorf("it ends as %v, and pairs begin with %v", report.Ending, orders)
	}
}

func TestAStepIsConfirmedBothWaysRound(t *testing.T) {
	for seed := range uint64(20) {
		b := world{noise: drifting(0.15)}.bench(seeded(seed), stepAt(40, 1, 1.2))
		slots := map[[2]uint64]bool{}
		report := bench(func(x uint64, slot int) float64 {
			slots[[2]uint64{x, uint64(slot)}] = true
			return b(x, slot)
		}).search(t, hilo.SearchOptions{})
		inReferenceSlot := func(side hilo.Side) bool { return slots[[2]uint64{side.Value, 2}] }
		if report.Ending == hilo.Found && !(inReferenceSlot(report.Before) && inReferenceSlot(report.After)) {
			t.Fatalf("seed %d: %+v rests on one way round", seed, report.Step)
		}
	}
}
