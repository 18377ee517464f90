package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// sortVersions returns the version of each label, and the indexes of the labels from the oldest
// version to the newest. It follows SemVer and PEP 440, and refuses two labels that these put in
// opposite orders, or in none.
func sortVersions(labels []string) (versions []version, rows []int, err error) {
	for i, core := range cores(labels) {
		v, ok := parseVersion(core)
		if !ok {
			return nil, nil, fmt.Errorf("%s is not a version whose place is sure, such as 1.2.3, v2.0-beta.1 or 3.11.0rc2", words.Quote(labels[i]))
		}
		versions = append(versions, v)
		rows = append(rows, i)
	}
	unifyStages(versions)
	unifyNumbers(versions)
	slices.SortStableFunc(rows, func(a, b int) int { return versions[a].compare(versions[b]) })

	// The versions that PEP 440 can read have to be in its order too.
	lastPEP := -1
	for i, row := range rows {
		v := versions[row]
		if i > 0 && versions[rows[i-1]].compare(v) == 0 {
			return nil, nil, fmt.Errorf("%s and %s are the same version, so their order is ambiguous", words.Quote(labels[rows[i-1]]), words.Quote(labels[row]))
		}
		if v.pep == nil {
			continue
		}
		if lastPEP >= 0 && slices.Equal(versions[lastPEP].release, v.release) && compareTokens(versions[lastPEP].pep, v.pep) > 0 {
			return nil, nil, fmt.Errorf("the order of %s and %s is in doubt, as SemVer has them so and others, such as PEP 440, the other way round; put the list in order yourself",
				words.Quote(labels[lastPEP]), words.Quote(labels[row]))
		}
		lastPEP = row
	}
	return versions, rows, nil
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
