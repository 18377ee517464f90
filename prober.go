package hilo

import (
	"context"

	"github.com/hilo/hilo/internal/search/evidence"
)

type slotKey struct{}

// Slot returns the number, from 1 to [SearchOptions.Jobs], that the test or build which was given
// ctx has to itself while it runs. A Measured search has twice as many slots.
func Slot(ctx context.Context) int {
	if ctx == nil {
		return 1
	}
	slot, _ := ctx.Value(slotKey{}).(int)
	return max(slot, 1)
}

func inSlot(ctx context.Context, slot int) context.Context {
	if slot == Slot(ctx) {
		return ctx
	}
	return context.WithValue(ctx, slotKey{}, slot)
}

// functions are a test and any build, as a prober.
type functions struct {
	test  func(ctx context.Context, x uint64) (evidence.Observation, error)
	build func(ctx context.Context, x uint64) (ok bool, err error)
}

const buildFailed = "the build failed"

func (f functions) Arrive(ctx context.Context, x uint64, slot int) error {
	if f.build == nil {
		return nil
	}
	ok, err := f.build(inSlot(ctx, slot), x)
	if err == nil && !ok {
		return &evidence.Unreachable{Reason: buildFailed}
	}
	return err
}

func (f functions) Probe(ctx context.Context, x uint64, slot int) (evidence.Observation, error) {
	return f.test(inSlot(ctx, slot), x)
}

func (functions) Close() error { return nil }
