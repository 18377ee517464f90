package git

import (
	"context"

	"github.com/hilo/hilo/internal/search"
)

// A Prober is a [search.Prober] that checks a commit out, and has another prober test it there.
type Prober struct {
	Checkouts *Checkouts
	History   *History
	In        func(dir string) search.Prober
}

// Probe tests the commit with the value x. A checkout that fails gives no verdict.
func (p Prober) Probe(ctx context.Context, x uint64, slot int) (search.Observation, error) {
	dir, err := p.Checkouts.Checkout(p.History.Hashes[x-1], slot)
	if err != nil {
		return search.Observation{}, err
	}
	return p.In(dir).Probe(ctx, x, slot)
}
