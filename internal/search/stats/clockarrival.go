package stats

import (
	"slices"
)

// Until a second run at one value has been timed, it is hoped to take hopedShare of the first.
// So a search soon tries one. A share above noShare is put down to noise.
const (
	hopedShare = 0.1
	noShare    = 0.8
)

// shareOfRun returns how much of the time of a first run a later one at the same value takes.
// Only runs with the same verdict are compared, since that can matter more.
func (m *Clock) shareOfRun() float64 {
	if !m.WarmsUp {
		return 1
	}
	var shares []float64
	firsts := map[uint64]Timing{}
	for _, r := range m.runs {
		if r.Value == nil {
			continue
		}
		if !r.Stayed {
			firsts[*r.Value] = r
		} else if first := firsts[*r.Value]; first.Verdict == r.Verdict {
			shares = append(shares, r.Took.Seconds()/first.Took.Seconds())
		}
	}
	share := median(shares, hopedShare)
	if share > noShare {
		return 1
	}
	return share
}

// usualArrival returns the seconds that it takes to arrive, with the part of a first run that
// is not the given share. It takes the median, since the first build is often far the longest.
func (m *Clock) usualArrival(share float64) float64 {
	var seconds []float64
	for _, r := range m.runs {
		if !r.Stayed {
			seconds = append(seconds, r.Arrival.Seconds()+(1-share)*r.Took.Seconds())
		}
	}
	return median(seconds, 0)
}

// median sorts some numbers, and returns the middle one, or the lower of two.
func median(numbers []float64, ifNone float64) float64 {
	if numbers == nil {
		return ifNone
	}
	slices.Sort(numbers)
	return numbers[(len(numbers)-1)/2]
}
