package probe

import (
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/search"
)

// Build runs the command as the build of x. If it ends in any way but with the status 0, the
// error is a [*search.Unreachable].
func (p Prober) Build(ctx context.Context, x uint64, slot int) error {
	result, err := p.runAt(ctx, "building", x, slot)
	if err != nil {
		return err
	}
	if result.Lost != nil || result.Status != nil && *result.Status == 0 {
		return result.Lost
	}
	return &search.Unreachable{Reason: fmt.Sprintf("the build failed with %v", result.Exit), Output: lastLines(result.Tail)}
}
