package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// maxChecked is how many labels of a long list are checked.
const maxChecked = 20_000

var (
	severalWords = spec.Pattern(`[^\s\pZ,;][\s\pZ,;]+[^\s\pZ,;]`)
	jsonItem     = spec.Pattern(`^".*",$`)
	dotted       = spec.Pattern(`\d+(\.\d+)+`)
)

// labelWarning says what looks wrong with labels as a list to search: that they are all on one
// line, that they are pieces of JSON, or that they are numbers, versions or dates that do not rise.
func labelWarning(labels []string) string {
	if len(labels) == 1 && severalWords().MatchString(labels[0]) {
		return fmt.Sprintf("the only label is %s; if that is a list, give one label a line", words.Quote(labels[0]))
	}

	if i := slices.IndexFunc(labels, jsonItem().MatchString); i >= 0 {
		return fmt.Sprintf("the label %s looks like a line of JSON; only a file that is one array is read as JSON", words.Quote(labels[i]))
	}

	// 3.9 and 3.11 fall as numbers and rise as versions, so the labels get the kindest reading.
	warning := ""
	trends := trendsOf(labels[:min(len(labels), maxChecked)])
	for _, t := range trends {
		if t.fall == "" {
			return ""
		}
		warning = "the labels look out of order, as " + t.fall + "; the result may blame the wrong one (see --sort version)"
	}
	for _, t := range trends {
		if !t.rises {
			return "the labels fall, as " + t.fall + ", and the search takes the first for the earliest; if they are newest first, add --sort version"
		}
	}
	return warning
}

// A trend says whether a list rises anywhere, and where it first falls.
type trend struct {
	rises bool
	fall  string // This names the two neighbours, or is empty.
}

// trendOf returns the trend of labels that have the given values.
func trendOf[T any](labels []string, values []T, compare func(a, b T) int) (t trend) {
	for i := 1; i < len(values); i++ {
		order := compare(values[i-1], values[i])
		t.rises = t.rises || order < 0
		if order > 0 && t.fall == "" {
			t.fall = words.Quote(labels[i-1]) + " comes before " + words.Quote(labels[i])
		}
	}
	return t
}

// trendsOf returns the trend of the labels as numbers and as versions, where they read so.
func trendsOf(labels []string) (trends []trend) {
	if numbers := decimals(cores(labels)); numbers != nil {
		trends = append(trends, trendOf(labels, numbers, exact.Num.Cmp))
	}
	keys, _, err := sortVersions(labels)
	if err == nil {
		return append(trends, trendOf(labels, keys, strings.Compare))
	}

	// The numbers with points in them are a rough guide, if most labels have one.
	var numbered []string
	for _, label := range labels {
		if release := dotted().FindString(label); release != "" {
			numbered = append(numbered, label)
			keys = append(keys, sortKey(release, final))
		}
	}
	if 2*len(numbered) > len(labels) {
		trends = append(trends, trendOf(numbered, keys, strings.Compare))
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
