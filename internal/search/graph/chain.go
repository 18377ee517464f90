package graph

import (
	"context"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
)

// newChain returns the suspects as a line, whose values are their places in start.
func (g *Graph) newChain() *line.Line {
	along := func(s core.Source) core.Source {
		if s == nil {
			return nil
		}
		return chainSource{s, g.start}
	}
	p := g.Task
	p.Lo, p.End = 0, uint64(len(g.start))
	p.Price = along(p.Price)
	p.Pass = along(p.Pass)
	p.Prior = along(p.Prior)
	o := line.Options{KnownStart: true, KnownEnd: true, Step: 1, MaxSkips: g.MaxSkips, Jobs: g.Jobs}
	for i, x := range g.start {
		if g.avoided[x] {
			o.Avoid = append(o.Avoid, line.Span{Lo: uint64(i), End: uint64(i) + 1})
		}
	}
	return line.New(p, o)
}

// onChain returns the place of x on the chain, if there is one and x is on it.
func (g *Graph) onChain(x node) (uint64, bool) {
	i, found := slices.BinarySearch(g.start, x)
	return uint64(i), found && g.chain != nil
}

// A chainSource gives each place on the chain the number of its node.
type chainSource struct {
	core.Source
	nodes []node
}

func (s chainSource) At(ctx context.Context, i uint64) exact.Num {
	return s.Source.At(ctx, s.nodes[i])
}

func (s chainSource) Slope() (exact.Num, bool) {
	slope, linear := s.Source.Slope()
	last := len(s.nodes) - 1
	return slope, linear && (slope.Sign() == 0 || int(s.nodes[last]-s.nodes[0]) == last)
}
