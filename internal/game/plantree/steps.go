package plantree

import (
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

func drawSteps(t *Tree) string {
	var b strings.Builder
	t.writeSteps(&b, "")
	return t.Title() + "\n\n" + b.String() + lastParagraph(t.footnote(t.dearestCase()))
}

// writeSteps says what is known at n, and what to do from there on.
func (n *Node) writeSteps(b *strings.Builder, indent string) {
	guessing := n.Game == hilo.Guess
	known := "The first fail is in "
	if guessing {
		known = "The number is in "
	}
	known += n.Span(n.Left)
	switch {
	case n.Children != nil:
		fmt.Fprintf(b, "%s. %s.\n", known, words.Capital(n.Headline()))
	case !n.Known():
		b.WriteString(known + ". The plan goes on from here.\n")
	case guessing:
		fmt.Fprintf(b, "It must be %s; you have paid %v.\n", n.Span(n.Left), n.Number(n.Spent))
	default:
		fmt.Fprintf(b, "So %s; you have paid %v.\n", n.Headline(), n.Number(n.Spent))
	}
	for i, c := range n.Children {
		asked := n.Name(c.Asked)
		if i == 0 && guessing {
			fmt.Fprintf(b, "%s- If %s is right, you are done, and have paid %v.\n", indent, asked, n.Number(n.Spent))
		}
		fmt.Fprintf(b, "%s- If "+conditions[c.Answer]+", pay %v (%v so far). ", indent, asked, n.Number(c.Paid), n.Number(c.Spent))
		c.writeSteps(b, indent+"  ")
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
	switch {
	case !n.Known():
		return fmt.Sprintf("The dearest case lies in %s.", n.Span(n.Left))
	case len(prices) > 1:
		return fmt.Sprintf("The dearest case is that %s: %s = %v.", n.Headline(), strings.Join(prices, " + "), n.Number(n.Spent))
	}
	return fmt.Sprintf("The dearest case is that %s, which costs %v.", n.Headline(), n.Number(n.Spent))
}
