package anyprice

import (
	"runtime"
	"sync"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// blockSize is the number of values whose sweep stays in a processor's cache. A longer list is
// swept in blocks, on all cores, and then once more for the ranges that cross their ends.
const (
	blockBits = 13
	blockSize = 1 << blockBits
)

// maxWaiting is the bytes that waiting offers may take, however little work is allowed.
const maxWaiting = 2 << 30

// maxCrossing is the most ranges that cross the ends of blocks and are kept for later moves.
const maxCrossing = 1 << 19

var sweeps = sync.Pool{New: func() any { return new(sweep) }}

// sweepAll solves l. It refuses t if it is on the way to pass so much work.
func (l *list) sweepAll(t *core.Task, most int64) endCosts {
	n := int32(len(l.prices))
	if l.edges == nil { // Only the whole list lacks them.
		l.edges = make([]*edges, (n-1)>>l.block+1)
	}
	s := sweeps.Get().(*sweep)
	s.begin(*l, n > 1<<l.block)
	if s.crossingOnly {
		s.sweepBlocks(t, most)
	} else {
		defer sweeps.Put(s)
	}
	var e endCosts
	e.reset(l.unasked, s.crossingOnly)
	e.widest = []offer{}
	added := func(r span) {
		e.add(offer{s.now, r}, n)
		if s.crossingOnly && len(e.widest) == maxCrossing {
			e.widest = nil
		}
		if e.widest != nil {
			e.widest = append(e.widest, offer{s.now, r})
		}
	}
	for s.endOf(0) < n {
		t.Tick()
		s.step(added)
		e.work = max(e.work, s.work, s.waiting*waitingWork)
		if s.work/3 > most || s.waiting*waitingWork > max(most, maxWaiting) { // A forecast may be out by a factor of 3.
			refuse(t)
		}
	}
	return e
}

// sweepBlocks offers s the edges of each block. It takes them in a scattered order, so that those
// that are done tell of the rest.
func (s *sweep) sweepBlocks(t *core.Task, most int64) {
	lowest := int(s.first >> s.block)
	blocks := int((s.first+s.n-1)>>s.block) - lowest + 1
	stride := blocks * 5 / 8
	for exact.GCD(uint64(stride), uint64(blocks)) > 1 {
		stride++
	}
	round := make([]*edges, 2*runtime.GOMAXPROCS(0))
	for done := 0; done < blocks; done += len(round) {
		round = round[:min(len(round), blocks-done)]
		core.Parallel(len(round), func(k int) { round[k] = s.edgesOf(t.Context(), lowest+(done+k)*stride%blocks) })
		for _, e := range round {
			for _, o := range e.offers {
				s.put(offer{o.budget, o.from(s.first)})
			}
			s.waiting += int64(len(e.offers))
			s.work += e.work
			if e.lo > s.first {
				s.offerAlone(e.lo - s.first - 1)
				s.offerAlone(e.lo - s.first)
			}
		}
		share := float64(done+len(round)) / float64(blocks)
		t.Report(share)
		if float64(s.work) > float64(most)*max(share, 1.0/32) {
			refuse(t)
		}
	}
}
