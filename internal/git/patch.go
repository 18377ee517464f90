package git

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
)

// A patch is a diff as the changes that it made to the files from which it was taken. To apply it is
// then a three-way merge, which tells a commit that has the patch from one that only has the same lines
// elsewhere. The changes are nil if those files are not known.
type patch struct {
	search.Patch
	changes []change
}

// CheckPatch fails if p is no patch that can be applied.
func (r *Repo) CheckPatch(p search.Patch) error {
	matches := func(pattern string) bool { return regexp.MustCompile("(?m)" + pattern).Match(p.Diff) }
	switch {
	case len(p.Diff) == 0:
		return fmt.Errorf("%s is empty; git diff shows neither staged changes nor new files, and %s", p.Name, carryAdvice)
	case matches(`^\x1b\[[\d;]*m(diff|---) `):
		return fmt.Errorf("%s has colours; make it again with --no-color", p.Name)
	case matches(`^Binary files .* differ$`):
		return fmt.Errorf("%s names a binary file, but does not hold it; make it again with --binary", p.Name)
	}
	return r.withScratchIndex(func(t tree) error {
		if err := t.apply(p, "--numstat"); err != nil {
			return fmt.Errorf("%s is not a patch as git diff writes one; %w", p.Name, err)
		}
		return nil
	})
}

// apply runs git apply. A diff from diff.noprefix names the same path twice, and has no folder to strip.
func (t tree) apply(p search.Patch, options ...string) error {
	for _, paths := range regexp.MustCompile(`(?m)^diff --git (.*)$`).FindAllSubmatch(p.Diff, -1) {
		if half := len(paths[1]) / 2; half > 0 && bytes.Equal(paths[1][:half], paths[1][half+1:]) {
			options = append(options, "-p0")
			break
		}
	}
	_, err := t.feed(string(p.Diff), append([]string{"apply", "--whitespace=nowarn"}, options...)...)
	return err
}

// readPatches finds the files from which each diff was taken. A diff from git names their blobs.
// Any other is tried on the tip, which may have it already.
func (r *Repo) readPatches(diffs []search.Patch, tip string) (patches []patch, err error) {
	for _, diff := range diffs {
		p := patch{Patch: diff}
		err = cmp.Or(err, r.withScratchIndex(func(t tree) error {
			if err := t.do("read-tree", tip); err != nil {
				return err
			}
			if t.apply(diff, "--build-fake-ancestor=index") != nil && t.apply(diff, "--cached", "--check") != nil {
				t.apply(diff, "--cached", "--reverse")
			}
			before, err := t.git("write-tree")
			if err != nil || t.apply(diff, "--cached") != nil {
				return err
			}
			after, err := t.git("write-tree")
			if err == nil {
				p.changes, err = t.changes(before, after)
			}
			return err
		}))
		patches = append(patches, p)
	}
	return patches, err
}

// patch puts a patch into the index of t. If the merge fails, the diff may still apply as it is.
func (t tree) patch(p patch) error {
	var entries []string
	for _, ch := range p.changes {
		merged, ok := t.merge(ch)
		if !ok {
			return t.apply(p.Patch, "--cached")
		}
		// The mode 0 removes a path, but needs a hash all the same.
		entries = append(entries, fmt.Sprintf("%s %s\t%s", cmp.Or(merged.mode, "0"), cmp.Or(merged.hash, ch.from.hash), ch.path))
	}
	if entries == nil {
		return t.apply(p.Patch, "--cached")
	}
	return t.updateIndex(entries, "--index-info")
}

// merge returns the entry of the index for a path, with a change made to it.
func (t tree) merge(ch change) (merged entry, ok bool) {
	var ours entry
	if staged, _ := t.files("--stage", ch.path); len(staged) > 0 {
		fmt.Sscan(staged[0], &ours.mode, &ours.hash)
	}
	mode, modeFits := mergeWhole(ch.from.mode, ours.mode, ch.to.mode)
	hash, hashFits := mergeWhole(ch.from.hash, ours.hash, ch.to.hash)
	if !hashFits && ch.from.isFile() && ours.isFile() && ch.to.isFile() {
		text, err := t.mergeText(ch.from.hash, ours.hash, ch.to.hash)
		if err == nil {
			hash, err = t.feed(text, "hash-object", "-w", "--stdin")
		}
		hashFits = err == nil
	}
	return entry{mode, hash}, modeFits && hashFits
}

// mergeWhole merges what cannot be taken apart. That works unless the two sides differ and both have changed.
func mergeWhole(base, ours, theirs string) (merged string, ok bool) {
	if ours == base {
		return theirs, true
	}
	return ours, theirs == base || theirs == ours
}

// mergeText merges three blobs. In a file that grows, lines that are added at the end conflict with
// nearly every commit, so those go to the end of whatever the commit has.
func (t tree) mergeText(baseHash, oursHash, theirsHash string) (string, error) {
	base, _, err1 := t.run("", "cat-file", "blob", baseHash)
	ours, _, err2 := t.run("", "cat-file", "blob", oursHash)
	theirs, _, err3 := t.run("", "cat-file", "blob", theirsHash)
	if err := errors.Join(err1, err2, err3); err != nil {
		return "", err
	}
	merged, conflict := t.mergeFile(base, ours, theirs)
	if conflict == nil {
		return merged, nil
	}
	diff, _, _ := t.run("", "diff", "-U0", "--no-indent-heuristic", "--no-ext-diff", "--no-color", baseHash, theirsHash)
	lastHunk := regexp.MustCompile(fmt.Sprintf(`\n@@ -%d,0 .*\n((?:\+.*\n)+)(?:\\.*\n)?$`, strings.Count(base, "\n"))).FindStringSubmatch(diff)
	if lastHunk == nil {
		return "", conflict
	}
	lines := slices.Collect(strings.Lines(theirs))
	kept := len(lines) - strings.Count(lastHunk[1], "\n")
	appended := strings.Join(lines[kept:], "")
	merged, err := t.mergeFile(base, ours, strings.Join(lines[:kept], ""))
	const context = 3
	switch {
	case err != nil || strings.HasSuffix(merged, appended) || strings.Contains(merged, strings.Join(lines[max(kept-context, 0):], "")):
		return merged, err // The commit has those lines in their place.
	case strings.Contains(merged, appended):
		return "", conflict // They may be the patch, or only look like it.
	case merged != "" && !strings.HasSuffix(merged, "\n"):
		merged += "\n"
	}
	return merged + appended, nil
}

func (t tree) mergeFile(base, ours, theirs string) (string, error) {
	for file, text := range map[string]string{"base": base, "ours": ours, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(t.dir, file), []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	merged, _, err := t.run("", "merge-file", "-p", "ours", "base", "theirs")
	return merged, err
}
