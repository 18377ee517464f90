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
	case m == nil || len(labels) < 2 || m[1] == "" && !commit.MatchString(labels[1]):
		return ""
	case !slices.ContainsFunc(labels, func(l string) bool { return strings.ContainsAny(l[:min(len(l), 7)], "abcdef") }) && m[1] == "":
		return "" // They are numbers.
	case m[1] != "" || m[3] != "":
		return "look like the output of git log, and a probe gets each whole line"
	}
	r := new(Repo)
	hashes, err := r.Resolve(ctx, labels...)
	if err != nil {
		return "look like commits, which must be oldest first and each an ancestor of the next"
	}
	if r.IsAncestor(ctx, hashes[len(hashes)-1], hashes[0]) {
		return "are commits, newest first"
	}
	out, _ := r.git(ctx, strings.Join(hashes, "\n")+"\n", "rev-list", "--no-walk=unsorted", "--parents", "--stdin")
	lines := strings.Split(out, "\n")
	if len(lines) != len(hashes) {
		return ""
	}

	// Each line is a commit and its parents. Only a few that do not follow directly are checked.
	const maxAsked = 20
	asked := 0
	for i := 1; i < len(lines) && asked < maxAsked; i++ {
		if strings.Contains(lines[i], hashes[i-1]) {
			continue
		}
		if !r.IsAncestor(ctx, hashes[i-1], hashes[i]) {
			return "are commits that do not form one line of descent"
		}
		asked++
	}
	return ""
}
