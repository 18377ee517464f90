package plantree

import (
	"cmp"
	"encoding/xml"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

func rootOf(t *testing.T, s spec.Spec) *Node {
	t.Helper()
	p, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	plan, err := hilo.Solve(t.Context(), p.Problem)
	if err != nil {
		t.Fatal(err)
	}
	return Root(p, plan)
}

func grow(t *testing.T, s spec.Spec, depth int) *Tree {
	t.Helper()
	return rootOf(t, s).Grow(t.Context(), nil, depth, 1000)
}

// drawLabels draws the whole plan for the hostile labels.
func drawLabels(t *testing.T, format string) string {
	t.Helper()
	text, err := textOf(t, rootOf(t, labeled), format, Options{Depth: 9})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

var (
	hostile = []string{`<script>a</script>`, `"]; x [\N &amp; \`, "`**b**` #35; %% $$x$$ 日本語", "line\nbreak\x1b[31m"}
	shown   = []string{hostile[0], hostile[1], hostile[2], `line\nbreak\x1b[31m`}
	labeled = spec.Spec{Game: "threshold", File: &spec.Table{Labels: hostile}}
)

// texts returns the text of an SVG, which must be well formed and hold only shapes.
func texts(t *testing.T, svg string) (all []string) {
	for d := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.CharData:
			all = append(all, string(token))
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "g", "path", "rect", "text", "polygon", "ellipse"}, token.Name.Local) {
				t.Errorf("the picture holds a <%s>", token.Name.Local)
			}
		}
		if err == io.EOF {
			return all
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func expectLabels(t *testing.T, svg string) {
	all := texts(t, svg)
	for _, label := range shown {
		if !slices.Contains(all, "probe "+label) {
			t.Errorf("%q is not among %q", label, all)
		}
	}
}

func TestLabelsStayTextInSVG(t *testing.T) {
	expectLabels(t, drawLabels(t, "svg"))
}

func TestLabelsStayTextInGraphviz(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	cmd := exec.Command("dot", "-Tsvg")
	cmd.Stdin = strings.NewReader(drawLabels(t, "dot"))
	svg, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	expectLabels(t, string(svg))
}

func TestLabelsStayTextElsewhere(t *testing.T) {
	for _, f := range []string{"text", "steps"} {
		if text := drawLabels(t, f); strings.Contains(text, "\x1b") || !strings.Contains(text, shown[3]) {
			t.Errorf("%v: %s", f, text)
		}
	}
	text := drawLabels(t, "mermaid")
	if want := `"probe #60;script#62;a#60;#47;script#62;<br/>`; !strings.Contains(text, want) || strings.ContainsAny(text, "`%&\\$") || strings.Contains(text, "#36;#36;") {
		t.Errorf("mermaid: %s", text)
	}
}

func TestBoxesNeverOverlap(t *testing.T) {
	for _, s := range []spec.Spec{
		{Range: "10"}, {Range: "200"}, {Range: "1e18"}, labeled, {Range: "60", Cost: "x*x%11"},
		{Range: "300", Game: "threshold", PassCost: "1", FailCost: "9"}, {Range: "90", Cost: "2^(90-x)"},
	} {
		tree := grow(t, s, 7)
		rowGap := tree.layOut()
		for i, a := range tree.nodes {
			if a.x-a.w/2 < -0.01 || a.x+a.w/2 > tree.width+0.01 || a.h >= rowGap {
				t.Fatalf("%s: %v is out of its place", s.Range, a.lines())
			}
			for _, b := range tree.nodes[:i] {
				if a.level == b.level && a.x-b.x < (a.w+b.w)/2 {
					t.Fatalf("%s: %v is not to the right of %v", s.Range, a.lines(), b.lines())
				}
			}
		}
	}
}

func TestALargePictureOpensOnItsRoot(t *testing.T) {
	const windowWidth, windowHeight = 800, 400
	for _, s := range []spec.Spec{{Range: "100"}, {Range: "100", Game: "threshold"}, {Range: "1e18"}} {
		svg, err := textOf(t, rootOf(t, s), "svg", Options{Depth: 7})
		var picture struct {
			Width float64 `xml:"width,attr"`
			Title []place `xml:"text"`
			Boxes []place `xml:"g>rect"`
		}
		if err := cmp.Or(err, xml.Unmarshal([]byte(svg), &picture)); err != nil {
			t.Fatal(err)
		}
		title, root := picture.Title[0], picture.Boxes[0]
		if picture.Width < 3*windowWidth || max(title.X, root.X+root.Width) > windowWidth || max(title.Y, root.Y) > windowHeight {
			t.Errorf("%+v: in a picture %v wide, the title is at %v and the root at %v", s, picture.Width, title, root)
		}
	}
}

type place struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"`
	Width float64 `xml:"width,attr"`
}

func TestDearestPathIsTheWorstCase(t *testing.T) {
	for _, s := range []spec.Spec{{Range: "100"}, {Range: "100", Objective: "average"}} {
		whole, cut := grow(t, s, 50), grow(t, s, 2)
		stats, _ := whole.Plan.Stats(t.Context(), whole.Outcomes())
		leaf, edge := endOfMarks(whole.Node), endOfMarks(cut.Node)
		if whole.Cut || !cut.Cut || leaf.Spent.Cmp(stats.Worst) != 0 || !edge.Left.Contains(leaf.Left.Lo) {
			t.Errorf("%+v: the path ends at %+v, or cut at %+v; the worst cost is %v", s, leaf, edge, stats.Worst)
		}
	}
}

// endOfMarks follows the nodes that are marked as the dearest.
func endOfMarks(n *Node) *Node {
	for _, c := range n.Children {
		if c.Dearest {
			return endOfMarks(c)
		}
	}
	return n
}

func textOf(t *testing.T, root *Node, format string, o Options) (string, error) {
	var text strings.Builder
	err := core.Catch(func() { root.Write(t.Context(), &text, format, o) })
	return text.String(), err
}
