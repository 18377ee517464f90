package git

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
)

// ChangedIgnored returns the ignored files and folders of a work tree in which something has changed since a time.
func (r *Repo) ChangedIgnored(dir string, since time.Time) (changed []string) {
	out, _ := (&Repo{dir: dir}).git(context.Background(), "", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for path := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		filepath.WalkDir(filepath.Join(dir, path), func(_ string, d fs.DirEntry, err error) error {
			if err != nil || path == "" {
				return fs.SkipAll
			}
			if info, err := d.Info(); err != nil || info.ModTime().Before(since) {
				return nil
			}
			changed = append(changed, path)
			return fs.SkipAll
		})
	}
	return changed
}
