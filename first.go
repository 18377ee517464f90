package hilo

import (
	"context"

	"github.com/hilo/hilo/internal/solve/core"
)

// First returns the first value of p's range for which fails is true, or one more than
// its last value if there is none. Like [sort.Search], it takes fails to be true from
// there on. It calls fails as the cheapest plan for p's prices says.
func First(ctx context.Context, p Problem, fails func(x uint64) bool) (_ uint64, err error) {
	defer core.Recover(&err)
	if fails == nil {
		return 0, errNoTest
	}
	s := core.Must(NewSearch(ctx, p, SearchOptions{KnownStart: true}))
	report := core.Must(s.Run(ctx, func(_ context.Context, x uint64) (Verdict, error) {
		if fails(x) {
			return Fail, nil
		}
		return Pass, nil
	}))
	if report.Ending == AboveRange {
		return p.values().Hi + 1, nil
	}
	return report.After.Value, nil
}
