//go:build !purego

package dense

// The forms of relax in AVX2. Each takes count > 0 rows of highs, and a number from each of as many
// rows of lows.

//go:noescape
func relaxSums(best *row[int64], lows *int64, highs *row[int64], count int)

//go:noescape
func relaxMaxima(best *row[int64], lows *int64, highs *row[int64], count int)

//go:noescape
func relaxFloats(best *row[float64], lows *float64, highs *row[float64], count int)

// The forms of least in AVX2.

//go:noescape
func leastSum(a, b *row[int64]) int64

//go:noescape
func leastMaximum(a, b *row[int64]) int64

//go:noescape
func leastFloat(a, b *row[float64]) float64

// askAVX2 reports whether the processor has AVX2, and the system saves its registers. The package
// that tells this is outside the standard library, which is all that the hilo library may need.
func askAVX2() bool

func init() {
	if askAVX2() {
		sumVector = vector[int64]{relaxSums, leastSum}
		maximumVector = vector[int64]{relaxMaxima, leastMaximum}
		floatVector = vector[float64]{relaxFloats, leastFloat}
	}
}
