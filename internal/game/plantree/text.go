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

func drawText(t *Tree) string { return t.Title() + "\n\n" + t.Outline() }

// Outline draws t as indented text, without its title. A blank line comes before any footnote.
func (t *Tree) Outline() string {
	var b strings.Builder
	var draw func(n *Node, lead, indent string)
	draw = func(n *Node, lead, indent string) {
		line := fmt.Sprintf("%s  (%s)", n.Headline(), strings.Join(n.Details(), ", "))
		if n.Answer != "" {
			line = n.Answer + ": " + line
		}
		if n.Dearest {
			line = Highlight(line+" *", t.Colour)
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
	draw(t.Node, "", "")
	return b.String() + lastParagraph(t.footnote("* marks the dearest path."))
}

// lastParagraph returns a note after a blank line, or nothing if the note is empty.
func lastParagraph(note string) string {
	if note == "" {
		return ""
	}
	return "\n" + note + "\n"
}
