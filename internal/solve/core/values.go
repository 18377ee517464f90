package core

import (
	"cmp"

	"github.com/hilo/hilo/internal/number/exact"
)

// A Speed says how the numbers of a source can be had quickly. A source that knows has a method Speed.
type Speed struct {
	Quick  bool // Each number takes a fraction of a microsecond.
	Shared bool // The numbers take some work, and it is safe to ask for them from several goroutines at once.
}

// SpeedOf returns the speed of s. A source that is nil is quick.
func SpeedOf(s Source) Speed {
	if known, ok := s.(interface{ Speed() Speed }); ok {
		return known.Speed()
	}
	return Speed{Quick: s == nil}
}

// Values gives use the number of s at lo + i*step, for each i below count in turn. It fails at the
// first that has none.
func (m *Meter) Values(s Source, lo, count, step uint64, use func(i int, v exact.Num)) {
	const jobs, perJob = 64, 256
	from := uint64(0)
	if SpeedOf(s).Shared && count >= jobs*perJob {
		batch := make([]exact.Num, jobs*perJob)
		var errs [jobs]error
		for ; count-from >= jobs*perJob; from += jobs * perJob {
			Parallel(jobs, func(job int) {
				errs[job] = Catch(func() {
					for i := job * perJob; i < (job+1)*perJob; i++ {
						batch[i] = m.Read(s, lo+(from+uint64(i))*step)
					}
				})
			})
			Check(cmp.Or(errs[:]...))
			for i, v := range batch {
				use(int(from)+i, v)
			}
		}
	}
	for i := from; i < count; i++ {
		use(int(i), m.Read(s, lo+i*step))
	}
}
