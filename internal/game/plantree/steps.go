package plantree

import (
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

func drawSteps(t *Tree) string {
	var b strings.Builder
	t.writeSteps(&b)
	return t.Title() + "\n\n" + b.String() + lastParagraph(t.footnote(t.dearestCase()))
}

// writeSteps says what is known at n, and what to do from there on.
func (n *Node) writeSteps(b *strings.Builder) {
	known := "The first fail is in "
	if n.Game == hilo.Guess {
		known = "The number is in "
	}
	switch {
	case n.Known():
		fmt.Fprintf(b, "So %s; you have paid %s.\n", n.Headline(), n.Number(n.Spent))
	case n.Children == nil:
		fmt.Fprintf(b, "%s%s. The plan goes on from here.\n", known, n.Span(n.Left))
	default:
		fmt.Fprintf(b, "%s%s. %s.\n", known, n.Span(n.Left), words.Capital(n.Headline()))
	}
	item := strings.Repeat("  ", n.level) + "- If "
	for i, c := range n.Children {
		asked := n.Name(c.Asked)
		if i == 0 && n.Game == hilo.Guess {
			fmt.Fprintf(b, item+"%s is right, you are done, and have paid %s.\n", asked, n.Number(n.Spent))
		}
		fmt.Fprintf(b, item+conditions[c.Answer]+", pay %s (%s so far). ", asked, n.Number(c.Paid), n.Number(c.Spent))
		c.writeSteps(b)
	}
}

// conditions puts each answer into words, around the value that was asked.
var conditions = map[string]string{
	"lower":  "it is lower than %s",
	"higher": "it is higher than %s",
	"pass":   "%s passes",
	"fail":   "%s fails",
}

// dearestCase adds up the dearest path from n.
func (n *Node) dearestCase() string {
	var prices []string
	for n.Children != nil {
		n = Dearest(n.Children)
		prices = append(prices, n.Number(n.Paid))
	}
	if !n.Known() {
		return fmt.Sprintf("The dearest case lies in %s.", n.Span(n.Left))
	}
	sum := n.Number(n.Spent)
	if len(prices) > 1 {
		sum = strings.Join(prices, " + ") + " = " + sum
	}
	return fmt.Sprintf("The dearest case is that %s: %s.", n.Headline(), sum)
}
