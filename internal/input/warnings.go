package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// maxChecked is how many labels of a long list are checked.
const maxChecked = 20_000

// labelWarning says what looks wrong with labels as a list to search: that they are all on one
// line, that they are pieces of JSON, or that they are numbers, versions or dates that do not rise.
func labelWarning(labels []string) string {
	if len(labels) == 1 && len(strings.FieldsFunc(labels[0], isSeparator)) > 1 {
		return fmt.Sprintf("the only label is %s; if that is a list, give one label a line", words.Quote(labels[0]))
	}

	if i := slices.IndexFunc(labels, isJSONItem); i >= 0 {
		return fmt.Sprintf("the label %s looks like a line of JSON; only a file that is one array is read as JSON", words.Quote(labels[i]))
	}

	// 3.9 and 3.11 fall as numbers and rise as versions, so the labels get the kindest reading.
	trends := trendsOf(labels[:min(len(labels), maxChecked)])
	if len(trends) == 0 || slices.ContainsFunc(trends, func(t trend) bool { return !t.falls }) {
		return ""
	}
	for _, t := range trends {
		if !t.rises {
			return fmt.Sprintf("the labels fall, as %s comes before %s, and the search takes the first for the earliest; "+
				"if they are newest first, add --sort version", words.Quote(t.before), words.Quote(t.after))
		}
	}
	t := trends[len(trends)-1]
	return fmt.Sprintf("the labels look out of order, as %s comes before %s; the result may blame the wrong one (see --sort version)",
		words.Quote(t.before), words.Quote(t.after))
}

func isJSONItem(label string) bool {
	return strings.HasPrefix(label, `"`) && strings.HasSuffix(label, `",`)
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

// A trend says whether a list rises anywhere, and whether it falls anywhere.
type trend struct {
	rises, falls  bool
	before, after string // These are the first neighbours that fall.
}

// trendOf returns the trend of labels that have the given values.
func trendOf[T any](labels []string, values []T, compare func(a, b T) int) (t trend) {
	for i := 1; i < len(values); i++ {
		switch c := compare(values[i-1], values[i]); {
		case c < 0:
			t.rises = true
		case c > 0 && !t.falls:
			t.falls = true
			t.before, t.after = labels[i-1], labels[i]
		}
	}
	return t
}

var dotted = lazy(`\d+(\.\d+)+`)

// trendsOf returns the trend of the labels as numbers and as versions, where they read so.
func trendsOf(labels []string) (trends []trend) {
	if numbers := decimals(cores(labels)); numbers != nil {
		trends = append(trends, trendOf(labels, numbers, exact.Num.Cmp))
	}
	versions, _, err := sortVersions(labels)
	if err == nil {
		return append(trends, trendOf(labels, versions, version.compare))
	}

	// The numbers with points in them are a rough guide, if most labels have one.
	var numbered []string
	for _, label := range labels {
		if v, ok := parseVersion(dotted().FindString(label)); ok {
			numbered = append(numbered, label)
			versions = append(versions, v)
		}
	}
	if 2*len(numbered) > len(labels) {
		trends = append(trends, trendOf(numbered, versions, version.compare))
	}
	return trends
}

// decimals reads labels as numbers, or returns nil. With 3.10 beside 3.9 they are versions instead.
func decimals(labels []string) (numbers []exact.Num) {
	padded, short := false, false
	for _, label := range labels {
		n, ok := exact.Parse(label)
		if !ok || len(label) > 30 {
			return nil
		}
		_, places, _ := strings.Cut(label, ".")
		padded = padded || len(places) > 1 && strings.HasSuffix(places, "0")
		short = short || len(places) == 1
		numbers = append(numbers, n)
	}
	if padded && short {
		return nil
	}
	return numbers
}
