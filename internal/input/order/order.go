// Package order sorts labels as versions, and notices lists that are out of order.
package order

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

var (
	ending   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[-._]\pL.*$`) })
	date     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4}-\d\d?-\d\d?$`) })
	numbered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z])(\d)`) })

	// A word without a dash is taken only if it surely comes before the release: 1.1.1a and 9.6p1 come after.
	sure = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^v?\d+(\.\d+)*((a|b)\d+|(alpha|beta|rc)\.?\d*|-[a-z].*|-\d+(\.[a-z0-9]+)+)?(\+.*)?$`)
	})
)

// cores returns the labels without the name before and after their versions, if all share it.
func cores(labels []string) []string {
	prefix, suffix := labels[0], labels[0]
	for _, label := range labels {
		for !strings.HasPrefix(label, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
		for !strings.HasSuffix(label, suffix) {
			suffix = suffix[1:]
		}
	}
	// The name ends before the first number that a point or a date's dash follows, or else before the last number.
	if at := regexp.MustCompile(`\d+\.\d|\d+\.$|\d{4}-|\d*$`).FindStringIndex(prefix); at != nil {
		prefix = prefix[:at[0]]
	}
	suffix = ending().FindString(suffix)
	list := make([]string, len(labels))
	for i, label := range labels {
		if list[i] = strings.ToLower(strings.TrimSuffix(label[len(prefix):], suffix)); date().MatchString(list[i]) {
			list[i] = strings.ReplaceAll(list[i], "-", ".")
		}
	}
	return list
}

func versions(labels, cores []string) ([]*version.Version, error) {
	list := make([]*version.Version, len(labels))
	for i, core := range cores {
		var err error
		if sure().MatchString(core) {
			list[i], err = version.NewVersion(numbered().ReplaceAllString(strings.TrimPrefix(core, "v"), "$1.$2")) // so that rc2 precedes rc10
		}
		if list[i] == nil || err != nil {
			return nil, fmt.Errorf("%s is not a version whose place is sure, such as 1.2.3, v2.0-beta.1 or 3.11.0rc2", words.Quote(labels[i]))
		}
	}
	return list, nil
}

// Versions returns the indexes of the labels, from the oldest version to the newest.
func Versions(labels []string) ([]int, error) {
	list, err := versions(labels, cores(labels))
	if err != nil {
		return nil, err
	}
	rows := make([]int, len(labels))
	for i := range rows {
		rows[i] = i
	}
	slices.SortStableFunc(rows, func(a, b int) int { return list[a].Compare(list[b]) })
	for i := 1; i < len(rows); i++ {
		if a, b := rows[i-1], rows[i]; list[a].Compare(list[b]) == 0 {
			return nil, fmt.Errorf("%s and %s are the same version, so their order is ambiguous", words.Quote(labels[a]), words.Quote(labels[b]))
		}
	}
	return rows, nil
}

// maxChecked is how many labels of a long list are checked.
const maxChecked = 20_000

// Fault returns the first two neighbours that fall, if the labels look like numbers, versions
// or dates and neither rise nor fall throughout.
func Fault(labels []string) (a, b string, found bool) {
	if labels = labels[:min(len(labels), maxChecked)]; len(labels) < 3 {
		return "", "", false
	}
	list, at := cores(labels), 0
	if numbers, ok := decimals(list); ok {
		if at = turn(numbers, exact.Num.Cmp); at == 0 {
			return "", "", false
		}
	}
	if numbers, err := versions(labels, list); err == nil {
		at = turn(numbers, (*version.Version).Compare)
	} else if some, numbers := roughly(labels); 2*len(some) > len(labels) {
		labels, at = some, turn(numbers, (*version.Version).Compare)
	}
	return labels[max(at-1, 0)], labels[at], at > 0
}

// roughly returns the labels that have numbers with points in them, and those as versions.
func roughly(labels []string) (some []string, numbers []*version.Version) {
	dotted := regexp.MustCompile(`\d+(\.\d+)+`)
	for _, label := range labels {
		if v, err := version.NewVersion(dotted.FindString(label)); err == nil {
			some, numbers = append(some, label), append(numbers, v)
		}
	}
	return some, numbers
}

// Numeric reports whether there are labels, and all are numbers.
func Numeric(labels []string) bool {
	_, ok := decimals(labels)
	return ok && len(labels) > 0
}

// decimals reads numbers. 3.10 beside 3.9 is not one.
func decimals(labels []string) (numbers []exact.Num, ok bool) {
	padded, short := false, false
	for _, label := range labels {
		n, ok := exact.Parse(label)
		if !ok || len(label) > 30 {
			return nil, false
		}
		_, places, _ := strings.Cut(label, ".")
		padded, short = padded || len(places) > 1 && strings.HasSuffix(places, "0"), short || len(places) == 1
		numbers = append(numbers, n)
	}
	return numbers, !padded || !short
}

// turn returns the first index at which a list falls, if it also rises somewhere, and else 0.
func turn[T any](list []T, compare func(a, b T) int) (at int) {
	rises := false
	for i := 1; i < len(list); i++ {
		c := compare(list[i-1], list[i])
		if rises = rises || c < 0; c > 0 && at == 0 {
			at = i
		}
	}
	if !rises {
		return 0
	}
	return at
}
