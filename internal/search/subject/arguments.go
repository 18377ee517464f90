package subject

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/setup"
)

// The release 0ce6f40 kept a setup as its arguments: run or git, the words of the range, and
// each flag as --name=value. Beside those it kept inputs, which are the text of each file by
// its flag and path, and the hashes of revisions. This file reads that, and never needs to grow.

type arguments struct {
	words   []string
	flags   map[string][]string // A flag is taken out once it has been read.
	inputs  map[string][]string
	damaged bool
}

func fromArguments(ctx context.Context, stored *journal.Setup) (setup.Setup, error) {
	if len(stored.Args) == 0 {
		return setup.Setup{}, errNoSetup
	}
	a := arguments{flags: map[string][]string{}, inputs: stored.Inputs}
	for _, arg := range stored.Args[1:] {
		if flag, ok := strings.CutPrefix(arg, "--"); ok {
			name, value, _ := strings.Cut(flag, "=")
			a.flags[name] = append(a.flags[name], value)
		} else {
			a.words = append(a.words, arg)
		}
	}
	s := a.common()
	if stored.Args[0] == "git" {
		commits, err := a.commits(ctx, s.Prices.File)
		if err != nil {
			return s, err
		}
		s.Commits = commits
	} else {
		s.Values = a.values()
	}
	// What is left over might say what to run, which a journal never does.
	if a.damaged || len(a.flags) > 0 {
		return s, setup.ErrDamaged
	}
	return s, nil
}

func (a *arguments) common() setup.Setup {
	a.text("game") // It could only be threshold.
	return setup.Setup{
		Prices: setup.Prices{
			Objective: a.text("objective"),
			Cost:      a.text("cost"),
			PassCost:  a.text("pass-cost"),
			FailCost:  a.text("fail-cost"),
			Prior:     a.text("prior"),
			File:      a.file("costs"),
			MaxFails:  a.text("max-fails"),
			Budget:    a.text("budget"),
		},
		FindPass:   a.is("find", "pass"),
		Before:     a.declared("passes-before", "fails-before"),
		Last:       a.declared("last-passes", "last-fails"),
		Repeat:     a.whole("repeat"),
		MaxSkips:   a.whole("max-skips"),
		Flaky:      a.is("flaky", "true"),
		Confidence: a.probability("confidence"),
	}
}

func (a *arguments) values() *setup.Values {
	return &setup.Values{
		Range:       strings.Join(a.words, " "),
		Step:        a.text("step"),
		Candidates:  a.file("candidates"),
		Sort:        a.text("sort"),
		Skip:        a.list("skip"),
		PrintBefore: a.is("print", "before"),
	}
}

func (a *arguments) commits(ctx context.Context, prices *setup.File) (*setup.Commits, error) {
	folder := a.input("directory", 1)[0]
	log, err := a.bisectLog(ctx, folder)
	if err != nil {
		return nil, err
	}
	c := &setup.Commits{
		Paths:       slices.Concat(a.list("path"), log.Paths),
		Folder:      folder,
		FirstParent: a.is("first-parent", "true") || log.FirstParent,
		Listed:      map[string]string{},
	}
	rangeText := strings.Join(a.words, "")
	good, bad, isRange := strings.Cut(rangeText, "..")
	if !isRange {
		good, bad = "", rangeText
	}
	goods := slices.DeleteFunc(slices.Concat([]string{good}, a.list("good"), log.Good), func(name string) bool { return name == "" })
	ends := a.hashes(append(goods, cmp.Or(bad, "HEAD"), cmp.Or(log.Bad, bad, "HEAD")))
	c.Good = ends[:len(goods)]
	c.LoggedBad = ends[len(goods)+1]
	if rangeText != "" {
		c.Bad = ends[len(goods)]
	}
	for _, revision := range slices.Concat(a.list("skip"), log.Skip) {
		c.Skip = append(c.Skip, a.inputs["--skip "+revision]...)
	}
	if prices == nil || journal.Is(prices.Text) {
		return c, nil
	}
	table, err := input.ParsePrices(prices.Text)
	if err != nil {
		return nil, err
	}
	for i, hash := range a.hashes(table.Labels) {
		c.Listed[table.Labels[i]] = hash
	}
	return c, nil
}

// bisectLog reads the log as the release did, which took paths only after a --, and from
// the user's folder.
func (a *arguments) bisectLog(ctx context.Context, folder string) (log git.BisectLog, err error) {
	file := a.file("bisect-log")
	if file == nil {
		return log, nil
	}
	repo, err := git.Open(ctx, "")
	if err != nil {
		return log, err
	}
	log, err = repo.ParseBisectLog(ctx, file.Text)
	if !strings.Contains(strings.ReplaceAll(file.Text, "'", ""), " -- ") {
		log.Paths = nil
	}
	for i := 0; folder != "." && i < len(log.Paths); i++ {
		log.Paths[i] = cmp.Or(strings.TrimPrefix(log.Paths[i], ":/"), ".")
	}
	return log, err
}

func (a *arguments) list(flag string) []string {
	values := a.flags[flag]
	delete(a.flags, flag)
	return values
}

func (a *arguments) text(flag string) string { return strings.Join(a.list(flag), "") }

func (a *arguments) is(flag, value string) bool {
	return strings.EqualFold(strings.TrimSpace(a.text(flag)), value)
}

func (a *arguments) declared(passes, fails string) (verdict search.Verdict) {
	if a.is(passes, "true") {
		verdict = search.Pass
	}
	if a.is(fails, "true") {
		verdict = search.Fail
	}
	return verdict
}

func (a *arguments) whole(flag string) int {
	n, err := spec.ParseWhole(cmp.Or(a.text(flag), "0"), 0)
	a.damaged = a.damaged || err != nil
	return int(n)
}

func (a *arguments) probability(flag string) float64 {
	p, err := spec.ParseProbability(cmp.Or(a.text(flag), "0"))
	a.damaged = a.damaged || err != nil
	return p
}

func (a *arguments) file(flag string) *setup.File {
	path := a.text(flag)
	if path == "" {
		return nil
	}
	return &setup.File{Name: path, Text: a.input("--"+flag+" "+path, 1)[0]}
}

func (a *arguments) hashes(names []string) []string {
	return a.input("commits "+journal.HashOf(names), len(names))
}

// input returns the n texts that were kept under a key.
func (a *arguments) input(key string, n int) []string {
	if len(a.inputs[key]) != n {
		a.damaged = true
		return make([]string, n)
	}
	return a.inputs[key]
}
