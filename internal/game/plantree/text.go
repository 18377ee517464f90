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
	indents := make([]string, len(t.nodes)) // Each starts the lines below one node.
	for id, n := range t.nodes {
		line := fmt.Sprintf("%s  (%s)", n.Headline(), strings.Join(n.Details(), ", "))
		if id > 0 {
			lead, indent := "└─ ", "   "
			if n != n.Parent.Children[len(n.Parent.Children)-1] {
				lead, indent = "├─ ", "│  "
			}
			indents[id] = indents[n.Parent.id] + indent
			b.WriteString(indents[n.Parent.id] + lead)
			line = n.Answer + ": " + line
		}
		if n.Dearest {
			line = Highlight(line+" *", t.Colour)
		}
		b.WriteString(line + "\n")
	}
	return b.String() + lastParagraph(t.footnote("* marks the dearest path."))
}

// lastParagraph returns a note after a blank line, or nothing if the note is empty.
func lastParagraph(note string) string {
	if note == "" {
		return ""
	}
	return "\n" + note + "\n"
}
