package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/words"
)

// parseLabels reads one label a line, or a JSON array of strings and numbers. Of lines, only
// blank ones and the space that trim removes are left out.
func parseLabels(text string, trim func(string, func(rune) bool) string) (labels []string) {
	if isArray(text) {
		labels = labelArray(text)
	} else {
		for line := range strings.Lines(text) {
			if label := trim(line, unicode.IsSpace); label != "" {
				labels = append(labels, label)
			}
		}
	}
	if len(labels) == 0 {
		failf("there are no candidates; give one a line")
	}
	checkRows(len(labels))
	return labels
}

// isArray reports whether text is meant as a JSON array. It is, even if it is broken, unless
// its first line could be a label, as "[ci] nightly" or "[1, 2]" can.
func isArray(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[") {
		return false
	}
	first, _, _ := strings.Cut(text, "\n")
	first = strings.TrimSpace(first)
	return first == "[" || strings.HasPrefix(first, `["`) && !json.Valid([]byte(first)) || json.Valid([]byte(text))
}

// labelArray reads a JSON array. A number stays as it was written, so 3.10 is not 3.1.
func labelArray(text string) (labels []string) {
	checkRows(strings.Count(text, ","))
	var items []json.RawMessage
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &items)); ok {
		line := 1 + strings.Count(text[:broken.Offset], "\n")
		failf("line %d: this starts as a JSON array, but is none (%w); give JSON, or one label a line", line, broken)
	}
	for i, item := range items {
		var label string
		if json.Unmarshal(item, &label) != nil {
			json.Unmarshal(item, (*json.Number)(&label)) // Any other item leaves the label empty.
		}
		if label == "" || !isText(label) {
			failf("item %d of the JSON array is no label; each must be a number, or a string of text", i+1)
		}
		labels = append(labels, label)
	}
	return labels
}

// duplicate names the first two rows that have the same label, or returns "".
func duplicate(labels []string) string {
	rows := make(map[string]int, len(labels))
	for i, label := range labels {
		if first, seen := rows[label]; seen {
			return fmt.Sprintf("rows %d and %d have the same label, %s", first, i+1, words.Quote(label))
		}
		rows[label] = i + 1
	}
	return ""
}
