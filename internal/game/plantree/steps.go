package plantree

import (
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

func drawSteps(t *Tree) string {
	known := "The first fail is in "
	if t.Game == hilo.Guess {
		known = "The number is in "
	}
	var b strings.Builder
	for _, n := range t.nodes {
		spent := n.Number(n.Spent)
		if n.id > 0 {
			fmt.Fprintf(&b, "%*sIf "+conditions[n.Answer]+", pay %s (%s so far). ", 2*n.level, "- ", n.Name(n.Asked), n.Number(n.Paid), spent)
		}
		switch {
		case n.Known():
			fmt.Fprintf(&b, "So %s; you have paid %s.\n", n.Headline(), spent)
		case n.Children == nil:
			fmt.Fprintf(&b, "%s%s. The plan goes on from here.\n", known, n.Span(n.Left))
		default:
			fmt.Fprintf(&b, "%s%s. %s.\n", known, n.Span(n.Left), words.Capital(n.Headline()))
			if t.Game == hilo.Guess {
				fmt.Fprintf(&b, "%*sIf %s is right, you are done, and have paid %s.\n", 2*n.level+2, "- ", n.Name(n.Children[0].Asked), spent)
			}
		}
	}
	return t.Title() + "\n\n" + b.String() + lastParagraph(t.footnote(t.dearestCase()))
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
	sum := ", which costs "
	if len(prices) > 1 {
		sum = ": " + strings.Join(prices, " + ") + " = "
	}
	return "The dearest case is that " + n.Headline() + sum + n.Number(n.Spent) + "."
}
