package input

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/number/exact"
)

// The columns that hold numbers.
const (
	cost = iota
	pass
	fail
	weight
	build
	roles
)

var roleNames = [roles][]string{
	cost:   {"cost", "price", "costs", "prices"},
	pass:   {"pass", "passcost", "passprice"},
	fail:   {"fail", "failcost", "failprice"},
	weight: {"weight", "weights", "prior"},
	build:  {"buildcost", "buildprice", "buildcosts", "buildprices"},
}

var noColumns = [roles]int{-1, -1, -1, -1, -1}

// labelNames are the names of a label column, the likeliest first.
var labelNames = []string{"label", "commit", "sha", "hash", "revision", "rev", "version", "tag", "size",
	"batch", "batchsize", "build", "candidate", "name", "value", "x", "id"}

// headerWithin is the last line on which a header can stand.
const headerWithin = 100

// A header is the line that names the columns. A missing column is -1.
type header struct {
	line, end int // These are its first and last lines, since a heading may hold line ends.
	separator rune
	names     []string
	columns   [roles]int
	known     int // Only the roles before this one are read.
	label     int
	guessed   bool // Nothing says that label is the column of the labels.
	rowNames  bool // The column of the labels has no heading.
}

// columnName returns a heading's letters and digits in lower case, and the unit
// that follows them, as in "Cost (min)" or "cost_ms".
func columnName(heading string) (name, unit string) {
	if i := strings.IndexAny(heading, "(["); i >= 0 {
		unit = strings.Trim(heading[i:], "()[] ")
		heading = heading[:i]
	}
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	last := len(words) - 1
	if last > 0 && unit == "" {
		// A heading such as "cost week" is more likely a rate or a date than a price in weeks.
		if _, ok := exact.TimeUnit(words[last]); ok && words[last][0] != 'w' {
			unit = words[last]
			words = words[:last]
		}
	}
	return strings.Join(words, ""), unit
}

// roleOf returns the role of a heading among the first known roles, or -1.
func roleOf(heading string, known int) int {
	name, _ := columnName(heading)
	return slices.IndexFunc(roleNames[:known], func(names []string) bool { return slices.Contains(names, name) })
}

// findHeader returns the header of text, or nil if it is a bare list. Of the lines
// that name a price column, that is the last before the first row, so that a title
// which mentions cost is not taken for it.
func findHeader(text string, known int) (found *header, err error) {
	for number, line := range lines(text) {
		if number > headerWithin {
			break
		}
		if isBlank(line) || len(line) > 1<<16 || found != nil && number <= found.end {
			continue
		}
		if found != nil && !isComment(line) && found.isRow(cut(line, found.separator)) {
			break
		}
		h := headerOf(line, known)
		if record := wrapped(text, number, line); record != "" {
			if whole := headerOf(record, known); whole != nil && wellQuoted(record, whole.separator) {
				h = whole
				line = record
			}
		}
		if h != nil && (found == nil || !isComment(line)) {
			h.line = number
			h.end = number + strings.Count(line, "\n")
			found = h
		}
	}
	if found == nil {
		return nil, nil
	}

	// No row may stand above the header. A single line that is one number may be a year in a title.
	numbers := 0
	for number, line := range lines(text) {
		if number >= found.line {
			break
		}
		if isNumber(line) {
			numbers++
		}
		if numbers > 1 || !isComment(line) && found.isRow(cut(line, found.separator)) {
			return nil, place{number, 1}.errorf("this reads as a row, but the header is below it, on line %d; move the header up", found.line)
		}
	}
	return found, found.assign()
}

// wrapped returns the given line of text with those that follow, up to where its
// quotes are closed. It returns "" if none is open, or it is not closed soon.
func wrapped(text string, number int, line string) string {
	if strings.Count(line, `"`)%2 == 0 {
		return ""
	}
	for n, next := range lines(text) {
		if n > number+20 {
			break
		}
		if n <= number {
			continue
		}
		line += "\n" + next
		if strings.Count(line, `"`)%2 == 0 {
			return line
		}
	}
	return ""
}

// headerOf returns the header that line is, or nil.
func headerOf(line string, known int) *header {
	if strings.IndexFunc(line, unicode.IsLetter) < 0 {
		return nil
	}
	var best *header
	for _, separator := range []rune{'\t', ';', ',', '|', spaces} {
		h := &header{separator: separator, names: cut(line, separator), columns: noColumns, known: known}
		for i, name := range h.names {
			if role := roleOf(name, known); role >= 0 {
				h.columns[role] = i
			}
		}
		if h.columns[cost] < 0 && h.columns[pass] < 0 && h.column("command") >= 0 {
			h.columns[cost] = h.column("mean") // hyperfine exports its timings so.
		}
		switch {
		case h.columns == noColumns:
		case h.columns[build] >= 0 && len(h.names) == 1 && strings.Contains(strings.TrimSpace(line), " "): // It is two headings, or a title.
		case isComment(line) && (len(h.names) == 1 || separator == spaces || strings.TrimSpace(h.names[0]) != "#"):
		case separator == spaces && (best != nil || strings.ContainsAny(line, "\t;,|")):
		case best == nil || len(h.names) > len(best.names):
			best = h
		}
	}
	return best
}

// column returns the first column with the given name, or -1.
func (h *header) column(name string) int {
	return slices.IndexFunc(h.names, func(heading string) bool {
		found, _ := columnName(heading)
		return found == name
	})
}

// isRow reports whether cells has a number in each column that needs one.
func (h *header) isRow(cells []string) bool {
	for _, column := range h.columns {
		if column >= 0 && (column >= len(cells) || !isNumber(cells[column])) {
			return false
		}
	}
	return true
}

// assign checks the named columns and finds the label's.
func (h *header) assign() error {
	var others, parameters []int
	rank := len(labelNames)
	h.label = -1
	for i, heading := range h.names {
		name, _ := columnName(heading)
		role := roleOf(heading, h.known)
		if role >= 0 && h.columns[role] != i {
			return place{h.line, h.columns[role] + 1}.errorf("column %d is the %s too; rename or remove one", i+1, roleNames[role][0])
		}
		if role < 0 && strings.TrimSpace(heading) != "" && i != h.columns[cost] {
			others = append(others, i)
		}
		if r := slices.Index(labelNames, name); r >= 0 && r < rank {
			h.label = i
			rank = r
		}
		if strings.HasPrefix(heading, "parameter_") && h.columns[cost] == h.column("mean") {
			parameters = append(parameters, i)
		}
	}
	if h.label < 0 && len(parameters) == 1 {
		h.label = parameters[0]
	}
	if h.label < 0 && len(others) > 0 && !isRemark(h.names[others[0]]) {
		h.label = others[0]
		h.guessed = len(others) > 1
	}
	has := func(role int) bool { return h.columns[role] >= 0 }
	switch {
	case has(cost) && has(pass) && has(fail):
		return place{h.line, h.columns[cost] + 1}.errorf("there is a cost as well as pass and fail; keep one or the other")
	case has(pass) != has(fail):
		return place{h.line, max(h.columns[pass], h.columns[fail]) + 1}.errorf("the columns pass and fail go together; add the other, or rename this one")
	}
	return nil
}

// isRemark reports whether a heading names a column that is plainly no label.
func isRemark(heading string) bool {
	name, _ := columnName(heading)
	return slices.Contains([]string{"note", "notes", "comment", "comments", "remark", "remarks", "description"}, name)
}
