package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo"
)

// BenchmarkMembers reports the mean probes that it takes to find so many needed members of 100. Both
// counts include the checks of the full set and the empty one.
func BenchmarkMembers(b *testing.B) {
	for _, count := range []int{1, 2, 3, 5} {
		b.Run(fmt.Sprint(count, " of 100"), func(b *testing.B) {
			var own, ddmin float64
			for b.Loop() {
				own, ddmin = meanProbes(b, count, 500)
			}
			b.ReportMetric(own, "probes")
			b.ReportMetric(ddmin, "ddmin-probes")
		})
	}
}

func TestMeanProbes(t *testing.T) {
	for count, most := range map[int]float64{1: 11, 2: 19, 3: 28, 5: 44} {
		if own, _ := meanProbes(t, count, 50); own > most {
			t.Errorf("%d members take %v probes, want at most %v", count, own, most)
		}
	}
}

// meanProbes gives both methods the same searches for so many needed members of 100.
func meanProbes(t testing.TB, count, searches int) (own, ddmin float64) {
	const n = 100
	random := rand.New(rand.NewPCG(2, uint64(count)))
	for range searches {
		needed := anyNeeded(random, n, count)
		got := find(t, n, hilo.SubsetOptions{}, needing(needed...))
		got.expect(t, hilo.Found, needed...)
		own += float64(len(got.probed))

		members, probes := deltaDebug(numbers(n), needing(needed...))
		if !slices.Equal(members, needed) {
			t.Fatalf("ddmin finds %v, want %v", members, needed)
		}
		ddmin += float64(probes)
	}
	return own / float64(searches), ddmin / float64(searches)
}

// deltaDebug is Zeller's ddmin, with a cache so that no set is probed twice. It cuts the members into
// parts, and goes on with a part that fails, or else with the rest of one, or else with finer parts.
func deltaDebug(members []int, verdictOf test) (result []int, probes int) {
	cache := map[string]bool{}
	fails := func(set []int) bool {
		key := fmt.Sprint(set)
		if _, found := cache[key]; !found {
			cache[key] = verdictOf(set) == hilo.Fail
		}
		return cache[key]
	}
	if !fails(members) || fails(nil) {
		return nil, len(cache)
	}
	for ways := 2; len(members) > 1; {
		var parts, rests [][]int
		for i := range ways {
			lo, end := i*len(members)/ways, (i+1)*len(members)/ways
			parts = append(parts, members[lo:end])
			rests = append(rests, slices.Concat(members[:lo], members[end:]))
		}
		if i := slices.IndexFunc(parts, fails); i >= 0 {
			members = parts[i]
			ways = 2
		} else if i := slices.IndexFunc(rests, fails); i >= 0 {
			members = rests[i]
			ways = max(ways-1, 2)
		} else if ways < len(members) {
			ways = min(2*ways, len(members))
		} else {
			break
		}
	}
	return members, len(cache)
}
