package git

import (
	"bytes"
	"fmt"
	"os"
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
	if err := r.reader().apply(p, "--numstat"); err != nil {
		return fmt.Errorf("%s is not a patch as git diff writes one; %w", p.Name, err)
	}
	return nil
}

// apply runs git apply. A diff from diff.noprefix names the same path twice, and has no folder to strip.
func (t tree) apply(p search.Patch, options ...string) error {
	for _, paths := range regexp.MustCompile(`(?m)^diff --git (.*)$`).FindAllSubmatch(p.Diff, -1) {
		if half := len(paths[1]) / 2; half > 0 && bytes.Equal(paths[1][:half], paths[1][half+1:]) {
			options = append(options, "-p0")
			break
		}
	}
	_, _, err := t.try(string(p.Diff), append([]string{"apply", "--whitespace=nowarn"}, options...)...)
	return err
}

// addPatch finds the files from which a diff was taken. A diff from git names their blobs.
// Any other is tried on the bad end, which may have it already.
func (c *Checkouts) addPatch(diff search.Patch) {
	c.repo.withScratchIndex(c.userTree(), func(t tree) {
		t.git("read-tree", c.Bad)
		if t.apply(diff, "--build-fake-ancestor=index") != nil && t.apply(diff, "--cached", "--check") != nil {
			t.apply(diff, "--cached", "--reverse")
		}
		before := t.git("write-tree")
		t.apply(diff, "--cached")
		if changes := t.changes(before, t.git("write-tree")); t.err == nil {
			c.patches = append(c.patches, patch{diff, changes})
		}
	})
}

// patch puts a patch into the index of t. If the merge fails, the diff may still apply as it is.
func (t tree) patch(p patch) error {
	var entries []string
	for _, ch := range p.changes {
		if merged, ok := t.merge(ch); ok {
			entries = append(entries, merged.mode+" "+merged.hash+"\t"+ch.path)
		}
	}
	if entries == nil || len(entries) < len(p.changes) {
		return t.apply(p.Patch, "--cached")
	}
	t.updateIndex(entries, "--index-info")
	return nil
}

// merge returns the entry of the index for a path, with a change made to it.
func (t tree) merge(ch change) (merged entry, ok bool) {
	ours := entry{absentMode, strings.Repeat("0", len(ch.to.hash))}
	fmt.Sscan(strings.Join(t.files("--stage", ch.path), " "), &ours.mode, &ours.hash)
	mode, modeFits := mergeWhole(ch.from.mode, ours.mode, ch.to.mode)
	hash, hashFits := mergeWhole(ch.from.hash, ours.hash, ch.to.hash)
	if !hashFits && ch.from.isFile() && ours.isFile() && ch.to.isFile() {
		text, fits := t.mergeText(ch.from.hash, ours.hash, ch.to.hash)
		return entry{mode, strings.TrimSpace(t.run(text, "hash-object", "-w", "--stdin"))}, modeFits && fits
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
func (t tree) mergeText(baseHash, oursHash, theirsHash string) (merged string, ok bool) {
	read := func(hash string) string { return t.run("", "cat-file", "blob", hash) }
	base, ours, theirs := read(baseHash), read(oursHash), read(theirsHash)
	if merged, ok = t.mergeFile(base, ours, theirs); ok {
		return merged, true
	}
	diff := t.run("", "diff", "-U0", "--no-indent-heuristic", "--no-ext-diff", "--no-color", baseHash, theirsHash)
	lastHunk := regexp.MustCompile(fmt.Sprintf(`\n@@ -%d,0 .*\n((?:\+.*\n)+)(?:\\.*\n)?$`, strings.Count(base, "\n"))).FindStringSubmatch(diff)
	if lastHunk == nil {
		return "", false
	}
	lines := slices.Collect(strings.Lines(theirs))
	kept := len(lines) - strings.Count(lastHunk[1], "\n")
	appended := strings.Join(lines[kept:], "")
	merged, ok = t.mergeFile(base, ours, strings.Join(lines[:kept], ""))
	const context = 3
	switch {
	case !ok || strings.HasSuffix(merged, appended) || strings.Contains(merged, strings.Join(lines[max(kept-context, 0):], "")):
		return merged, ok // The commit has those lines in their place.
	case strings.Contains(merged, appended):
		return "", false // They may be the patch, or only look like it.
	case merged != "" && !strings.HasSuffix(merged, "\n"):
		merged += "\n"
	}
	return merged + appended, true
}

func (t tree) mergeFile(base, ours, theirs string) (merged string, ok bool) {
	for file, text := range map[string]string{"base": base, "ours": ours, "theirs": theirs} {
		t.do(func() error { return os.WriteFile(t.onDisk(file), []byte(text), 0o600) })
	}
	merged, _, conflict := t.try("", "merge-file", "-p", "ours", "base", "theirs")
	return merged, conflict == nil
}
