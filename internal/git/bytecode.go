package git

import (
	"os"
	"path"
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
// returns sees to it that no new file has the stamp of an earlier one. It waits
// for the next second to do so, since build tools distrust a time in the future.
func (c *Checkouts) watchPython(t tree, removed, written fileSet) (outdate func()) {
	for file := range removed {
		if path.Ext(file) == ".py" {
			c.sources.Store(stampOf(t.onDisk(file)), true)
		}
	}
	return func() {
		for file := range written {
			stamp := stampOf(t.onDisk(file))
			if _, seen := c.sources.Load(stamp); seen {
				time.Sleep(time.Until(time.Unix(stamp.second+1, clockLag)))
				os.Chtimes(stamp.path, time.Now(), time.Now())
			}
		}
	}
}

// clockLag is by how many nanoseconds the times of files may trail the clock.
const clockLag = 20_000_000
