package explain

import (
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/render"
	"github.com/hilo/hilo/internal/input/spec"
)

// Prose is the sentences around the figures, for the terminal and the page.
type Prose struct {
	Answer    string `json:"answer"`
	Bars      string `json:"bars"`
	Best      string `json:"best"`
	Plans     string `json:"plans"`
	Adversary string `json:"adversary"`
}

// Prose puts e, which explains plan, into words.
func (e *Explanation) Prose(p *spec.Problem, plan *hilo.Plan) Prose {
	w := p.Terms()
	s := Prose{Answer: fmt.Sprintf("The least %s on %s is %s.", p.Measure(), p.Whole(), p.Claim(plan.Cost(), plan.Certainty()))}
	if e.First == nil {
		s.Answer += " There is one candidate, and the last candidate is free."
		return s
	}

	s.Bars = fmt.Sprintf("Each first %s guarantees its price plus the cost of the worse side that it leaves.", w.Ask)
	if p.Objective == hilo.Average {
		s.Bars = fmt.Sprintf("Each first %s costs its expected price plus the mean cost of what it leaves.", w.Ask)
	}
	if len(e.Bars) == 0 {
		s.Bars = "The prior is too long to add up, so there are no bars."
	} else if e.Sampled {
		s.Bars += fmt.Sprintf(" This is a sample of the %d %s.", p.Range.Len(), w.Asks)
	}
	if p.MaxFails == 1 {
		s.Bars += " With one fail to spend, only the lowest value is safe to probe."
	}
	if plan.Certainty() == hilo.Estimated {
		s.Bars += " The figures are estimates, too rough to rank bars that are close."
	}
	var names []string
	for _, x := range e.Best[:min(len(e.Best), 8)] {
		names = append(names, p.Name(x))
	}
	if more := len(e.Best) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	switch last := len(names) - 1; {
	case plan.Certainty() != hilo.Proven:
		s.Best = fmt.Sprintf("The plan starts with %s. Neither it nor the bars are proven optimal.", names[0])
	case last > 0:
		s.Best = fmt.Sprintf("The %s %s and %s tie; the plan takes %s.", w.Asks, strings.Join(names[:last], ", "), names[last], p.Name(*e.First))
	case e.AllTried:
		s.Best = fmt.Sprintf("The only best first %s is %s.", w.Ask, names[0])
	default:
		s.Best = fmt.Sprintf("No first %s is better than %s.", w.Ask, names[0])
	}
	if s.Plans = e.comparison(p); p.MaxFails > 0 {
		s.Plans += " To keep to the cap, halving probes from the low end up once one fail is left."
	}
	if len(e.Adversary) > 0 && e.Plans[0].Worst.Cmp(hilo.Amount{}) == 0 {
		s.Adversary = "There is no less than nothing."
	} else if len(e.Adversary) > 0 {
		s.Adversary = fmt.Sprintf("An adversary need not pick a value: it gives whichever answer costs you more, and stays consistent. "+
			"No %s escapes that with less than %v in all. Against the worst-case plan it goes like this.", w.Ask, p.Money(*e.Plans[0].Worst))
	} else {
		s.Adversary = "The worst case is too large to solve exactly here, so no lower bound is shown."
	}
	return s
}

func (e *Explanation) comparison(p *spec.Problem) string {
	safe, mean, halving := e.Plans[0], e.Plans[1], e.Plans[2]
	less := func(a, b *hilo.Amount) bool { return a != nil && b != nil && a.Cmp(*b) < 0 }
	var said []string
	if less(safe.Worst, halving.Worst) {
		said = append(said, fmt.Sprintf("Halving counts questions, not money: it can cost %v where %v is enough.", p.Money(*halving.Worst), p.Money(*safe.Worst)))
	} else if len(e.Adversary) > 0 && halving.Worst != nil {
		said = append(said, "Here halving is as safe as any plan.")
	}
	if less(mean.Mean, safe.Mean) && safe.Worst != nil && mean.Worst != nil && !less(safe.Worst, mean.Worst) {
		said = append(said, "The average plan is as safe here, and cheaper on average.")
	} else if less(mean.Mean, safe.Mean) {
		said = append(said, fmt.Sprintf("But the safest plan is dearer on average: %v, against %v for the average plan.", p.Money(*safe.Mean), p.Money(*mean.Mean)))
	} else if less(halving.Mean, safe.Mean) {
		said = append(said, fmt.Sprintf("But the safest plan is dearer on average: %v, against %v for halving.", p.Money(*safe.Mean), p.Money(*halving.Mean)))
	} else if safe.Mean == nil || mean.Mean == nil {
		said = append(said, "The safest plan is usually dearer on average.")
	}
	if less(safe.Worst, halving.Worst) || less(mean.Mean, halving.Mean) {
		said = append(said, HalvingKey)
	}
	for _, s := range e.Plans {
		if s.Questions == nil {
			return strings.Join(append(said, DashKey), " ")
		}
	}
	return strings.Join(said, " ")
}

// HalvingKey goes with any saving over halving, which the rounding can flatter.
const HalvingKey = "Halving here rounds its midpoint down; rounding up can cost it less."

// DashKey explains a dash among the figures.
const DashKey = "A dash stands for what is too large to compute exactly."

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
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t", s.Name, orDash(s.Worst), orDash(s.Mean), orDash(s.Questions)))
	}
	return columns(rows)
}

const barWidth = 30

// Text writes e for a terminal.
func (e *Explanation) Text(p *spec.Problem, plan *hilo.Plan, colour bool) string {
	s, w := e.Prose(p, plan), p.Terms()
	if e.First == nil {
		return Wrap(s.Answer)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s\nWhy this first %s?\n%s\n", Wrap(s.Answer), w.Ask, Wrap(s.Bars))
	longest := 0.0
	for _, bar := range e.Bars {
		longest = max(longest, bar.Total.Float64())
	}
	cells := func(a hilo.Amount) int { return int(math.Round(a.Float64() / max(longest, 1e-300) * barWidth)) }
	rows := []string{w.Ask + "\tprice\trest\ttotal\t  █ price  ░ rest"}
	for _, bar := range e.Bars {
		picture := strings.Repeat("█", cells(bar.Price)) + strings.Repeat("░", max(0, cells(bar.Total)-cells(bar.Price)))
		if bar.Answer != "" {
			picture += " " + bar.Answer
		}
		if bar.Best {
			picture = render.Highlight(picture+" ← best", colour)
		}
		rows = append(rows, fmt.Sprintf("%s\t%v\t%v\t%v\t  %s", p.Name(bar.Ask), bar.Price, bar.Rest, bar.Total, picture))
	}
	if len(e.Bars) > 0 {
		b.WriteString(columns(rows) + "\n")
	}

	fmt.Fprintf(&b, "%s\nWhy not binary search?\n%s\n%s\nWhy is less not enough?\n%s", Wrap(s.Best), SideBySide(p, e.Plans), Wrap(s.Plans), Wrap(s.Adversary))

	rows = []string{w.Ask + "\tanswer\tspent\tleft\tstill needs\t"}
	for _, step := range e.Adversary {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%v\t%s\t%v\t", p.Name(step.Ask), step.Answer, step.Spent, step.Left, step.Rest))
	}
	if e.Shortened {
		rows = append(rows, "…\t")
	}
	if len(e.Adversary) > 0 {
		b.WriteString("\n" + columns(rows))
	}
	return b.String()
}

// Wrap breaks a paragraph into lines of about 78 columns.
func Wrap(text string) string {
	var b strings.Builder
	length := 0
	for i, word := range strings.Split(text, " ") {
		if length > 0 && length+uniseg.StringWidth(word) > 78 {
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
