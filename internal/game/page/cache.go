package page

const cacheSize = 6

// A cacheEntry is one thing that has been worked out for the problem that some controls describe.
type cacheEntry struct {
	controls
	name  string
	value any
}

// cached returns the named thing for the problem of c. It calls find unless the page still has that.
func cached[T any](c *call, name string, find func() (T, error)) (T, error) {
	cache := &c.page.cache
	for i := range cache {
		if e := cache[i].Load(); e != nil && e.controls == c.controls && e.name == name {
			return e.value.(T), nil
		}
	}
	value, err := find()
	if err == nil {
		cache[c.page.stored.Add(1)%cacheSize].Store(&cacheEntry{c.controls, name, value})
	}
	return value, err
}
