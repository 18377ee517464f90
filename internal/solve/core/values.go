package core

import (
	"cmp"

	"github.com/hilo/hilo/internal/number/exact"
)

// A Shared is a source that may be worth asking from several goroutines at once.
type Shared interface {
	// Shared reports whether that is safe, and its numbers take some work.
	Shared() bool
}

// A Quick is a source that may give each number in a fraction of a microsecond.
type Quick interface {
	// Quick reports whether it does.
	Quick() bool
}

// IsShared reports whether s says that it is [Shared].
func IsShared(s Source) bool {
	shared, ok := s.(Shared)
	return ok && shared.Shared()
}

// IsQuick reports whether s is nil, or says that it is [Quick].
func IsQuick(s Source) bool {
	quick, ok := s.(Quick)
	return s == nil || ok && quick.Quick()
}

// Values gives use the number of s at lo + i*step, for each i below count in turn. It fails at the
// first that has none.
func (m *Meter) Values(s Source, lo, count, step uint64, use func(i int, v exact.Num)) {
	const jobs, perJob = 64, 256
	from := uint64(0)
	if IsShared(s) && count >= jobs*perJob {
		batch := make([]exact.Num, jobs*perJob)
		var errs [jobs]error
		for ; count-from >= jobs*perJob; from += jobs * perJob {
			Parallel(jobs, func(job int) {
				var err error
				for i := job * perJob; i < (job+1)*perJob && err == nil; i++ {
					batch[i], err = s.At(m.ctx, lo+(from+uint64(i))*step)
				}
				errs[job] = err
			})
			if err := cmp.Or(errs[:]...); err != nil {
				Fail(err)
			}
			for i, v := range batch {
				use(int(from)+i, v)
			}
		}
	}
	for i := from; i < count; i++ {
		use(int(i), must(s.At(m.ctx, lo+i*step)))
	}
}
