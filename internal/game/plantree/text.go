package plantree

import (
	"fmt"
	"strings"
)

// Highlight returns s in the colour of the dearest path, if colour is on.
func Highlight(s string, colour bool) string {
	if colour {
		return "\x1b[1;33m" + s + "\x1b[0m"
	}
	return s
}

func drawText(t *Tree, colour bool) string {
	var b strings.Builder
	b.WriteString(t.Title() + "\n\n")
	var draw func(n *Node, lead, indent string)
	draw = func(n *Node, lead, indent string) {
		line := fmt.Sprintf("%s  (%s)", t.Headline(n), strings.Join(t.Details(n), ", "))
		if n.Answer != "" {
			line = n.Answer + ": " + line
		}
		if n.Dearest {
			line = Highlight(line+" *", colour)
		}
		b.WriteString(lead + line + "\n")
		for i, c := range n.Children {
			if i < len(n.Children)-1 {
				draw(c, indent+"├─ ", indent+"│  ")
			} else {
				draw(c, indent+"└─ ", indent+"   ")
			}
		}
	}
	draw(t.Root, "", "")
	if note := t.footnote("* marks the dearest path."); note != "" {
		b.WriteString("\n" + note + "\n")
	}
	return b.String()
}

// footnote joins the key to the dearest path, if it is marked, and the cut note.
func (t *Tree) footnote(key string) string {
	if !t.Marked {
		key = ""
	}
	return strings.TrimSpace(key + " " + t.CutNote())
}
