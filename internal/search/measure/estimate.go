package measure

import (
	"math"
	"slices"
)

// A spread is the scale of the noise, with the degrees of freedom on which that rests.
type spread struct {
	scale   float64
	degrees int
}

// mostBorrowed caps the degrees of freedom that a comparison takes from earlier pairs. The noise of a
// machine changes, so its own pairs must soon outweigh those.
const mostBorrowed = 8

// spreadOf returns the spread of all the pairs so far, as a later comparison may borrow it.
func spreadOf(pairs []pair, u unit) spread {
	places := map[[2]uint64]int{}
	var groups [][]float64
	for _, p := range pairs {
		key := [2]uint64{p.value, p.reference}
		if _, seen := places[key]; !seen {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], u.difference(p))
	}
	_, s := fit(groups, spread{})
	s.degrees = min(s.degrees, mostBorrowed)
	return s
}

// fit returns the centre of each group of differences, none of which is empty, and the spread that
// they share with an earlier one. Each round weighs a difference by how likely it is to be no outlier.
func fit(groups [][]float64, earlier spread) (centres []float64, s spread) {
	s.degrees = earlier.degrees
	for _, group := range groups {
		centres = append(centres, Median(group))
		s.degrees += len(group) - 1
	}
	if s.degrees == 0 {
		return centres, s
	}
	const rounds = 12
	s.scale = math.Inf(1) // At first all weigh alike.
	for range rounds {
		squares := float64(earlier.degrees) * earlier.scale * earlier.scale
		for i, group := range groups {
			var weights, sum float64
			for _, difference := range group {
				distance := difference - centres[i]
				t := distance / s.scale
				weight := (noiseDegrees + 1) / (noiseDegrees + t*t)
				weights += weight
				sum += weight * distance
				squares += weight * distance * distance
			}
			centres[i] += sum / weights
		}
		const leastScale = 1e-150 // Numbers that agree must not divide by 0.
		s.scale = max(math.Sqrt(squares/float64(s.degrees)), leastScale)
	}
	return centres, s
}

// Median returns that of some numbers.
func Median(numbers []float64) float64 {
	lower, upper := middleTwo(numbers)
	return lower/2 + upper/2
}

// middleTwo returns the two middle ones of some numbers. Of an odd count, they are the same.
func middleTwo(numbers []float64) (lower, upper float64) {
	sorted := slices.Sorted(slices.Values(numbers))
	return sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
}

// An estimate is a difference whose error, divided by the standard one, is Student's t.
type estimate struct {
	difference, standardError float64
	degrees                   int
	noise                     float64 // This is the scale of the noise of one pair.
}

// estimateOf returns the mean of the centres of one or two groups.
func estimateOf(groups [][]float64, earlier spread) estimate {
	centres, s := fit(groups, earlier)
	e := estimate{degrees: s.degrees, noise: s.scale}
	count := float64(len(groups))
	variance := 0.0
	for i, group := range groups {
		e.difference += centres[i] / count
		variance += (noiseDegrees + 3.0) / (noiseDegrees + 1) / float64(len(group))

		// If half of a group are outliers, its centre lies between the halves and is far from both.
		lower, upper := middleTwo(group)
		e.standardError = max(e.standardError, (upper-lower)/2/count)
	}
	e.standardError = max(e.standardError, s.scale*math.Sqrt(variance)/count)

	// A lone difference may be an outlier, which only the other group can show.
	if len(groups) == 2 && min(len(groups[0]), len(groups[1])) == 1 {
		e.standardError = max(e.standardError, math.Abs(centres[0]-centres[1])/2)
	}
	return e
}

// chanceBeyond returns the chance that the true difference lies beyond a limit, in the direction
// of the given sign.
func (e estimate) chanceBeyond(limit, sign float64) float64 {
	return studentBelow(math.Copysign(1, sign)*(e.difference-limit)/e.standardError, e.degrees)
}

// margin returns half the width of the interval that holds the true difference with a probability.
func (e estimate) margin(probability float64) float64 {
	return studentWithin(probability, e.degrees) * e.standardError
}
