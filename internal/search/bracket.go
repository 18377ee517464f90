// Package search chooses the probes of a real search: on a step, around values
// that cannot be tested, and on a range without an end.
//
// It numbers the values that lie on the step from 0; those numbers are indexes.
package search

import "slices"

// A Bracket is what the verdicts so far leave open.
type Bracket struct {
	// The first changed value has an index in Lo..Hi, both included; the index
	// after the last stands for none. Lo..Hi-1 can be probed.
	Lo, Hi uint64

	skips   []uint64 // within Lo..Hi-1, sorted
	streak  int      // probes between two skips that were skips too, since one was not
	reached uint64   // one more than the highest index probed
	changed bool     // a probe has found the second verdict
}

// Closed reports whether one outcome is left.
func (b *Bracket) Closed() bool { return b.Lo == b.Hi }

// InQuestion reports whether probing i could tell something new.
func (b *Bracket) InQuestion(i uint64) bool {
	_, skipped := slices.BinarySearch(b.skips, i)
	return b.Lo <= i && i < b.Hi && !skipped
}

// Skip records that i cannot be tested.
func (b *Bracket) Skip(i uint64) {
	at, between := b.place(i)
	if between {
		b.streak++
	}
	b.skips = slices.Insert(b.skips, at, i)
}

// Settle records that i lies after the boundary, if changed, or else before it.
func (b *Bracket) Settle(i uint64, changed bool) {
	at, between := b.place(i)
	if changed {
		b.Hi, b.skips, b.changed = i, b.skips[:at], true
	} else {
		b.Lo, b.skips = i+1, b.skips[at:]
	}
	if between || len(b.skips) == 0 {
		b.streak = 0
	}
}

// place notes a probe of i, and returns how many skips precede it and whether it
// lies between two.
func (b *Bracket) place(i uint64) (at int, between bool) {
	b.reached = max(b.reached, i+1)
	at, _ = slices.BinarySearch(b.skips, i)
	return at, 0 < at && at < len(b.skips)
}
