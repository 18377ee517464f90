// Package input reads the files that users give: text, lists of labels, and lists and tables of
// prices as people and spreadsheets save them. [Search] makes the problem of a real search from them.
//
// docs/reference.md describes the format of prices. What could be read in two ways is an error that
// names the line and column; nothing is guessed silently. These are read, but with a note to the user:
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

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 256 << 20

// ParsePrices reads a price file from text with "\n" line ends.
func ParsePrices(text string) (*spec.Table, error) { return parsePrices(text, false) }

// parsePrices reads the column for the price of a build only for a search that builds.
func parsePrices(text string, builds bool) (*spec.Table, error) {
	r := &reader{text: text, builds: builds}
	err := r.findHeader()
	switch {
	case err != nil:
	case r.header == nil:
		err = r.readList()
	default:
		err = r.readTable()
	}
	if err != nil {
		return nil, err
	}
	return &r.table, r.finish()
}

// A reader reads one price file.
type reader struct {
	text   string
	builds bool

	*header // The header is nil for a bare list.
	columns [roles]column
	table   spec.Table
	rows    int

	cells    []string // These are the cells of the last record, whose room serves again.
	label    int      // This is the column of a table's labels, or -1.
	rowNames bool     // That column has no heading.
	hashed   place    // This is the first row that starts like a comment.
	unhashed bool     // Some row does not.

	// A blank line among rows without labels may be an empty cell, and then the rows after it
	// are not where their writer had them.
	blank int // This is the first blank line after the rows have started.
	gap   int // It is the same line, once a row has followed it.

	// A file has one decimal mark. These are the first lines that prove each, or 0.
	pointLine, commaLine int
}

// passBlank takes note of a blank line. A rule or a fence of Markdown is no missing row.
func (r *reader) passBlank(number int, line string) {
	if r.blank == 0 && (r.rows > 0 || r.header != nil) && !strings.ContainsAny(line, "-`") {
		r.blank = number
	}
}

// countRow takes note of a row on the given line.
func (r *reader) countRow(line int) error {
	r.gap = r.blank
	r.rows++
	return checkRows(r.rows, line)
}

const tooManyRows = "a file can have 10,000,000 rows; use a formula, or fewer rows"

// checkRows reports a line with which a file passes the most rows.
func checkRows(rows, line int) error {
	if rows > spec.MaxRows {
		return fmt.Errorf("line %d: %s", line, tooManyRows)
	}
	return nil
}

// finish gives the table its numbers and their unit, which all the columns of prices must share.
func (r *reader) finish() error {
	t := &r.table
	if r.rows == 0 {
		return errors.New("there are no prices; give one a line, or a table with a column named cost")
	}
	if r.gap > 0 && t.Labels == nil {
		t.Notef("line %d is blank and is passed over, so the rows after it move up", r.gap)
	}
	first := "" // This is the first column that has a unit.
	for role, to := range t.Columns() {
		c := &r.columns[role]
		if err := r.settle(c); err != nil {
			return err
		}
		*to = c.values
		t.Timed = t.Timed || role != weight && c.cellUnit == "s"

		seconds, timed := exact.TimeUnit(c.unit)
		switch {
		case role == weight || c.unit == "" || c.unit == t.UnitName:
		case first == "":
			first = roleNames[role][0]
			t.UnitName = c.unit
			if timed {
				t.Unit = hilo.Amount(seconds)
			}
		case !timed || t.Unit.Cmp(hilo.Amount(seconds)) != 0:
			return r.heading(role).errorf("%s and %s are in different units; use one for both", first, roleNames[role][0])
		}
	}
	return nil
}

// lines yields each line with its number.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number := 1; text != ""; number++ {
			// Most lines are too short for strings.IndexByte to pay.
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

// isBlank reports whether a line has nothing but separators, or is a fence or a
// rule that came with a table pasted from Markdown.
func isBlank(line string) bool {
	if line != "" && '0' <= line[0] && line[0] <= '9' {
		return false
	}
	return strings.TrimLeft(line, " \t,;|\"\u00a0") == "" || strings.HasPrefix(line, "```") ||
		strings.Contains(line, "---") && strings.Trim(line, " |:-") == ""
}

// isComment reports whether a line starts with # or //.
func isComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// hashWord matches a word that starts with #, and any start of a second word.
var hashWord = spec.Pattern(`^[ \t]*(#[^,;|\t ]*)( \s*\pL)?`)

// errorValue returns what a spreadsheet has written at the start of text in place of a
// value, or "". Each language has its own words, so they are told by their form: a #, and
// then one word that ends in ! or ?, or that is in capitals. A word in capitals, unless
// it is like N/A, may be a label too; sure says that it is none.
func errorValue(text string) (value string, sure bool) {
	if !strings.Contains(text, "#") {
		return "", false
	}
	m := hashWord().FindStringSubmatch(text)
	if m == nil || m[2] != "" {
		return "", false
	}
	value = m[1]
	capitals := value == strings.ToUpper(value) && value != strings.ToLower(value)
	sure = strings.ContainsFunc(value, unicode.IsLetter) && strings.TrimRight(value, "!?") != value || capitals && strings.Contains(value, "/")
	if sure || capitals && !strings.ContainsAny(value, "0123456789:-") && !slices.Contains([]string{"#TODO", "#FIXME", "#NOTE"}, value) {
		return value, sure
	}
	return "", false
}

func (p place) errorValue(value string) error {
	return p.errorf("%s is not a value but a spreadsheet's error; mend that cell, or if it is a comment, put a space after the #", words.Quote(value))
}
