package dense

import "github.com/hilo/hilo/internal/number/u128"

// wide is the arithmetic of 128-bit numbers. Differences are held in two's complement.
type wide struct{ worst bool }

func (wide) ceiling() u128.U                        { return u128.One.Lsh(maxTotalBits) }
func (wide) less(a, b u128.U) bool                  { return int64(a.Sub(b).Hi) < 0 }
func (wide) add(a, b u128.U) u128.U                 { return a.Add(b) }
func (wide) paid(cost, price, weight u128.U) u128.U { return cost.Add(price.Times(weight)) }

func (w wide) join(lower, higher u128.U) u128.U {
	if w.worst {
		return u128.Max(lower, higher)
	}
	return lower.Add(higher)
}

func (wide) addRow(to *row[u128.U], a u128.U, b *row[u128.U]) {
	for k := range to {
		to[k] = a.Add(b[k])
	}
}

func (wide) payRow(to, costs *row[u128.U], price, weight u128.U, more *row[u128.U]) {
	for k := range to {
		to[k] = costs[k].Add(price.Times(weight.Add(more[k])))
	}
}

func (w wide) payColumn(to *tile[u128.U], a int, costs, prices, weights *row[u128.U]) {
	for k := range to {
		to[k][a] = w.paid(costs[k], prices[k], weights[k])
	}
}

func (w wide) relax(best *row[u128.U], lows []row[u128.U], a int, highs []row[u128.U]) {
	for c := range lows {
		low, high := lows[c][a], &highs[c]
		if w.worst {
			for b := range best {
				if low.Less(best[b]) && high[b].Less(best[b]) {
					best[b] = u128.Max(low, high[b])
				}
			}
			continue
		}
		for b := range best {
			if v := low.Add(high[b]); v.Less(best[b]) {
				best[b] = v
			}
		}
	}
}

func (w wide) least(a, b *row[u128.U]) (least u128.U, at int) {
	least = w.ceiling()
	for k := range a {
		if v := w.join(a[k], b[k]); v.Less(least) {
			least, at = v, k
		}
	}
	return least, at
}

func (w wide) under(a, b *row[u128.U], bar u128.U) (set uint32) {
	for k := range a {
		if w.less(w.join(a[k], b[k]), bar) {
			set |= 1 << k
		}
	}
	return set
}

func (w wide) lead(a, b *row[u128.U]) u128.U {
	lead := a[0].Sub(b[0])
	for k := range a {
		if d := a[k].Sub(b[k]); w.less(lead, d) {
			lead = d
		}
	}
	return lead
}

func (w wide) leastRises(to *row[u128.U], rows *tile[u128.U], from int) {
	for k := range rows {
		for b := range to {
			if d := rows[k][b].Sub(rows[k][from]); k == 0 || w.less(d, to[b]) {
				to[b] = d
			}
		}
	}
}
