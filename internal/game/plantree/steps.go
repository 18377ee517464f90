package plantree

import (
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

func drawSteps(t *Tree, _ bool) string {
	var b strings.Builder
	b.WriteString(t.Title() + "\n\n")
	var draw func(n *Node, indent string)
	draw = func(n *Node, indent string) {
		b.WriteString(t.situation(n) + "\n")
		if n.Children != nil && t.Game == hilo.Guess {
			fmt.Fprintf(&b, "%s- If %s is right, you are done, and have paid %v.\n", indent, t.Name(n.Ask), n.Spent)
		}
		for _, c := range n.Children {
			condition := "it is " + c.Answer + " than " + t.Name(n.Ask)
			if t.Game == hilo.Threshold {
				condition = t.Name(n.Ask) + map[string]string{"pass": " passes", "fail": " fails"}[c.Answer]
			}
			fmt.Fprintf(&b, "%s- If %s, pay %v (%v so far). ", indent, condition, c.Price, c.Spent)
			draw(c, indent+"  ")
		}
	}
	draw(t.Root, "")
	if note := t.footnote(t.dearestCase()); note != "" {
		b.WriteString("\n" + note + "\n")
	}
	return b.String()
}

// situation says what is known at n and what to do.
func (t *Tree) situation(n *Node) string {
	span := t.Span(n.Left)
	known := "The number is in " + span + "."
	if t.Game == hilo.Threshold {
		known = "The first fail is in " + span + "."
	}
	switch {
	case n.Children != nil:
		return known + " " + words.Capital(t.Headline(n)) + "."
	case !n.Known():
		return known + " The plan goes on from here."
	case t.Game == hilo.Guess:
		return fmt.Sprintf("It must be %s; you have paid %v.", span, n.Spent)
	}
	return fmt.Sprintf("So %s; you have paid %v.", t.Outcome(n.Left.Lo), n.Spent)
}

// dearestCase adds up the dearest path.
func (t *Tree) dearestCase() string {
	n := t.Root
	var prices []string
	for t.Marked && n.Children != nil {
		n = n.dearestChild()
		prices = append(prices, n.Price.String())
	}
	switch {
	case !n.Known():
		return fmt.Sprintf("The dearest case lies in %s.", t.Span(n.Left))
	case len(prices) > 1:
		return fmt.Sprintf("The dearest case is that %s: %s = %v.", t.Outcome(n.Left.Lo), strings.Join(prices, " + "), n.Spent)
	}
	return fmt.Sprintf("The dearest case is that %s, which costs %v.", t.Outcome(n.Left.Lo), n.Spent)
}
