//go:build !purego

package dense

import "sync"

// The forms of relax in AVX2. Each takes count > 0 rows of highs, and a number from each of as many
// rows of lows.

//go:noescape
func relaxSums(best *row[int64], lows *int64, highs *row[int64], count int)

//go:noescape
func relaxMaxima(best *row[int64], lows *int64, highs *row[int64], count int)

//go:noescape
func relaxFloats(best *row[float64], lows *float64, highs *row[float64], count int)

// askAVX2 reports whether the processor has AVX2, and the system saves its registers. The package
// that tells this is outside the standard library, which is all that the hilo library may need.
func askAVX2() bool

var hasAVX2 = sync.OnceValue(askAVX2)

func wholeVector(worst bool) func(*row[int64], *int64, *row[int64], int) {
	switch {
	case !hasAVX2():
		return nil
	case worst:
		return relaxMaxima
	}
	return relaxSums
}

func floatVector() func(*row[float64], *float64, *row[float64], int) {
	if !hasAVX2() {
		return nil
	}
	return relaxFloats
}
