package page

import (
	"slices"
	"sync"
)

// A cache keeps the last few of something, so that a click does not solve the problem again.
type cache[K comparable, V any] struct {
	sync.Mutex
	entries []entry[K, V]
}

type entry[K, V any] struct {
	key   K
	value V
}

const cached = 4

func (c *cache[K, V]) get(key K) (value V, ok bool) {
	c.Lock()
	defer c.Unlock()
	for _, e := range c.entries {
		if e.key == key {
			return e.value, true
		}
	}
	return value, false
}

func (c *cache[K, V]) put(key K, value V) {
	c.Lock()
	defer c.Unlock()
	others := slices.DeleteFunc(c.entries, func(e entry[K, V]) bool { return e.key == key })
	c.entries = append(slices.Delete(others, 0, max(0, len(others)+1-cached)), entry[K, V]{key, value})
}
