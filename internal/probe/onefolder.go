package probe

import (
	"context"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// OneFolder is a prober whose slots take turns, and check out or build in the same place. A search that
// measures has two such slots.
type OneFolder struct {
	evidence.Prober
	last uint64 // A slot has last gone to this value.
}

// Arrive brings the folder to x, for all slots.
func (p *OneFolder) Arrive(ctx context.Context, x uint64, slot int) error {
	p.last = x
	return p.Prober.Arrive(ctx, x, slot)
}

// Probe first arrives again if another slot has been there since. The first run after that only warms the caches.
func (p *OneFolder) Probe(ctx context.Context, x uint64, slot int) (o evidence.Observation, err error) {
	if p.last == x {
		return p.Prober.Probe(ctx, x, slot)
	}
	start := time.Now()
	if err := p.Arrive(ctx, x, slot); err != nil {
		return o, err
	}
	if _, err := p.Probe(ctx, x, slot); err != nil {
		return o, err
	}
	arrived := time.Now()
	o, err = p.Probe(ctx, x, slot)
	o.Arrival, o.Took = arrived.Sub(start), time.Since(arrived)
	return o, err
}
