package judge

import (
	"context"
	"fmt"
	"reflect"
	"testing"

	"github.com/hilo/hilo"
)

// However a browser paces its runs, the verdict is that of a judge which makes them itself.
func TestAReplayGivesTheJudgesOwnVerdict(t *testing.T) {
	const last = 40
	right := func(n uint64) run {
		cost, _ := hilo.Cost(n)
		return run{Output: cost.String()}
	}
	rightUnless := func(wrong bool, n uint64, otherwise run) run {
		if wrong {
			return otherwise
		}
		return right(n)
	}
	// A function is told how many calls its process has made before.
	for want, function := range map[Result]func(n uint64, calls int) run{
		Right:       func(n uint64, _ int) run { return right(n) },
		WrongAnswer: func(n uint64, _ int) run { return run{Output: fmt.Sprint(n - 1)} },
		StateLeak:   func(n uint64, calls int) run { return rightUnless(n == 1 && calls > 0, n, run{Output: "7"}) },
		Crash:       func(n uint64, _ int) run { return rightUnless(n == 5, n, run{Crash: "it throws"}) },
		Timeout:     func(n uint64, _ int) run { return rightUnless(n == 20, n, run{TimedOut: "10s"}) },
	} {
		direct := func(_ context.Context, ns []uint64, yield func(run) bool) error {
			for i := 0; i < len(ns) && yield(function(ns[i], i)); i++ {
			}
			return nil
		}
		verdict, err := Judge{Last: last}.judge(t.Context(), solution{run: direct, function: true})
		if err != nil || verdict.Result != want {
			t.Fatalf("%s: the judge says %v, %v", want, verdict, err)
		}

		for _, stint := range []int{1, 7, last} {
			var r Replay
			step := r.Judge(t.Context(), last)
			for ; step.Due != nil; step = r.Judge(t.Context(), last) {
				if step.Worker == len(r.Workers) {
					r.Workers = append(r.Workers, nil)
				}
				runs := &r.Workers[step.Worker]
				for _, n := range step.Due[:min(stint, len(step.Due))] {
					*runs = append(*runs, function(n, len(*runs)))
				}
			}
			if !reflect.DeepEqual(step.Verdict, verdict) {
				t.Errorf("%s, with %d runs at a time: %v", want, stint, step.Verdict)
			}
		}
	}
}
