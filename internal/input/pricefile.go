// Package input reads the files that users give: text, lists of labels, and lists and tables of
// prices as people and spreadsheets save them. It also sorts labels as versions.
//
// docs/prices.md describes the format of prices. What could be read in two ways
// is an error that names the line and column; nothing is guessed silently.
//
// These are read, but with a note to the user:
//
//   - a blank line among rows without labels, since the rows after it move up
//   - two rows with the same label, which a real search refuses
//   - 1.234 when nothing else in the file shows that the point is a decimal point
package input

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 256 << 20

// ParsePrices reads a price file from text with "\n" line ends.
func ParsePrices(text string) (*spec.Table, error) { return parsePrices(text, false) }

// parsePrices reads the column for the price of a build only for a search that builds.
func parsePrices(text string, builds bool) (*spec.Table, error) {
	known := build
	if builds {
		known = roles
	}
	h, err := findHeader(text, known)
	if err != nil {
		return nil, err
	}
	read := readList
	if h != nil {
		read = h.readTable
	}
	f, err := read(text)
	if err == nil && f.Rows() == 0 {
		return nil, errors.New("there are no prices; give one a line, or a table with a column named cost")
	}
	return f, err
}

// lines yields each line with its number.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number := 1; text != ""; number++ {
			// Most lines are too short for a search to pay.
			end := 0
			for end < len(text) && text[end] != '\n' {
				end++
			}
			if !yield(number, text[:end]) {
				return
			}
			text = text[min(end+1, len(text)):]
		}
	}
}

// A place is where a cell stands. Columns count cells, from 1.
type place struct{ line, column int }

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d, column %d: %s", p.line, p.column, fmt.Sprintf(format, args...))
}

func tooManyRows(line int) error {
	return fmt.Errorf("line %d: a file can have 10,000,000 rows; use a formula, or fewer rows", line)
}

// isBlank reports whether a line has nothing but separators, or is a fence or a
// rule that came with a table pasted from Markdown.
func isBlank(line string) bool {
	if line != "" && '0' <= line[0] && line[0] <= '9' {
		return false
	}
	return strings.Trim(line, " \t,;|\"\u00a0") == "" || strings.HasPrefix(line, "```") ||
		strings.Contains(line, "---") && strings.Trim(line, " |:-") == ""
}

// isComment reports whether a line starts with # or //.
func isComment(line string) bool {
	if line != "" && line[0] >= '0' {
		return false
	}
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// errorValue returns what a spreadsheet has written at the start of text in place of a
// value, or "". Each language has its own words, so they are told by their form: a #, and
// then one word that ends in ! or ?, or that is in capitals. A word in capitals, unless
// it is like N/A, may be a label too; sure says that it is none.
func errorValue(text string) (value string, sure bool) {
	value = strings.TrimLeft(text, " \t")
	if !strings.HasPrefix(value, "#") {
		return "", false
	}
	if i := strings.IndexAny(value, ",;|\t "); i >= 0 {
		after := strings.TrimSpace(value[i:])
		isSentence := value[i] == ' ' && strings.IndexFunc(after, unicode.IsLetter) == 0
		if isSentence {
			return "", false
		}
		value = value[:i]
	}
	capitals := strings.ContainsFunc(value, unicode.IsUpper) && !strings.ContainsFunc(value, unicode.IsLower)
	switch {
	case strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsAny(value[len(value)-1:], "!?"), capitals && strings.Contains(value, "/"):
		return value, true
	case capitals && !strings.ContainsAny(value, "0123456789:-") && !slices.Contains([]string{"#TODO", "#FIXME", "#NOTE"}, value):
		return value, false
	}
	return "", false
}

func (p place) errorValue(value string) error {
	return p.errorf("%s is not a value but a spreadsheet's error; mend that cell, or if it is a comment, put a space after the #", words.Quote(value))
}

// A gapWatch notes the first blank line among rows that have no labels. It may be an
// empty cell, and then the rows after it are not where their writer had them.
type gapWatch struct {
	blank  int // This is the first blank line after the rows have started.
	passed int // It is the same line, once a row has followed it.
}

// see takes a blank line.
func (g *gapWatch) see(number int, line string, started bool) {
	if started && g.blank == 0 && !strings.ContainsAny(line, "-`") {
		g.blank = number
	}
}

// row takes a row.
func (g *gapWatch) row() { g.passed = g.blank }

func (g *gapWatch) note(f *spec.Table) {
	if g.passed > 0 && f.Labels == nil {
		f.Notef("line %d is blank and is passed over, so the rows after it move up", g.passed)
	}
}
