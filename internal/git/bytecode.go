package git

import (
	"os"
	"path"
	"slices"
	"time"
)

// A sourceStamp is all that Python compares before it trusts the bytecode of a file.
type sourceStamp struct {
	path         string
	size, second int64
}

func stampOf(path string) sourceStamp {
	info, err := os.Stat(path)
	if err != nil {
		return sourceStamp{}
	}
	return sourceStamp{path, info.Size(), info.ModTime().Unix()}
}

// watchPython notes the Python files that a checkout is about to replace. The function that it
// returns sees to it that no new file has the stamp of an earlier one with other contents. It waits
// for the next second to do so, since build tools distrust a time in the future.
func (c *Checkouts) watchPython(t tree, changes []change, edits []edit) (outdate func()) {
	for _, e := range edits {
		changes = append(changes, change{from: entry{hash: "edited"}, path: e.path})
	}
	changes = slices.DeleteFunc(slices.Clone(changes), func(ch change) bool { return path.Ext(ch.path) != ".py" })
	for _, ch := range changes {
		c.sources.Store(stampOf(t.onDisk(ch.path)), ch.from.hash)
	}
	return func() {
		for _, ch := range changes {
			stamp := stampOf(t.onDisk(ch.path))
			if hash, seen := c.sources.Load(stamp); seen && stamp.path != "" && hash != ch.to.hash {
				time.Sleep(time.Until(time.Unix(stamp.second+1, clockLag)))
				os.Chtimes(stamp.path, time.Now(), time.Now())
			}
		}
	}
}

// clockLag is by how many nanoseconds the times of files may trail the clock.
const clockLag = 20_000_000
