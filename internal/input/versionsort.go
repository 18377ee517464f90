package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// sortVersions returns the sort key of each label, and the indexes of the labels from the oldest
// version to the newest. It follows SemVer and PEP 440, and refuses two labels that these put in
// opposite orders, or in none.
func sortVersions(labels []string) (keys []string, rows []int, err error) {
	var versions []version
	for i, core := range cores(labels) {
		v, ok := parseVersion(core)
		if !ok {
			return nil, nil, fmt.Errorf("%s is not a version whose place is sure, such as 1.2.3, v2.0-beta.1 or 3.11.0rc2", words.Quote(labels[i]))
		}
		versions = append(versions, v)
		rows = append(rows, i)
	}
	keys = sortKeys(versions)
	slices.SortStableFunc(rows, func(a, b int) int { return strings.Compare(keys[a], keys[b]) })

	// The versions that PEP 440 can read have to be in its order too.
	var lastPEP, lastLabel string
	for i, row := range rows {
		if i > 0 && keys[rows[i-1]] == keys[row] {
			return nil, nil, fmt.Errorf("%s and %s are the same version, so their order is ambiguous", words.Quote(labels[rows[i-1]]), words.Quote(labels[row]))
		}
		if v := versions[row]; v.pep != "" {
			key := sortKey(v.release, v.pep)
			if key < lastPEP {
				return nil, nil, fmt.Errorf("the order of %s and %s is in doubt, as SemVer has them so and others, such as PEP 440, the other way round; put the list in order yourself",
					words.Quote(lastLabel), words.Quote(labels[row]))
			}
			lastPEP, lastLabel = key, labels[row]
		}
	}
	return keys, rows, nil
}

var (
	// Such suffixes as -a1 and -b2 may stand for alpha and beta.
	shortPreRelease = spec.Pattern(`^-[ab]\d+$`)

	// This is a word, and what joins it to its number.
	numberedWord = spec.Pattern(`([a-z` + patch + `]+)([-` + point + `]?)(\d)`)
)

// sortKeys returns the key of each version. No one order serves all lists, since SemVer puts rc.x
// between rc.2 and rc2. So PEP 440 decides in two cases, which the list has to show:
//
//   - -a1 and -b2 are an alpha and a beta beside a pre-release such as 1.0a3, which only it can read.
//   - rc2, rc-2 and rc.2 are the same if the word rc is numbered in more than one way.
func sortKeys(versions []version) (keys []string) {
	needsPEP := slices.ContainsFunc(versions, func(v version) bool { return !v.hasDash() && unicode.IsLetter(rune(v.pep[0])) })
	lastWay := map[string]string{}
	isMixed := map[string]bool{}
	for i, v := range versions {
		if needsPEP && shortPreRelease().MatchString(v.written) {
			versions[i].suffix = v.pep
		}
		for _, m := range numberedWord().FindAllStringSubmatch(versions[i].suffix, -1) {
			way, seen := lastWay[m[1]]
			isMixed[m[1]] = isMixed[m[1]] || seen && way != m[2]
			lastWay[m[1]] = m[2]
		}
	}
	unify := func(numbered string) string {
		if m := numberedWord().FindStringSubmatch(numbered); isMixed[m[1]] {
			return m[1] + point + m[3]
		}
		return numbered
	}
	for _, v := range versions {
		keys = append(keys, sortKey(v.release, numberedWord().ReplaceAllStringFunc(v.suffix, unify)))
	}
	return keys
}

var (
	// A name ends before the first number that a point or a date's dash follows, or else
	// before the last number.
	afterName = spec.Pattern(`\d+\.\d|\d+\.$|\d{4}-|\d*$`)

	date = spec.Pattern(`^\d{4}-\d\d?-\d\d?$`)
)

// cores returns the labels in lower case, without any name that all have before or after
// their versions. A date becomes a version of three numbers.
func cores(labels []string) []string {
	if len(labels) == 0 {
		return nil
	}
	prefix, suffix := labels[0], labels[0]
	for _, label := range labels {
		for !strings.HasPrefix(label, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
		for !strings.HasSuffix(label, suffix) {
			suffix = suffix[1:]
		}
	}
	prefix = prefix[:afterName().FindStringIndex(prefix)[0]]
	suffix = endingOf(labels, prefix, suffix)

	list := make([]string, len(labels))
	for i, label := range labels {
		core := strings.ToLower(strings.TrimSuffix(label[len(prefix):], suffix))
		if date().MatchString(core) {
			core = strings.ReplaceAll(core, "-", ".")
		}
		list[i] = core
	}
	return list
}
