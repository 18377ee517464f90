package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// The roles of the columns that hold numbers, in the order of a table's columns. Any other
// column has the role -1.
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

// labelNames are the names of a label column, the likeliest first.
var labelNames = []string{"label", "commit", "sha", "hash", "revision", "rev", "version", "tag", "size",
	"batch", "batchsize", "build", "candidate", "name", "value", "x", "id"}

// remarkNames are the names of a column that is plainly no label.
var remarkNames = []string{"note", "notes", "comment", "comments", "remark", "remarks", "description"}

const (
	headerWithin = 100     // This is the last line on which a header can start.
	headerLines  = 21      // A heading may hold line ends, and the header can then have this many lines.
	headerBytes  = 1 << 18 // The header must end within so many bytes.

	separators = "\t;,| " // The likeliest comes first.
)

// A header is the record that names the columns.
type header struct {
	line, end int // These are its first and last lines.
	separator rune

	// Each column has a heading as it was written, the name and the unit in that, and a role.
	headings, names, units []string
	roles                  []int

	parameters []string // These are the headings of hyperfine's parameters, with no space before them.
}

func (h *header) has(role int) bool { return slices.Contains(h.roles, role) }

// heading returns the place of the first heading with a role.
func (h *header) heading(role int) place { return place{h.line, slices.Index(h.roles, role) + 1} }

// isRow reports whether a line has a number in each column that needs one.
func (h *header) isRow(line string) bool {
	cells, _ := cut(line, h.separator)
	for i, role := range h.roles {
		if role >= 0 && (i >= len(cells) || !isNumber(cells[i])) {
			return false
		}
	}
	return true
}

// columnName returns a heading's letters and digits in lower case, and the unit
// that follows them, as in "Cost (min)" or "cost_ms".
func columnName(heading string) (name, unit string) {
	if i := strings.IndexAny(heading, "(["); i >= 0 {
		unit = strings.Trim(heading[i:], "()[] ")
		heading = heading[:i]
	}
	parts := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if last := len(parts) - 1; last > 0 && unit == "" {
		// A heading such as "cost week" is more likely a rate or a date than a price in weeks.
		if _, ok := exact.TimeUnit(parts[last]); ok && parts[last][0] != 'w' {
			parts, unit = parts[:last], parts[last]
		}
	}
	return strings.Join(parts, ""), unit
}

// findHeader gives r its header, unless the file is a bare list. Of the lines that name a price
// column, that is the last before the first row, so that a title which mentions cost is not
// taken for it. Failing those, it is the first of the widest that [reader.overNumbers] finds.
func (r *reader) findHeader() {
	top := strings.SplitN(r.text[:min(len(r.text), headerBytes)], "\n", headerWithin+headerLines)
	for _, find := range []func([]string, int) *header{r.naming, r.overNumbers} {
		for i, line := range top[:min(len(top), headerWithin)] {
			if isBlank(line) || r.header != nil && (i < r.end || isComment(line)) {
				continue
			}
			if r.header != nil && r.isRow(line) {
				break
			}
			if strings.ContainsFunc(line, unicode.IsLetter) {
				r.header = cmp.Or(find(top, i), r.header)
			}
		}
		if r.header != nil {
			break
		}
	}
	if r.header == nil {
		return
	}

	// No row may stand above the header. A single line that is one number may be a year in a title.
	numbers := 0
	for i, line := range top[:r.line-1] {
		if isNumber(line) {
			numbers++
		}
		if numbers > 1 || !isComment(line) && r.isRow(line) {
			place{i + 1, 1}.failf("this reads as a row, but the header is below it, on line %d; move the header up", r.line)
		}
	}
	r.checkRoles()
}

// headerAt reads the record that starts on top[i] as a header.
func (r *reader) headerAt(top []string, i int, separator rune) *header {
	headings, record := cut(strings.Join(top[i:], "\n"), separator)
	h := &header{line: i + 1, end: i + 1 + strings.Count(record, "\n"), separator: separator}
	for _, heading := range headings {
		name, unit := columnName(heading)
		role := slices.IndexFunc(roleNames[:], func(names []string) bool { return slices.Contains(names, name) })
		if role == build && !r.builds {
			role = -1
		}
		h.headings = append(h.headings, strings.TrimSpace(heading))
		h.names = append(h.names, name)
		h.units = append(h.units, unit)
		h.roles = append(h.roles, role)
	}

	// hyperfine exports its timings in seconds, under the headings command and mean.
	if mean := slices.Index(h.names, "mean"); mean >= 0 && slices.Contains(h.names, "command") && !h.has(cost) && !h.has(pass) {
		h.roles[mean] = cost
		h.units[mean] = cmp.Or(h.units[mean], "s")
		h.parameters = slices.DeleteFunc(headings, func(s string) bool { return !strings.HasPrefix(s, "parameter_") })
	}
	return h
}

// naming returns the header on top[i] if that names a column of numbers. It takes the separator
// that gives the most columns.
func (r *reader) naming(top []string, i int) (best *header) {
	for _, separator := range separators {
		switch h := r.headerAt(top, i, separator); {
		case !slices.ContainsFunc(h.roles, func(role int) bool { return role >= 0 }):
		case h.has(build) && len(h.names) == 1 && strings.Contains(h.headings[0], " "): // It is two headings, or a title.
		case isComment(top[i]) && (len(h.names) == 1 || separator == spaces || h.headings[0] != "#"):
		case separator == spaces && (best != nil || strings.ContainsAny(top[i], "\t;,|")):
		case best == nil || len(h.names) > len(best.names):
			best = h
		}
	}
	return best
}

// A line with a number, or with a word for a missing one, is more likely a row than a header.
var rowLike = spec.Pattern(`(?i)\b(\d|(n/?a|nan|null|none)\b)`)

// overNumbers returns the header on top[i] if just one of its columns, other than a label, has any
// number below it. That column is the price.
func (r *reader) overNumbers(top []string, i int) *header {
	line := top[i]
	separator := separators[max(strings.IndexAny(separators, line), 0)] // It is the likeliest that the line has.
	h := r.headerAt(top, i, rune(separator))
	if isComment(line) || rowLike().MatchString(line) || r.header != nil && len(h.names) <= len(r.names) {
		return nil
	}
	found := -1
	for _, row := range top[h.end:] {
		cells, _ := cut(row, h.separator)
		for k, cell := range cells[:min(len(cells), len(h.names))] {
			if k != found && h.names[k] != "" && !slices.Contains(labelNames, h.names[k]) && isNumber(cell) {
				if found >= 0 {
					return nil
				}
				found = k
			}
		}
	}
	if found < 0 {
		return nil
	}
	h.roles[found] = cost
	if slices.ContainsFunc(top[:i], h.isRow) {
		return nil // It is a row that lacks its number.
	}
	r.table.Notes = []string{fmt.Sprintf("the prices are taken from the column %s, the only one of numbers", words.Quote(h.headings[found]))}
	return h
}

// checkRoles refuses columns that do not go together.
func (h *header) checkRoles() {
	for i, role := range h.roles {
		if role >= 0 && slices.Contains(h.roles[:i], role) {
			place{h.line, i + 1}.failf("column %d is the %s too; rename or remove one", h.heading(role).column, roleNames[role][0])
		}
	}
	if h.has(pass) != h.has(fail) {
		place{h.line, max(h.heading(pass).column, h.heading(fail).column)}.failf("the columns pass and fail go together; add the other, or rename this one")
	}
}

// labelColumn returns the column of the labels, or -1, and whether that is only a guess.
func (h *header) labelColumn() (column int, guessed bool) {
	for _, name := range labelNames {
		if i := slices.Index(h.names, name); i >= 0 {
			return i, false
		}
	}
	var others []int
	for i, heading := range h.headings {
		if h.roles[i] < 0 && heading != "" {
			others = append(others, i)
		}
	}
	switch {
	case len(h.parameters) == 1:
		return slices.Index(h.headings, strings.TrimSpace(h.parameters[0])), false
	case len(others) == 0 || slices.Contains(remarkNames, h.names[others[0]]):
		// R and pandas write the names of rows in a column without a heading, before the others.
		return slices.IndexFunc(h.headings, isFilled) - 1, false
	}
	return others[0], len(others) > 1
}
