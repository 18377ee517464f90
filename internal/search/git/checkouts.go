package git

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/probe"
)

// Checkouts are the places in which one search tests commits: the user's work tree, or
// temporary ones. What must be put back is on the disk before it is changed, so that the
// next search can do so if this one is killed. They are safe for concurrent use.
type Checkouts struct {
	// Temporary leaves the user's work tree alone.
	Temporary bool

	repo   *Repo
	locks  []io.Closer
	borrow []string        // files of the user's, from the top, that a temporary work tree gets if it lacks them
	own    map[string]bool // whether the user has set up each submodule

	mu       sync.Mutex
	debt     debt
	borrowed map[string][]string // by work tree
	visited  bool                // this search has checked out in place
}

// A debt is what has to be put back.
type debt struct {
	Home       string            `json:"home,omitempty"`       // the branch as refs/heads/NAME, or a detached commit
	Visits     []string          `json:"visits,omitempty"`     // the last commits that were checked out in its place
	Submodules map[string]string `json:"submodules,omitempty"` // the branch of each that was on one
	Worktrees  map[int]string    `json:"worktrees,omitempty"`  // by slot
	ByHand     bool              `json:"by_hand,omitempty"`    // the last visit was left for a person
}

// Path returns the place for a file of hilo's within the git directory.
func (r *Repo) Path(name string) string { return filepath.Join(r.gitDir, "hilo", name) }

// Stranded reports whether a search has left the work tree at one of its commits.
func (r *Repo) Stranded() bool {
	var d debt
	data, _ := os.ReadFile(r.Path("restore.json"))
	return json.Unmarshal(data, &d) == nil && d.Home != ""
}

// Checkouts takes the work tree for one search, until [Checkouts.Close]. It changes nothing.
func (r *Repo) Checkouts() (*Checkouts, error) {
	if err := os.MkdirAll(r.Path(""), 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(r.Path("lock"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	lock, err := journal.Lock(file)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("the work tree: %w", err)
	}
	c := &Checkouts{repo: r, locks: []io.Closer{file, lock}, borrowed: map[string][]string{}}
	if data, err := os.ReadFile(r.Path("restore.json")); err == nil {
		if err := json.Unmarshal(data, &c.debt); err != nil {
			c.Close()
			return nil, fmt.Errorf("%s is damaged; go back to your branch, and remove it", r.Path("restore.json"))
		}
	}
	return c, nil
}

// Close lets another search have the work tree. It puts nothing back.
func (c *Checkouts) Close() {
	for _, lock := range c.locks {
		lock.Close()
	}
}

// save puts the debt on the disk, whole or not at all.
func (c *Checkouts) save() error {
	path := c.repo.Path("restore.json")
	if c.debt.Home == "" && len(c.debt.Worktrees) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, _ := json.Marshal(c.debt) // strings always can be
	f, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// change runs a git command that changes the work tree at dir. Nothing interrupts it,
// since half a checkout would be worse than a short wait.
func (c *Checkouts) change(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-c", "advice.detachedHead=false"}, args...)...)
	if cmd.Dir = dir; dir != c.repo.Top {
		cmd.Env = withoutGitPlaces(cmd.Environ())
	}
	probe.Detach(cmd)
	return output(cmd)
}

// withoutGitPlaces returns env without what would turn git from a temporary work tree to the user's.
func withoutGitPlaces(env []string) []string {
	return slices.DeleteFunc(env, func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
}

// Checkout makes a commit ready for the probes of a slot, and returns the top of its work tree.
func (c *Checkouts) Checkout(hash string, slot int) (dir string, err error) {
	if c.Temporary {
		dir, err = c.inWorktree(hash, slot)
	} else {
		dir, err = c.repo.Top, c.inPlace(hash)
	}
	if err != nil {
		return "", fmt.Errorf("%.12s cannot be checked out: %w", hash, err)
	}
	return dir, nil
}

// Restore puts the user's HEAD back and removes the temporary work trees, be they of this
// search or of one that was killed. It returns the name of that HEAD, if it has moved it.
func (c *Checkouts) Restore() (home string, err error) {
	if home, err = c.goHome(); c.own == nil {
		c.own = c.submodulesAt(c.repo.Top)
	}
	return home, errors.Join(err, c.removeWorktrees(), c.save())
}
