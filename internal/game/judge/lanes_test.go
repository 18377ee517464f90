package judge

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

// inThreeLanes returns a function that answers from n and from the values of the calls before it in its process.
func inThreeLanes(t *testing.T, answer func(n uint64, before []uint64) run) solution {
	processors := runtime.GOMAXPROCS(3)
	t.Cleanup(func() { runtime.GOMAXPROCS(processors) })
	s := function(func() func(uint64) run {
		var before []uint64
		return func(n uint64) run {
			before = append(before, n)
			return answer(n, before[:len(before)-1])
		}
	})
	s.run = s.run.inLanes
	return s
}

func TestLanesShareTheWork(t *testing.T) {
	var calls [201]atomic.Int32
	s := inThreeLanes(t, func(n uint64, _ []uint64) run {
		calls[n].Add(1)
		return run{Output: fmt.Sprint(cost(n))}
	})
	if last, count := s.run.ask(t.Context(), between(1, 200)...); !last.right || count != 200 {
		t.Fatalf("%d answers, the last %+v", count, last)
	}
	for n := 1; n <= 200; n++ {
		want := int32(1)
		if n <= enoughAnswers {
			want = 3
		}
		if got := calls[n].Load(); got != want {
			t.Errorf("n = %d is run %d times, want %d", n, got, want)
		}
	}
}

func TestLanesGiveTheSmallestWrongN(t *testing.T) {
	for from := uint64(28); from < 38; from++ {
		v := judged(t, 60, inThreeLanes(t, func(n uint64, _ []uint64) run {
			if n >= from {
				return run{Crash: "exit 1"}
			}
			return run{Output: fmt.Sprint(cost(n))}
		}))
		if v.Result != Crash || v.N != from {
			t.Errorf("a crash from n = %d on gives:\n%v", from, v)
		}
	}
}

// A lane that started cold would make this look like a wrong recurrence, from some n past 30 on.
func TestLanesStillCatchStateThatLeaks(t *testing.T) {
	v := judged(t, 60, inThreeLanes(t, func(n uint64, before []uint64) run {
		if n > 3 && !slices.Contains(before, 3) {
			return run{Output: "0"}
		}
		return run{Output: fmt.Sprint(cost(n))}
	}))
	expect(t, v, `^State leaks between calls: n = 60 gives 0 by itself`)
}

func TestALaneThatCannotRunGivesItsError(t *testing.T) {
	broken := runner(func(context.Context, []uint64, func(run) bool) error { return errors.ErrUnsupported })
	answered := false
	err := broken.inLanes(t.Context(), []uint64{1, 2}, func(run) bool {
		answered = true
		return true
	})
	if answered || err != errors.ErrUnsupported {
		t.Errorf("answered is %v, and the error is %v", answered, err)
	}
}
