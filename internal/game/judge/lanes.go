package judge

import (
	"context"
	"runtime"
	"sync"
)

// maxLanes bounds the memory that the processes of a solution take together.
const maxLanes = 4

// inLanes is a runner that shares the values among several runs of r, one for each processor, and yields
// the results in the order of ns.
//
// The first lane alone answers the first enoughAnswers values, and the others start only after that. They
// then go through those values too, so that every process has the state that earlier calls leave.
func (r runner) inLanes(ctx context.Context, ns []uint64, yield func(run) bool) error {
	lanes := make([]chan run, min(runtime.GOMAXPROCS(0), maxLanes))
	laneOf := func(i int) int { return max(i-enoughAnswers, 0) % len(lanes) }
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	work := func(lane int) {
		defer close(lanes[lane])
		var values []uint64
		for i, n := range ns {
			if i < enoughAnswers || laneOf(i) == lane {
				values = append(values, n)
			}
		}
		done := 0
		r(ctx, values, func(result run) bool {
			if done++; lane == 0 || done > enoughAnswers {
				lanes[lane] <- result
			}
			return true
		})
	}
	for i := range ns {
		lane := laneOf(i)
		if lanes[lane] == nil {
			lanes[lane] = make(chan run, len(ns))
			running.Go(func() { work(lane) })
		}
		result, open := <-lanes[lane]
		if !open { // The lane could not be run. One more try tells why.
			return r(ctx, ns[i:], yield)
		}
		if !yield(result) {
			break
		}
	}
	return nil
}
