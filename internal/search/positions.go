package search

import "slices"

// positions say where each slot is, by its number less one. A slot is at a value from a
// run there that gave a verdict, until it leaves for another. No journal keeps that, so after a
// resume each slot has to arrive again.
type positions []position

type position struct {
	value uint64
	since int // This counts up as runs finish, and is 0 if the slot is nowhere.
}

// is reports whether a slot is at x.
func (s positions) is(slot int, x uint64) bool { return s[slot].since > 0 && s[slot].value == x }

// finish records how a probe in a slot has ended.
func (s positions) finish(slot int, o Observation) {
	latest := 0
	for _, other := range s {
		latest = max(latest, other.since)
	}
	s[slot] = position{}
	if o.Tested() {
		s[slot] = position{o.Value, latest + 1}
	}
}

// ready returns where the slots are, less one at each of the busy values that has any.
func (s positions) ready(busy []uint64) (values []uint64) {
	for _, at := range s {
		if at.since > 0 {
			values = append(values, at.value)
		}
	}
	for _, x := range busy {
		if i := slices.Index(values, x); i >= 0 {
			values = slices.Delete(values, i, i+1)
		}
	}
	return values
}

// slotFor returns the free slot in which to probe x: one that is there, or else the one
// that has been idle for longest.
func (s positions) slotFor(x uint64, isFree func(slot int) bool) int {
	best := -1
	for slot := range s {
		if !isFree(slot) {
			continue
		}
		if s.is(slot, x) {
			return slot
		}
		if best < 0 || s[slot].since < s[best].since {
			best = slot
		}
	}
	return best
}
