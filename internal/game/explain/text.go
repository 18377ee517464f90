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
func (e *Explanation) Text(colour bool) string {
	prose := e.Prose()
	parts := []string{Wrap(prose.Answer)}
	add := func(more ...string) { parts = append(parts, more...) }
	if e.First != nil {
		add("Why this first " + e.Terms().Ask + "?\n" + Wrap(prose.Bars))
		if len(e.Bars) > 0 {
			add(e.barsText(colour))
		}
		add(Wrap(prose.Best))
		add("Why not binary search?\n"+SideBySide(e.Problem, e.Plans), Wrap(prose.Plans))
		add("Why is less not enough?\n" + Wrap(prose.Adversary))
	}
	if len(e.Adversary) > 0 {
		add(columns(e.PlayRows(e.Play)))
	}
	if e.Chosen != nil {
		add(e.choiceText(colour))
	}
	if e.SubRanges != nil {
		add(e.subRangesText())
	}
	return strings.Join(parts, "\n")
}

func (e *Explanation) barsText(colour bool) string {
	const barWidth = 30
	longest := math.SmallestNonzeroFloat64
	for _, bar := range e.Bars {
		longest = max(longest, bar.Total.Float64())
	}
	length := func(a hilo.Amount) int { return int(math.Round(a.Float64() / longest * barWidth)) }
	mark := " ← plan"
	if e.Proven() {
		mark = " ← best"
	}
	rows := []string{e.Terms().Ask + "\tprice\trest\ttotal\t  █ price  ░ rest"}
	for _, bar := range e.Bars {
		price := length(bar.Price)
		rest := max(0, length(bar.Total)-price)
		picture := strings.Repeat("█", price) + strings.Repeat("░", rest)
		if bar.Answer != "" {
			picture += " " + bar.Answer
		}
		if bar.Best {
			picture = plantree.Highlight(picture+mark, colour)
		} else if e.Chosen != nil && e.Chosen.Ask == bar.Ask {
			picture += " ← yours"
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t  %s", e.Name(bar.Ask), e.Number(bar.Price), e.Number(bar.Rest), e.Number(bar.Total), picture))
	}
	return columns(rows)
}

// PlayRows returns a play against the adversary as a table: its headings, and a row for each move. A tab
// ends each cell.
func (e *Explanation) PlayRows(play Play) []string {
	rows := []string{e.Terms().Ask + "\tanswer\tspent\tleft\tstill needs\t"}
	for _, step := range play.Adversary {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t", e.Name(step.Ask), step.Answer, e.Money(step.Spent), step.Left, e.Money(step.Rest)))
	}
	if play.Shortened {
		rows = append(rows, "…\t")
	}
	return rows
}

// columns lines up rows of tab-separated cells to the right, by their width on a
// terminal. What follows a row's last tab is left as it is.
func columns(rows []string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range strings.Split(row, "\t") {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		for i, cell := range strings.SplitAfter(row+"\n", "\t") {
			cell, padded := strings.CutSuffix(cell, "\t")
			if padded {
				b.WriteString(strings.Repeat(" ", 2+widths[i]-uniseg.StringWidth(cell)))
			}
			b.WriteString(cell)
		}
	}
	return b.String()
}

// SideBySide writes the figures of several plans as a table.
func SideBySide(p *spec.Problem, plans []Summary) string { return columns(PlanRows(p, plans)) }

// PlanRows returns the rows of that table. A tab ends each cell.
func PlanRows(p *spec.Problem, plans []Summary) []string {
	money := func(a *hilo.Amount) string {
		if a == nil {
			return "-"
		}
		return p.Money(*a)
	}
	rows := []string{"\tworst cost\tmean cost\tmost " + p.Terms().Asks + " paid\t"}
	for _, s := range plans {
		format, questions := "%s\t%s\t%s\t%s\t", "-"
		if s.Sampled {
			format = "%s\tat least %s\tabout %s\tat least %s\t"
		}
		if s.Questions != nil {
			questions = fmt.Sprint(*s.Questions)
		}
		rows = append(rows, fmt.Sprintf(format, s.Name, money(s.Worst), money(s.Mean), questions))
	}
	return rows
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
