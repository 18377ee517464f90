package page

import (
	"slices"
	"sync"

	"github.com/hilo/hilo"
)

type planKey struct {
	controls
	objective hilo.Objective
	halving   bool
}

// A cache keeps the last few plans, so that a click does not solve the problem again.
type cache struct {
	sync.Mutex
	keys  []planKey
	plans []*hilo.Plan
}

const cached = 4

func (c *cache) get(key planKey) *hilo.Plan {
	c.Lock()
	defer c.Unlock()
	if i := slices.Index(c.keys, key); i >= 0 {
		return c.plans[i]
	}
	return nil
}

func (c *cache) put(key planKey, plan *hilo.Plan) {
	c.Lock()
	defer c.Unlock()
	old := max(0, len(c.keys)+1-cached)
	c.keys, c.plans = append(slices.Delete(c.keys, 0, old), key), append(slices.Delete(c.plans, 0, old), plan)
}
