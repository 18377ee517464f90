package render

import (
	"context"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/spec"
)

// A Format is a way to draw a tree.
type Format struct {
	Name string
	Draw func(t *Tree, colour bool) string

	depth, nodes int // what is easy to read
	limit        int // the most nodes that a depth may ask for
}

func (f Format) String() string { return f.Name }

// The formats.
var (
	Text    = Format{"text", drawText, 24, 300, 100_000}
	Steps   = Format{"steps", drawSteps, 24, 300, 100_000}
	DOT     = Format{"dot", drawDOT, 12, 200, 100_000}
	Mermaid = Format{"mermaid", drawMermaid, 12, 130, 500} // Mermaid itself stops at 500 edges
	SVG     = Format{"svg", drawSVG, 7, 64, 5000}
)

// maxDepth keeps the indentation of a lopsided tree within bounds.
const maxDepth = 1000

// Build returns the tree that f draws of a plan. A negative depth means as much
// as is easy to read.
func (f Format) Build(ctx context.Context, p *spec.Problem, plan *hilo.Plan, halving bool, depth int) (*Tree, error) {
	all := p.Outcomes()
	grow := func(depth, nodes int) (*Tree, error) {
		t := NewTree(p, plan, halving, all, hilo.Amount{})
		return t, t.Grow(ctx, depth, nodes)
	}
	if depth >= 0 {
		if half := uint64(f.limit / 2); all.Len() > half && (depth > 62 || 1<<depth > half) || depth > maxDepth && all.Len() > maxDepth {
			return nil, solve.TooLarge("a tree in the format %s can have %s nodes and %d levels, and --depth %d may pass that; give a smaller depth",
				f.Name, solve.Grouped(uint64(f.limit)), maxDepth, depth)
		}
		return grow(depth, 2*f.limit)
	}
	t, err := grow(f.depth, f.nodes)
	for err == nil && f.Name == SVG.Name && t.Depth > 2 && t.layOut().width > slideWidth {
		t, err = grow(t.Depth-1, f.nodes)
	}
	return t, err
}
