package page

// cacheSize is the most things that a page keeps. It then forgets them all.
const cacheSize = 8

// cached returns the named thing for the problem of c. It calls find unless the page still has that.
// The name must be comparable.
func cached[T any](c *call, name any, find func() T) T {
	key := [2]any{c.controls, name}
	if value, ok := c.page.cache.Load(key); ok {
		return value.(T)
	}
	value := find()
	if c.page.stored.Add(1)%cacheSize == 0 {
		c.page.cache.Clear()
	}
	c.page.cache.Store(key, value)
	return value
}
