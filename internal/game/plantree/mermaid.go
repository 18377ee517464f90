package plantree

import (
	"fmt"
	"strings"
	"unicode"
)

// mermaidString quotes lines for Mermaid, which reads HTML, Markdown and more in a
// label. So all but plainly harmless characters become entities.
func mermaidString(lines ...string) string {
	var b strings.Builder
	for _, r := range strings.Join(lines, "\n") {
		switch {
		case r == '\n':
			b.WriteString("<br/>")
		case r == '$':
			b.WriteString("#36;#8203;") // Two in a row start a formula, even as entities.
		case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,…", r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return `"` + b.String() + `"`
}

func drawMermaid(t *Tree) string {
	var b strings.Builder
	fmt.Fprintf(&b, "flowchart TD\n  title[%s]:::note\n  title ~~~ n0\n", mermaidString(t.Title(), t.footnote(pathKey)))
	for id, n := range t.nodes {
		box := "(%s)"
		arrow := "-->"
		if n.Known() {
			box = "([%s])"
		}
		if n.Dearest {
			box += ":::dearest"
			arrow = "==>"
		}
		fmt.Fprintf(&b, "  n%d"+box+"\n", id, mermaidString(n.lines()...))
		if id > 0 {
			fmt.Fprintf(&b, "  n%d %s|%s| n%d\n", n.Parent.id, arrow, n.Answer, id)
		}
	}
	fmt.Fprintf(&b, "  classDef dearest stroke:%s,stroke-width:3px\n  classDef note fill:none,stroke:none\n", accent)
	return b.String()
}
