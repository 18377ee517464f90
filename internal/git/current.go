package git

import (
	"os"
	"path/filepath"
)

// Path returns the place for a file of hilo's within the git directory.
func (r *Repo) Path(names ...string) string {
	return filepath.Join(r.gitDir, "hilo", filepath.Join(names...))
}

// Holds reports whether path is one that Path returns.
func (r *Repo) Holds(path string) bool { return filepath.Dir(path) == r.Path("") }

// Current returns the journal of the work tree's latest search, or "".
func (r *Repo) Current() string {
	path, _ := os.ReadFile(r.Path("current"))
	if len(path) == 0 {
		return ""
	}
	return from(r.Path(""), string(path))
}

// SetCurrent sets what Current returns.
func (r *Repo) SetCurrent(path string) (err error) {
	if r.Holds(path) {
		path = filepath.Base(path) // The repository may move.
	} else if path != "" {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(r.Path("current"), []byte(path), 0o666)
}
