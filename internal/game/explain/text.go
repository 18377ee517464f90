package explain

import (
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
)

// Text writes e for a terminal.
func (e *Explanation) Text(p *spec.Problem, plan *hilo.Plan, colour bool) string {
	prose := e.Prose(p, plan)
	parts := []string{Wrap(prose.Answer)}
	if e.First == nil {
		return parts[0]
	}
	parts = append(parts, fmt.Sprintf("Why this first %s?\n%s", p.Terms().Ask, Wrap(prose.Bars)))
	if len(e.Bars) > 0 {
		parts = append(parts, e.barsText(p, colour))
	}
	parts = append(parts,
		Wrap(prose.Best),
		"Why not binary search?\n"+SideBySide(p, e.Plans),
		Wrap(prose.Plans),
		"Why is less not enough?\n"+Wrap(prose.Adversary))
	if len(e.Adversary) > 0 {
		parts = append(parts, stepsText(p, e.Adversary, e.Shortened))
	}
	if e.Chosen != nil {
		parts = append(parts, e.Chosen.text(p, plan, *e.First, colour))
	}
	return strings.Join(parts, "\n")
}

func (e *Explanation) barsText(p *spec.Problem, colour bool) string {
	const barWidth = 30
	longest := math.SmallestNonzeroFloat64
	for _, bar := range e.Bars {
		longest = max(longest, bar.Total.Float64())
	}
	length := func(a hilo.Amount) int { return int(math.Round(a.Float64() / longest * barWidth)) }
	rows := []string{p.Terms().Ask + "\tprice\trest\ttotal\t  █ price  ░ rest"}
	for _, bar := range e.Bars {
		price := length(bar.Price)
		rest := max(0, length(bar.Total)-price)
		picture := strings.Repeat("█", price) + strings.Repeat("░", rest)
		if bar.Answer != "" {
			picture += " " + bar.Answer
		}
		if bar.Best {
			picture = plantree.Highlight(picture+" ← "+e.Mark(), colour)
		} else if e.Chosen != nil && e.Chosen.Ask == bar.Ask {
			picture += " ← yours"
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t  %s", p.Name(bar.Ask), p.Number(bar.Price), p.Number(bar.Rest), p.Number(bar.Total), picture))
	}
	return columns(rows)
}

// stepsText writes a play against the adversary as a table.
func stepsText(p *spec.Problem, steps []Step, cut bool) string {
	rows := []string{p.Terms().Ask + "\tanswer\tspent\tleft\tstill needs\t"}
	for _, step := range steps {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%v\t%s\t%v\t", p.Name(step.Ask), step.Answer, step.Spent, step.Left, step.Rest))
	}
	if cut {
		rows = append(rows, "…\t")
	}
	return columns(rows)
}

// orDash returns what v points to as text, or a dash.
func orDash[T any](v *T) string {
	if v == nil {
		return "-"
	}
	return fmt.Sprint(*v)
}

// columns lines up rows of tab-separated cells to the right, by their width on a
// terminal. What follows a row's last tab is left as it is.
func columns(rows []string) string {
	var widths []int
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		for i, cell := range cells[:len(cells)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		for i, cell := range cells[:len(cells)-1] {
			b.WriteString(strings.Repeat(" ", 2+widths[i]-uniseg.StringWidth(cell)) + cell)
		}
		b.WriteString(cells[len(cells)-1] + "\n")
	}
	return b.String()
}

// SideBySide writes the figures of several plans as a table.
func SideBySide(p *spec.Problem, plans []Summary) string {
	rows := []string{"\tworst cost\tmean cost\tmost " + p.Terms().Asks + " paid\t"}
	for _, s := range plans {
		format := "%s\t%s\t%s\t%s\t"
		if s.Sampled {
			format = "%s\tat least %s\tabout %s\tat least %s\t"
		}
		rows = append(rows, fmt.Sprintf(format, s.Name, orDash(s.Worst), orDash(s.Mean), orDash(s.Questions)))
	}
	return columns(rows)
}

// LineWidth is the most columns that a line of a paragraph takes.
const LineWidth = 78

// Wrap breaks a paragraph at words, into lines of up to [LineWidth] columns.
func Wrap(text string) string { return WrapAt(text, LineWidth) }

// WrapAt is [Wrap] for another width. A word that is too long gets a line of its own.
func WrapAt(text string, width int) string {
	var b strings.Builder
	length := 0
	for i, word := range strings.Split(text, " ") {
		if length > 0 && length+uniseg.StringWidth(word) > width {
			b.WriteByte('\n')
			length = 0
		} else if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
		length += uniseg.StringWidth(word) + 1
	}
	return b.String() + "\n"
}
