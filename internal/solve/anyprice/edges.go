package anyprice

import (
	"context"
)

// edges are those widest ranges of a block that can be a side of a question in a range that leaves
// the block: they start at most one past its prefix, or end at most one before its suffix (Lemma 10).
type edges struct {
	span   // This is the block's place in the whole list.
	offers []offer
	work   int64
}

// edgesOf returns the edges of what l has of the block k, or only some if ctx ends first.
func (l *list) edgesOf(ctx context.Context, k int) *edges {
	r := span{max(int32(k)<<l.block, l.first), min(int32(k+1)<<l.block, l.first+int32(len(l.prices)))}
	if known := l.edges[k]; known != nil && known.span == r {
		return known
	}
	e := &edges{span: r}
	block := l.part(r.from(l.first))
	if l.small {
		e.byLayers(block)
	} else {
		e.bySweep(ctx, block)
	}
	if l.edges[k] == nil && ctx.Err() == nil {
		l.edges[k] = e
	}
	return e
}

func (e *edges) keep(budget uint64, lo, end int32) {
	e.offers = append(e.offers, offer{budget, span{e.lo + lo, e.lo + end}})
}

// bySweep finds the edges of a block, unless ctx ends first.
func (e *edges) bySweep(ctx context.Context, block list) {
	s := sweeps.Get().(*sweep)
	defer sweeps.Put(s)
	s.begin(block, false)
	prefix, suffix := s.unasked, s.n-s.unasked
	added := func(r span) {
		if r.lo <= prefix+1 || r.end >= suffix-1 {
			e.keep(s.now, r.lo, r.end)
		}
	}
	for steps := 1; prefix < s.n && (steps%1024 != 0 || ctx.Err() == nil); steps++ {
		s.step(added)
		for lo := prefix + 2; lo <= min(s.endOf(0)+1, s.loOf(s.n)); lo++ {
			lo = s.starts.atLeast(lo)
			if lo <= s.endOf(0)+1 {
				e.keep(s.now, lo, s.endOf(lo))
			}
		}
		for end := suffix - 2; end >= max(s.loOf(s.n)-1, s.endOf(0)); end-- {
			end = s.ends.atMost(end)
			if end >= s.loOf(s.n)-1 {
				e.keep(s.now, s.loOf(end), end)
			}
		}
		prefix, suffix = s.endOf(0), s.loOf(s.n)
	}
	e.work = s.work
}
