package dense

import "github.com/hilo/hilo/internal/number/exact"

// wide is the arithmetic of 128-bit numbers. Differences are held in two's complement.
type wide struct{ worst bool }

func (wide) ceiling() exact.U128                            { return exact.Widen(1).Lsh(maxTotalBits) }
func (wide) minusOne() exact.U128                           { return exact.U128{}.Sub(exact.Widen(1)) }
func (wide) less(a, b exact.U128) bool                      { return int64(a.Sub(b).Hi) < 0 }
func (wide) add(a, b exact.U128) exact.U128                 { return a.Add(b) }
func (wide) paid(cost, price, weight exact.U128) exact.U128 { return cost.Add(price.Times(weight)) }

func (w wide) join(lower, higher exact.U128) exact.U128 {
	if w.worst {
		return exact.Max128(lower, higher)
	}
	return lower.Add(higher)
}

func (wide) payRow(to, costs *row[exact.U128], price, weight exact.U128, more *row[exact.U128]) {
	for k := range to {
		to[k] = costs[k].Add(price.Times(weight.Add(more[k])))
	}
}

func (wide) payColumn(to *tile[exact.U128], a int, costs, prices *row[exact.U128], weight exact.U128, more *row[exact.U128]) {
	for k := range to {
		to[k][a] = costs[k].Add(prices[k].Times(weight.Add(more[k])))
	}
}

func (w wide) relax(best *row[exact.U128], lows []row[exact.U128], a int, highs []row[exact.U128]) {
	for c := range lows {
		for b := range best {
			if v := w.join(lows[c][a], highs[c][b]); v.Less(best[b]) {
				best[b] = v
			}
		}
	}
}

func (w wide) least(a, b *row[exact.U128]) exact.U128 {
	least := w.join(a[0], b[0])
	for k := range a {
		if v := w.join(a[k], b[k]); w.less(v, least) {
			least = v
		}
	}
	return least
}
