// Package input reads the files that users give: text, lists of labels, and lists and tables of
// prices as people and spreadsheets save them. [Search] makes the problem of a real search from them.
//
// docs/reference.md describes the format of prices. What could be read in two ways is an error that
// names the line and column; nothing is guessed silently. These are read, but with a note to the user:
//
//   - a blank line among rows without labels, since the rows after it move up
//   - a table that names no price, but has just one column of numbers
//   - two rows with the same label, which a real search refuses
//   - 1.234 when nothing else in the file shows that the point is a decimal point
package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 256 << 20

// ParsePrices reads a price file from text with "\n" line ends.
func ParsePrices(text string) (*spec.Table, error) { return parsePrices(text, false) }

// parsePrices reads the column for the price of a build only for a search that builds.
func parsePrices(text string, builds bool) (*spec.Table, error) {
	r := &reader{text: text, builds: builds}
	return &r.table, core.Catch(func() {
		r.findHeader()
		if r.header == nil {
			r.readList()
		} else {
			r.readTable()
		}
		r.finish()
	})
}

// A reader reads one price file.
type reader struct {
	text   string
	builds bool

	*header // The header is nil for a bare list.
	columns [roles]column
	table   spec.Table
	rows    int
	perLine bool // The file is a bare list of several lines, with one price on each.

	label    int   // This is the column of a table's labels, or -1.
	hashed   place // This is the first row that starts like a comment.
	unhashed bool  // Some row does not.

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

// countRow takes note of a row.
func (r *reader) countRow() {
	r.gap = r.blank
	r.rows++
	checkRows(r.rows)
}

// checkRows refuses more rows than a file can have.
func checkRows(rows int) {
	if rows > spec.MaxRows {
		failf("a file can have 10,000,000 rows; use a formula, or fewer rows")
	}
}

// finish gives the table its numbers and their unit, which all the columns of prices must share.
func (r *reader) finish() {
	t := &r.table
	if r.rows == 0 {
		failf("there are no prices; give one a line, or a table with a column named cost")
	}
	if r.gap > 0 && t.Labels == nil {
		t.Notef("line %d is blank and is passed over, so the rows after it move up", r.gap)
	}
	for role, to := range t.Columns() {
		c := &r.columns[role]
		r.settle(c)
		*to = c.values
		if role == weight || c.unit == "" {
			continue
		}
		t.Timed = t.Timed || c.cellUnit == "s"
		t.UnitName = cmp.Or(t.UnitName, c.unit)
		if ratio, err := spec.Ratio(c.unit, t.UnitName); err != nil || ratio.Cmp(exact.Int(1)) != 0 {
			r.heading(role).failf("the prices are in different units, %s and %s; use one for all", words.Quote(t.UnitName), words.Quote(c.unit))
		}
	}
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

// A spreadsheet may write an error in place of a value. Each language has its own words, so they are
// told by their form: a #, and then one word. The first group is a word that ends in ! or ?, or is
// like N/A. The second is any other word in capitals, which may be a label or a comment too.
var errorValue = spec.Pattern(`^[ \t]*(?:(#[^,;|\t ]*\pL[^,;|\t ]*[!?]|#\p{Lu}+/[^\p{Ll},;|\t ]*)|(#\p{Lu}[\p{Lu}_.]*))(?:[,;|\t]| +[^\pL ]| *$)`)

// checkValue refuses a spreadsheet's error at the start of text. A word that is only in capitals
// counts if it stands where a number should.
func (p place) checkValue(text string, forNumber bool) {
	m := errorValue().FindStringSubmatch(text)
	if m != nil && (m[1] != "" || forNumber && !slices.Contains([]string{"#TODO", "#FIXME", "#NOTE"}, m[2])) {
		p.refuseError(m[1] + m[2])
	}
}

func (p place) refuseError(value string) {
	p.failf("%s is not a value but a spreadsheet's error; mend that cell, or if it is a comment, put a space after the #", words.Quote(value))
}
