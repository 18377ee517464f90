package plantree

import (
	"context"
	"io"
	"slices"
	"unicode/utf16"

	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// Options say how a plan is written.
type Options struct {
	// Depth is how many questions each path shows. If it is negative, JSON is whole, and a picture has
	// as much as is easy to read.
	Depth int

	Colour   bool               // Text may be coloured for a terminal.
	More     string             // It says how to see what is cut, if that is not by --depth.
	Progress func(done float64) // It may be nil.
	Ready    func()             // It is called before anything is written, unless it is nil.
}

// Formats lists the names of the formats, the default first.
var Formats = []string{"text", "steps", "dot", "mermaid", "svg", "json"}

// A picture is a format that draws a [Tree].
type picture struct {
	draw         func(*Tree) string
	depth, nodes int // So much is easy to read.
	limit        int // A depth may ask for at most this many nodes.
}

// pictures has one entry for each of the Formats before JSON.
var pictures = []picture{
	{drawText, 24, 300, 100_000},
	{drawSteps, 24, 300, 100_000},
	{drawDOT, 12, 200, 100_000},
	{drawMermaid, 12, 130, 500}, // Mermaid itself stops at 500 edges.
	{drawSVG, 7, 64, 5000},
}

const (
	// RoughDepth is how much of an estimated plan is shown by default, since each of its nodes may need
	// a new approximation.
	RoughDepth = 4

	// maxDepth keeps the indentation of a lopsided tree within bounds.
	maxDepth = 1000

	// maxMermaidText is the default of Mermaid's maxTextSize, which counts as JavaScript does.
	maxMermaidText = 50_000
)

// Write writes the plan below n in one of the [Formats]. It works all of that out first, so once it has
// begun to write, only the writer can fail.
func (n *Node) Write(ctx context.Context, out io.Writer, format string, o Options) {
	if o.Ready == nil {
		o.Ready = func() {}
	}
	if format == "json" {
		writeJSON(ctx, out, n, o)
		return
	}
	f := pictures[slices.Index(Formats, format)]
	byDefault := o.Depth < 0
	if !byDefault {
		half := uint64(f.limit / 2)
		tooWide := n.Left.Len() > half && 1<<min(o.Depth, 62) > half
		tooDeep := o.Depth > maxDepth && n.Left.Len() > maxDepth
		if tooWide || tooDeep {
			core.Refuse("a tree in the format %s can have %s nodes and %d levels, and --depth %d may pass that; give a smaller depth",
				format, words.Grouped(uint64(f.limit)), maxDepth, o.Depth)
		}
		f.depth, f.nodes = o.Depth, 2*f.limit
	} else if n.Estimated() {
		f.depth = RoughDepth
	}

	// By default a tree shrinks until it fits on a slide, or within Mermaid's limit.
	for {
		t := n.Grow(ctx, nil, f.depth, f.nodes)
		t.Options = o
		text := f.draw(t)
		tooWide := byDefault && t.Levels > 2 && t.width > slideWidth
		tooLong := format == "mermaid" && len(utf16.Encode([]rune(text))) > maxMermaidText
		if !tooWide && !tooLong {
			o.Ready()
			core.Must(io.WriteString(out, text))
			return
		}
		if !byDefault || t.Levels <= 1 {
			core.Refuse("Mermaid draws at most 50,000 characters, and this tree has more; give a smaller depth or shorter labels, or take another format")
		}
		f.depth = t.Levels - 1
	}
}
