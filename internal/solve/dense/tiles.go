package dense

import "github.com/hilo/hilo/internal/solve/core"

// byTiles calls fill for each i with stretches from..to of the j in i..n, on all
// cores, so that every range within i..j has been filled before it.
func byTiles(m *core.Meter, n int, fill func(i, from, to int)) {
	const tile = 32
	tiles := n/tile + 1
	for d := range tiles { // a tile needs only tiles nearer the diagonal
		f := float64(d) / float64(tiles)
		m.Report(f * f * (3 - 2*f))
		core.Parallel(tiles-d, func(k int) {
			for i := min((k+1)*tile-1, n); i >= k*tile; i-- {
				fill(i, max(i, (k+d)*tile), min((k+d+1)*tile-1, n))
			}
		})
	}
}
