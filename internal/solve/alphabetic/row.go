package alphabetic

import "slices"

// A row is a list of items that is kept in short pieces, so that one can be put in anywhere.
type row struct {
	pieces []*piece // No piece is empty.

	// The cursors are a stack of places, each earlier in the row than the one below it. The top
	// one marks the current item, and all changes are made before that. So they count from the end
	// of the row and of their pieces, and never move.
	cursors []place
}

const pieceSize = 64

type piece struct {
	size  int
	items [pieceSize]item
}

type place struct{ piece, index int }

func (r *row) at(p place) *item { return &r.pieces[p.piece].items[p.index] }

// current returns the place of the current item.
func (r *row) current() place {
	cursor := r.cursors[len(r.cursors)-1]
	k := len(r.pieces) - cursor.piece
	return place{k, r.pieces[k].size - cursor.index}
}

func (r *row) before(p place) place {
	if p.index == 0 {
		return place{p.piece - 1, r.pieces[p.piece-1].size - 1}
	}
	return place{p.piece, p.index - 1}
}

// push appends an item, and leaves the only cursor on it.
func (r *row) push(it item) {
	if len(r.pieces) == 0 || r.pieces[len(r.pieces)-1].size == pieceSize {
		r.pieces = append(r.pieces, new(piece))
	}
	last := r.pieces[len(r.pieces)-1]
	r.cursors = append(r.cursors[:0], place{1, 1})
	last.items[last.size] = it
	last.size++
}

// takePrevious removes the item before the current one, and returns it.
func (r *row) takePrevious() item {
	at := r.before(r.current())
	p := r.pieces[at.piece]
	taken := p.items[at.index]
	copy(p.items[at.index:], p.items[at.index+1:p.size])
	p.size--
	if p.size == 0 {
		r.pieces = slices.Delete(r.pieces, at.piece, at.piece+1)
	}
	return taken
}

// insertAfter puts an item in, and makes it the current one. It takes the place of two that were
// removed, so a piece with a cursor has room for it.
func (r *row) insertAfter(at place, it item) {
	const half = pieceSize / 2
	if full := r.pieces[at.piece]; full.size == pieceSize {
		rest := new(piece)
		full.size = half
		rest.size = copy(rest.items[:], full.items[half:])
		r.pieces = slices.Insert(r.pieces, at.piece+1, rest)
		at = place{at.piece + at.index/half, at.index % half}
	}
	p := r.pieces[at.piece]
	copy(p.items[at.index+2:], p.items[at.index+1:p.size])
	p.items[at.index+1] = it
	r.cursors = append(r.cursors, place{len(r.pieces) - at.piece, p.size - at.index})
	p.size++
}
