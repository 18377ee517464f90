package core

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls f for 0 to jobs-1 in any order, on all cores if there are enough
// jobs to pay for that. f must not use a meter.
func Parallel(jobs int, f func(job int)) {
	var next atomic.Int64
	work := func() {
		for job := int(next.Add(1) - 1); job < jobs; job = int(next.Add(1) - 1) {
			f(job)
		}
	}
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), jobs/2) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
}
