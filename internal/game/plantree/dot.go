package plantree

import (
	"fmt"
	"strings"
)

// dotString quotes lines for Graphviz, which reads backslash escapes and HTML
// entities in a label.
func dotString(lines ...string) string {
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`).Replace(strings.Join(lines, "\n"))
	return `"` + escaped + `"`
}

func drawDOT(t *Tree) string {
	var b strings.Builder
	fmt.Fprintf(&b, "digraph plan {\n  graph [label=%s, labelloc=t, ordering=out, fontname=Helvetica];\n", dotString(t.Title(), t.footnote(pathKey)))
	b.WriteString("  node [shape=box, style=rounded, fontname=Helvetica];\n  edge [fontname=Helvetica];\n")
	for id, n := range t.nodes {
		shape := ""
		highlight := ""
		if n.Known() {
			shape = ", shape=ellipse"
		} else if n.Children == nil {
			shape = ", style=dashed"
		}
		if n.Dearest {
			highlight = fmt.Sprintf(", color=%q, penwidth=2.5", accent)
		}
		fmt.Fprintf(&b, "  n%d [label=%s%s%s];\n", id, dotString(n.lines()...), shape, highlight)
		if id > 0 {
			fmt.Fprintf(&b, "  n%d -> n%d [label=%s%s];\n", n.Parent.id, id, dotString(" "+n.Answer), highlight)
		}
	}
	return b.String() + "}\n"
}
