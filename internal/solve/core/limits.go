package core

// Limits bound what is solved exactly.
type Limits struct {
	// Listed is the most values whose prices are not linear.
	Listed uint64

	// Dense is the most values of a problem that needs a table of all ranges: the average
	// objective, prices that depend on both x and the answer, or very long prices.
	Dense uint64

	// A cap on fails needs a table for each fail. Together they may take the work of Levels
	// tables of Dense values, and hold Cells numbers of 64 bits.
	Levels, Cells float64

	// The worst case of up to AnyShape values is solved whatever their prices are. A longer
	// list is solved if its sweep takes at most Sweep steps.
	AnyShape uint64
	Sweep    int64

	// Monotone is the most steps that a ladder may take.
	Monotone int64

	// Read is the most values of which an approximate plan reads every price. For prices that
	// are not quick it is a tenth of that, but at least 2^17.
	Read uint64

	// Sieved is the most first questions that a sieve may add up exactly.
	Sieved int64
}

// Impatient returns t for a sieve that has another solver to fall back on.
func (t Task) Impatient() *Task {
	t.Limits.Sieved = max(t.Limits.Sieved/100, 10*int64(t.Limits.Dense))
	return &t
}
