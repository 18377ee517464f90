package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// ParseLabels reads one label a line, or a JSON array of strings and numbers. Of lines, only
// blank ones and the space around a label are left out.
func ParseLabels(text string) ([]string, error) {
	read := labelLines
	if isArray(text) {
		read = labelArray
	}
	labels, err := read(text)
	if err == nil && len(labels) == 0 {
		return nil, errors.New("there are no candidates; give one a line")
	}
	return labels, err
}

func labelLines(text string) (labels []string, err error) {
	for number, line := range lines(text) {
		if label := strings.TrimSpace(line); label != "" {
			labels = append(labels, label)
		}
		if err := checkRows(len(labels), number); err != nil {
			return nil, err
		}
	}
	return labels, nil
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
func labelArray(text string) (labels []string, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	fault := func(format string, cause any) error {
		return fmt.Errorf("line %d: "+format, 1+strings.Count(text[:decoder.InputOffset()], "\n"), cause)
	}
	const broken = "this starts as a JSON array, but is none (%v); give JSON, or one label a line"

	decoder.Token() // This is the opening bracket.
	for {
		item, err := decoder.Token()
		if err != nil {
			return nil, fault(broken, err)
		}
		if item == json.Delim(']') {
			break
		}
		label := ""
		switch item.(type) {
		case string, json.Number:
			label = fmt.Sprint(item)
		}
		if label == "" || !isText(label) {
			return nil, fault("item %d of the JSON array is no label; each must be a number, or a string of text", len(labels)+1)
		}
		if len(labels) == spec.MaxRows {
			return nil, fault("%s", tooManyRows)
		}
		labels = append(labels, label)
	}
	if strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		return nil, fault(broken, "more follows its end")
	}
	return labels, nil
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
