package core

// Limits bound what is solved exactly, in values unless said otherwise.
type Limits struct {
	Listed   uint64  // prices that are not linear
	Dense    uint64  // the average objective, prices that depend on x and the answer, very long prices
	Levels   float64 // tables of that size, for a cap on fails
	Cells    float64 // of 64 bits, in all those tables
	AnyShape uint64  // the worst case with any prices
	Sweep    int64   // steps of a sweep of more prices
	Monotone int64   // steps of a ladder
	Read     uint64  // of which an approximate plan reads every price; at least 2^17
	Sieved   int64   // first questions that a sieve adds up
}

// Impatient returns l for a sieve that has another solver to fall back on.
func (l Limits) Impatient() Limits {
	l.Sieved = max(l.Sieved/100, 10*int64(l.Dense))
	return l
}
