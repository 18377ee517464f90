package core

import "slices"

// A Memo keeps up to about a million results. The zero value is empty.
type Memo[K comparable, V any] map[K]V

// Get returns the result for a key, and computes it unless it is kept.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	v, known := (*m)[key]
	if !known {
		v = compute()
		if *m == nil || len(*m) > 1<<20 {
			*m = Memo[K, V]{}
		}
		(*m)[key] = v
	}
	return v
}

// Keep adds v to a list of at most so many: the first that was kept, and the most recent.
func Keep[T any](kept []T, v T, most int) []T {
	if len(kept) == most {
		kept = slices.Delete(kept, 1, 2)
	}
	return append(kept, v)
}
