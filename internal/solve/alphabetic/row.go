package alphabetic

import "slices"

// A row is a list of items that is kept in short pieces, so that one can be put in anywhere. Some
// are in hand, each before the one that was taken earlier. All changes are before the latest.
type row struct {
	pieces []*piece // none is empty
	hands  []place
	spare  *piece
}

type piece struct {
	size  int
	items [64]item
}

type place struct{ piece, index int }

func (r *row) at(p place) *item { return &r.pieces[p.piece].items[p.index] }

func (r *row) before(p place) place {
	if p.index == 0 {
		return place{p.piece - 1, r.pieces[p.piece-1].size - 1}
	}
	return place{p.piece, p.index - 1}
}

func (r *row) newPiece() (p *piece) {
	if p, r.spare = r.spare, nil; p == nil {
		p = new(piece)
	}
	return p
}

// push appends an item, and takes only that in hand.
func (r *row) push(it item) {
	if len(r.pieces) == 0 || r.pieces[len(r.pieces)-1].size == len(piece{}.items) {
		r.pieces = append(r.pieces, r.newPiece())
	}
	last := r.pieces[len(r.pieces)-1]
	r.hands = append(r.hands[:0], place{len(r.pieces) - 1, last.size})
	last.items[last.size] = it
	last.size++
}

// takeBeforeHand removes the item before the latest in hand.
func (r *row) takeBeforeHand() item {
	at := r.before(r.hands[len(r.hands)-1])
	p := r.pieces[at.piece]
	taken := p.items[at.index]
	copy(p.items[at.index:], p.items[at.index+1:p.size])
	p.size--
	for k := range r.hands {
		if hand := &r.hands[k]; hand.piece == at.piece {
			hand.index--
		} else if p.size == 0 {
			hand.piece--
		}
	}
	if p.size == 0 {
		r.pieces, r.spare = slices.Delete(r.pieces, at.piece, at.piece+1), p
	}
	return taken
}

// insertAfter puts an item in, and takes it in hand.
func (r *row) insertAfter(at place, it item) {
	const half = len(piece{}.items) / 2
	r.hands = append(r.hands, at)
	if full := r.pieces[at.piece]; full.size == 2*half {
		rest := r.newPiece()
		full.size, rest.size = half, copy(rest.items[:], full.items[half:])
		r.pieces = slices.Insert(r.pieces, at.piece+1, rest)
		for k := range r.hands {
			if hand := &r.hands[k]; hand.piece > at.piece {
				hand.piece++
			} else if hand.index >= half {
				*hand = place{at.piece + 1, hand.index - half}
			}
		}
		at = r.hands[len(r.hands)-1]
	}
	p := r.pieces[at.piece]
	copy(p.items[at.index+2:], p.items[at.index+1:p.size])
	p.items[at.index+1] = it
	p.size++
	for k := range r.hands {
		if hand := &r.hands[k]; hand.piece == at.piece {
			hand.index++
		}
	}
}
