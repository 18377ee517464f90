package git

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// Disorder says what is wrong with labels as a list to search, if they are commits, or "".
func Disorder(ctx context.Context, labels []string) string {
	commit := regexp.MustCompile(`^(commit |[*|\\/ ]+)?([0-9a-f]{7,64})(\s.*)?$`)
	m := commit.FindStringSubmatch(labels[0])
	switch {
	case m == nil || len(labels) < 2:
		return ""
	case m[1] == "" && !(commit.MatchString(labels[1]) && slices.ContainsFunc(labels, regexp.MustCompile(`^.{0,6}[a-f]`).MatchString)):
		return "" // They are numbers, or other labels.
	case m[1] != "" || m[3] != "":
		return "look like the output of git log, and a probe gets each whole line"
	}
	t := (&Repo{ctx: ctx}).reader()
	hashes := t.resolve(labels...)
	if t.err != nil {
		return "look like commits, which must be oldest first and each an ancestor of the next"
	}

	// Each line is a commit and its parents. Only a few commits that do not follow a parent are checked.
	const maxAsked = 20
	asked, previous := 0, hashes[0]
	for line := range strings.Lines(t.run(strings.Join(hashes, "\n")+"\n", "rev-list", "--no-walk=unsorted", "--parents", "--stdin")) {
		hash := line[:len(previous)]
		if !strings.Contains(line, previous) && asked < maxAsked {
			asked++
			if !t.isAncestor(previous, hash) {
				return "are commits that do not form one line of descent, or are newest first"
			}
		}
		previous = hash
	}
	return ""
}
