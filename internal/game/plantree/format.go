package plantree

import (
	"context"
	"unicode/utf16"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A Format is a way to draw a tree.
type Format struct {
	Name string
	Draw func(t *Tree, colour bool) string

	depth, nodes int // So much is easy to read.
	limit        int // A depth may ask for at most this many nodes.
}

func (f Format) String() string { return f.Name }

// The formats.
var (
	Text    = Format{"text", drawText, 24, 300, 100_000}
	Steps   = Format{"steps", drawSteps, 24, 300, 100_000}
	DOT     = Format{"dot", drawDOT, 12, 200, 100_000}
	Mermaid = Format{"mermaid", drawMermaid, 12, 130, 500} // Mermaid itself stops at 500 edges.
	SVG     = Format{"svg", drawSVG, 7, 64, 5000}
)

// Formats lists them, the default first.
var Formats = []Format{Text, Steps, DOT, Mermaid, SVG}

// RoughDepth is how much of an estimated plan is shown by default, since each of
// its nodes may need a new approximation.
const RoughDepth = 4

// maxDepth keeps the indentation of a lopsided tree within bounds.
const maxDepth = 1000

// Build returns the tree that f draws of a plan. A negative depth means as much
// as is easy to read.
func (f Format) Build(ctx context.Context, p *spec.Problem, plan *hilo.Plan, depth int) (*Tree, error) {
	all := p.Outcomes()
	grow := func(depth, nodes int) (*Tree, error) {
		t := NewTree(p, plan, all, hilo.Amount{})
		return t, t.Grow(ctx, depth, nodes)
	}
	if depth >= 0 {
		half := uint64(f.limit / 2)
		tooWide := all.Len() > half && (depth > 62 || 1<<depth > half)
		tooDeep := depth > maxDepth && all.Len() > maxDepth
		if tooWide || tooDeep {
			return nil, core.TooLarge("a tree in the format %s can have %s nodes and %d levels, and --depth %d may pass that; give a smaller depth",
				f.Name, words.Grouped(uint64(f.limit)), maxDepth, depth)
		}
		t, err := grow(depth, 2*f.limit)
		if err == nil && f.tooLong(t) {
			return nil, tooLongForMermaid("give a smaller depth")
		}
		return t, err
	}
	if plan.Certainty() == hilo.Estimated {
		f.depth = RoughDepth
	}

	// A slide grows for as long as it fits.
	if f.Name == SVG.Name {
		t, err := grow(2, f.nodes)
		for depth := 3; err == nil && t.Cut && depth <= f.depth; depth++ {
			deeper, err := grow(depth, f.nodes)
			if err != nil || deeper.Depth < depth || deeper.layOut().width > slideWidth {
				return t, err
			}
			t = deeper
		}
		return t, err
	}

	// Any other tree shrinks until it fits.
	t, err := grow(f.depth, f.nodes)
	for err == nil && f.tooLong(t) {
		if t.Depth <= 1 {
			return nil, tooLongForMermaid("shorten the labels")
		}
		t, err = grow(t.Depth-1, f.nodes)
	}
	return t, err
}

// tooLong reports whether the program that reads the format would refuse the text of t.
func (f Format) tooLong(t *Tree) bool {
	return f.Name == Mermaid.Name && len(utf16.Encode([]rune(f.Draw(t, false)))) > maxMermaidText
}

// maxMermaidText is the default of Mermaid's maxTextSize, which counts as JavaScript does.
const maxMermaidText = 50_000

func tooLongForMermaid(advice string) error {
	return core.TooLarge("Mermaid draws at most %s characters, and this tree has more; %s, or take another format", words.Grouped(maxMermaidText), advice)
}
