package git

import (
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A Prober has another prober run in checkouts. That one finds its folder by [Checkouts.Dir].
// Slots that share the user's work tree need a [probe.OneFolder] around it.
type Prober struct {
	*Checkouts
	Inner evidence.Prober
	Hash  func(x uint64) string
}

// Arrive checks x out, and has the inner prober build there. If a patch does not fit, the error wraps a
// [*evidence.Unreachable].
func (p Prober) Arrive(ctx context.Context, x uint64, slot int) error {
	hash := p.Hash(x)
	if err := p.prepare(hash, slot); err != nil {
		return fmt.Errorf("the work tree cannot be made ready: %w", err)
	}
	t := p.treeOf(slot)
	files := p.filesFor(t, hash)
	p.removeCopies(t)
	p.show(t, hash, files)
	if p.Builds {
		p.setProductsAside(t)
	}
	if p.Clean {
		for t := range t.withSubmodules {
			t.git("clean", "-ffdxq") // The option comes only with temporary work trees.
		}
	}
	if err := p.finish(t, hash); err != nil || !p.Builds || p.ByHand {
		return err
	}
	return p.build(t, func() error { return p.Inner.Arrive(ctx, x, slot) })
}

// Probe runs the inner prober, but first puts back what an earlier run at this commit has done to the tracked and
// the carried files. Most runs have done nothing, and some take less time than a checkout, so it looks first.
func (p Prober) Probe(ctx context.Context, x uint64, slot int) (o evidence.Observation, err error) {
	t := p.treeOf(slot)
	if t.used {
		t.unhide()
		if head, _ := t.head(); head != t.Commit || !t.hasJustOverlay() {
			p.show(t, t.Commit, t.Files)
		}
		if err := p.finish(t, t.Commit); err != nil {
			return o, err
		}
	}
	t.used = true
	defer t.unlock()
	return p.Inner.Probe(ctx, x, slot)
}

// Close goes back to the user's branch, and removes the temporary work trees.
func (p Prober) Close() error {
	_, err := p.Restore()
	return err
}
