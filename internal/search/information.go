package search

import "math"

// Where no plan is proven, a probe is chosen by the information that it gives for its price.

// LeastPrice is added to a price, as a share of the dearest, so that probes that are free
// are still ranked by what they tell.
const LeastPrice = 1e-9

// Entropy returns the information, in nats, in an answer that has the chance p.
func Entropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log(p) - (1-p)*math.Log1p(-p)
}
