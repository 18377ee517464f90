package core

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
