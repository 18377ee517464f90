package input

import (
	"cmp"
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

	if fall := firstFall(labels); fall != "" {
		return "the labels look out of order, as " + fall + "; the search takes the first for the earliest (see --sort version)"
	}
	return ""
}

// checkOrder refuses numbers, versions or dates that both rise and fall, as they do if they are sorted as text.
func checkOrder(labels []string) {
	backward := slices.Clone(labels)
	slices.Reverse(backward)
	if fall := firstFall(labels); fall != "" && firstFall(backward) != "" {
		failf("the labels are out of order, as %s, so the search could blame the wrong one; add --sort version, or --sort none if that order is meant", fall)
	}
}

// firstFall names two neighbours among the labels that fall, or returns "". 3.9 and 3.11 fall as numbers
// and rise as versions, so the labels get the kindest reading.
func firstFall(labels []string) string {
	labels = labels[:min(len(labels), maxChecked)]
	var falls []string // There is one for each way in which the labels read: as numbers, and as versions.
	if numbers := decimals(cores(labels)); numbers != nil {
		falls = append(falls, fallOf(labels, numbers, exact.Num.Cmp))
	}
	keys, _, err := sortVersions(labels)
	numbered := labels
	if err != nil {
		// The numbers with points in them are a rough guide, if most labels have one.
		numbered = slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !dotted().MatchString(label) })
		for _, label := range numbered {
			keys = append(keys, sortKey(dotted().FindString(label), final))
		}
	}
	if 2*len(numbered) > len(labels) {
		falls = append(falls, fallOf(numbered, keys, strings.Compare))
	}
	if slices.Contains(falls, "") {
		return ""
	}
	return cmp.Or(falls...)
}

// fallOf names the first two neighbours among the labels whose values fall, or returns "".
func fallOf[T any](labels []string, values []T, compare func(a, b T) int) string {
	for i := 1; i < len(values); i++ {
		if compare(values[i-1], values[i]) > 0 {
			return words.Quote(labels[i-1]) + " comes before " + words.Quote(labels[i])
		}
	}
	return ""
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
