package searches

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
)

// This file reads what earlier releases kept in their journals, and never needs to grow.

// fromArguments reads a setup of the release 0ce6f40. That kept the arguments: run or git, the words of the
// range, and each flag as --name=value. Beside those it kept inputs, which are the text of each file by
// its flag and path, and the hashes of revisions.
func fromArguments(ctx context.Context, stored *journal.Setup) (s search.Setup, err error) {
	if len(stored.Args) == 0 {
		return s, errNoSetup
	}
	isDamaged := false
	kept := func(key string, n int) []string {
		isDamaged = isDamaged || len(stored.Inputs[key]) != n
		return append(stored.Inputs[key], make([]string, n)...)[:n]
	}
	var operands []string
	given := map[string][]string{}
	for _, arg := range stored.Args[1:] {
		if flag, ok := strings.CutPrefix(arg, "--"); ok {
			name, value, _ := strings.Cut(flag, "=")
			given[name] = append(given[name], value)
		} else {
			operands = append(operands, arg)
		}
	}
	rangeText := strings.Join(operands, " ")
	s.Values = &search.Values{Range: rangeText}
	if stored.Args[0] == "git" {
		s.Values, s.Commits = nil, new(search.Commits)
	}
	var log *search.File
	// Any other flag might say what to run, which a journal never does.
	table := append(s.Options(), option{Flag: "game", Value: new(string)}, option{Flag: "bisect-log", Value: &log})
	read := func(flag, path string) string { return kept(flag+" "+path, 1)[0] }
	if core.Catch(func() { setOptions(table, given, read) }) != nil {
		return s, search.ErrDamaged
	}
	if s.Commits != nil && !isDamaged {
		err = pinCommits(ctx, &s, rangeText, log, kept, stored.Inputs)
	}
	if isDamaged {
		return s, search.ErrDamaged
	}
	return s, err
}

// pinCommits gives the revisions of such a setup the hashes that they had.
func pinCommits(ctx context.Context, s *search.Setup, rangeText string, log *search.File, kept func(key string, n int) []string, inputs map[string][]string) error {
	c := s.Commits
	c.Folder = kept("directory", 1)[0]
	hashes := func(names []string) []string { return kept("commits "+journal.HashOf(names), len(names)) }
	if log != nil {
		repo, err := git.Open(ctx, "")
		typed := len(c.Paths)
		if err == nil {
			err = repo.ReadBisectLog(log.Text, c)
		}
		if err != nil {
			return err
		}
		// The release took the paths of a log only after a --, and from the user's folder.
		if !strings.Contains(strings.ReplaceAll(log.Text, "'", ""), " -- ") {
			c.Paths = append([]string(nil), c.Paths[:typed]...)
		}
		for i := typed; c.Folder != "." && i < len(c.Paths); i++ {
			c.Paths[i] = cmp.Or(strings.TrimPrefix(c.Paths[i], ":/"), ".")
		}
	}
	good, bad := splitRange(rangeText)
	good = append(good, c.Good...)
	ends := hashes(append(good, cmp.Or(bad, "HEAD"), cmp.Or(c.LoggedBad, bad, "HEAD")))
	c.Good, c.LoggedBad = ends[:len(good)], ends[len(good)+1]
	if rangeText != "" {
		c.Bad = ends[len(good)]
	}
	revisions := c.Skip
	c.Skip = nil
	for _, revision := range revisions {
		c.Skip = append(c.Skip, inputs["--skip "+revision]...)
	}
	if file := s.Prices.File; file != nil && !journal.Is(file.Text) {
		table, err := input.ParsePrices(file.Text)
		if err != nil {
			return err
		}
		c.Listed = map[string]string{}
		for i, hash := range hashes(table.Labels) {
			c.Listed[table.Labels[i]] = hash
		}
	}
	return nil
}

// keepWholeNumbers lets the journals of earlier releases go on, which took a range such as
// 1.0..2.0 for the whole numbers 1..2. Such a journal lacks the labels that the range has now.
func keepWholeNumbers(v *search.Values, labels string) {
	whole, open, err := spec.ParseOpenRange(v.Range)
	scale, _ := spec.ParseScale(v.Range, v.Step)
	if err != nil || scale == nil || labels == journal.HashOf([]string{scale.String()}) {
		return
	}
	v.Range = whole.String()
	if open {
		v.Range = fmt.Sprintf("%d..", whole.Lo)
	}
}
