package approx

// A memo keeps up to about a million results. The zero value is empty.
type memo[K comparable, V any] map[K]V

// get returns the result for a key, and computes it unless it is kept.
func (m *memo[K, V]) get(key K, compute func() V) V {
	v, known := (*m)[key]
	if !known {
		v = compute()
		if *m == nil || len(*m) > 1<<20 {
			*m = memo[K, V]{}
		}
		(*m)[key] = v
	}
	return v
}
