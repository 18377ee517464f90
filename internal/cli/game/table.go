package game

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

func tableCommand(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "table RANGE",
		Short: "Print the cost of 1..n for each n in a range",
		Long: `Print "n<TAB>cost of 1..n" for each n in RANGE, and the label of n if it has one.

The worst case with a rising linear price, such as the default, can go up to
n = 10^12 if the price at least doubles on the way, and else to 10^10. Any other
table can hold 10^6 rows, up to n = 2^63-1 and within the limits of one solve.`,
		Example: `  hilo table 10
  hilo table 200000 --sum
  hilo table 1e18..1000000000000000005 --format csv`,
	})
	sum := a.Flags().Bool("sum", false, "print only the sum of the costs")
	chosenFormat := a.addFormat("the `FORM` of the rows", "tsv", "csv", "json")

	return a.runs(func(args []string) {
		format := chosenFormat()
		if *sum && format == "csv" {
			refuse("--sum prints one number, so it takes no --format csv")
		}
		p := a.problem(args)
		if !*sum {
			check(a.printTable(p, rowFormatOf(format, p)))
			return
		}
		report, stop := a.Progress("adding")
		total, err := hilo.Sum(a.ctx, p.Problem, hilo.Progress(report))
		stop()
		check(err)
		a.asJSON = format == "json"
		total = p.Shown(total)
		a.printResult(struct {
			console.Described
			Sum hilo.Amount `json:"sum"`
		}{console.Describe(p), total}, total)
	})
}

// A rowFormat is the text around the figures of a table.
type rowFormat struct {
	first, later string // One of these comes before the n of each row.
	between      string // It stands between n and its cost.
	label        func(n uint64) string
	rowEnd, end  string
}

func rowFormatOf(format string, p *spec.Problem) rowFormat {
	switch format {
	case "json":
		label := func(n uint64) string {
			quoted, _ := json.Marshal(p.Label(n)) // A string can always be written.
			return `,"label":` + string(quoted)
		}
		return rowFormat{"[\n" + `{"n":`, ",\n" + `{"n":`, `,"cost":`, label, "}", "\n]\n"}
	case "csv":
		header := "n,cost\n"
		if p.Labels != nil {
			header = "n,cost,label\n"
		}
		return rowFormat{header, "", ",", func(n uint64) string { return "," + csvCell(p.Label(n)) }, "\n", ""}
	}
	return rowFormat{"", "", "\t", func(n uint64) string { return "\t" + inert(p.Name(n), ",;") }, "\n", ""}
}

// printTable returns its error, since [core.Fail] must not pass through the iterator.
func (a *app) printTable(p *spec.Problem, f rowFormat) error {
	report, stop := a.Progress("table")
	defer stop()
	before := f.first
	for row, err := range hilo.Table(a.ctx, p.Problem, hilo.Progress(report)) {
		if err != nil {
			return err
		}
		if row.N == p.Range.Lo && console.IsTerminal(a.Stdout) {
			stop() // From here on the rows are the progress.
		}
		line := append(a.Out.AvailableBuffer(), before...)
		line = strconv.AppendUint(line, row.N, 10)
		line = append(line, f.between...)
		line = exact.Num(p.Shown(row.Cost)).Append(line)
		if p.Labels != nil {
			line = append(line, f.label(row.N)...)
		}
		if _, err := a.Out.Write(append(line, f.rowEnd...)); err != nil {
			return err
		}
		before = f.later
	}
	a.Out.WriteString(f.end)
	return nil
}

// csvCell returns a label as a cell. It is quoted if any spreadsheet
// could split it.
func csvCell(label string) string {
	label = inert(label, ";\t\r\n")
	if strings.ContainsAny(label, ",;\t\r\n\"") || strings.TrimLeftFunc(label, unicode.IsSpace) != label {
		label = `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
	}
	return label
}

// inert puts an apostrophe before each part of a label that a spreadsheet would run as
// a formula. One that is set to other separators splits at those whatever the quotes.
func inert(label, separators string) string {
	var b strings.Builder
	for label != "" {
		part, next := label, len(label)
		if i := strings.IndexAny(label, separators); i >= 0 {
			part, next = label[:i], i+1
		}
		_, isNumber := exact.Parse(part)
		if (!isNumber || b.Len() == 0 && next > len(part)) && strings.IndexAny(strings.TrimLeft(label, " \t\r\n\""), "=+-@") == 0 {
			b.WriteByte('\'')
		}
		b.WriteString(label[:next])
		label = label[next:]
	}
	return b.String()
}
