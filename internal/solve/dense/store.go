package dense

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A store holds the numbers of a tile, row after row.
type store[N any] interface {
	at(cell int) N
	// line sets to to the cells from the given one on, so far apart: 1 for a row, and block for a column.
	line(to *row[N], cell, apart int)
}

// stored returns a copy of t, in less memory if its numbers are whole and of 64 bits. It may overwrite t.
func stored[N any](t *tile[N]) store[N] {
	if whole, ok := any(t).(*tile[int64]); ok {
		return any(pack(whole)).(store[N])
	}
	return new(*t)
}

func (t *tile[N]) at(cell int) N { return t[uint(cell)/block][uint(cell)%block] }

func (t *tile[N]) line(to *row[N], cell, apart int) {
	if apart == 1 {
		*to = t[cell/block]
		return
	}
	for a := range to {
		to[a] = t[a][cell]
	}
}

// A packed tile holds each cell as the sum of a number for its row, one for its column, and a rest.
// The two ends of a range add to its cost almost independently, so a rest often needs only one or two bytes.
type packed struct {
	rests         []byte
	width         int    // So many bytes hold a rest.
	mask          uint64 // It has the bits of those bytes.
	rows, columns row[int64]
}

func pack(t *tile[int64]) *packed {
	p := &packed{columns: t[0]}
	for a := range t {
		least, most := int64(math.MaxInt64), int64(math.MinInt64)
		for b := range block {
			t[a][b] -= p.columns[b]
			least = min(least, t[a][b])
			most = max(most, t[a][b])
		}
		p.rows[a] = least
		p.width = max(p.width, (bits.Len64(uint64(most-least))+7)/8)
	}
	p.mask = 1<<(8*p.width) - 1
	p.rests = make([]byte, block*block*p.width+8) // Eight bytes are written and read at a time.
	for a := range t {
		for b, v := range &t[a] {
			binary.LittleEndian.PutUint64(p.rests[(a*block+b)*p.width:], uint64(v-p.rows[a]))
		}
	}
	return p
}

func (p *packed) at(cell int) int64 {
	rest := binary.LittleEndian.Uint64(p.rests[cell*p.width:]) & p.mask
	return p.rows[uint(cell)/block] + p.columns[uint(cell)%block] + int64(rest)
}

func (p *packed) line(to *row[int64], cell, apart int) {
	for k := range to {
		to[k] = p.at(cell + k*apart)
	}
}
