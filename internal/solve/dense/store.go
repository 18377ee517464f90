package dense

// A store holds the numbers of a tile, row after row.
type store[N any] interface {
	at(cell int) N
	// line sets to to the cells from the given one on, so far apart: 1 for a row, and block for a column.
	line(to *row[N], cell, apart int)
}

// stored returns a copy of t, which is packed if that can be done without loss.
func stored[N any](t *tile[N]) store[N] {
	if whole, ok := any(t).(*tile[int64]); ok {
		if p := pack(whole); p != nil {
			return any(p).(store[N])
		}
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
// The two ends of a range add to its cost almost independently, so a rest is often small.
type packed struct {
	rows, columns row[int64]
	rests         tile[int16]
}

// pack returns t packed, or nil if a rest is too large.
func pack(t *tile[int64]) *packed {
	p := packed{columns: t[block/2]}
	for a := range t {
		p.rows[a] = t[a][block/2] - p.columns[block/2]
		for b, v := range &t[a] {
			rest := v - p.rows[a] - p.columns[b]
			p.rests[a][b] = int16(rest)
			if int64(p.rests[a][b]) != rest {
				return nil
			}
		}
	}
	return new(p)
}

func (p *packed) at(cell int) int64 {
	a, b := uint(cell)/block%block, uint(cell)%block
	return p.rows[a] + p.columns[b] + int64(p.rests[a][b])
}

func (p *packed) line(to *row[int64], cell, apart int) {
	for k := range to {
		to[k] = p.at(cell + k*apart)
	}
}
