package search_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/hilo/hilo"
)

// A test gives the verdict of some members, which are numbered from 0.
type test func(chosen []int) hilo.Verdict

func numbers(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// needing returns the test that fails whenever it has all of some members.
func needing(needed ...int) test {
	return func(chosen []int) hilo.Verdict {
		for _, member := range needed {
			if _, found := slices.BinarySearch(chosen, member); !found {
				return hilo.Pass
			}
		}
		return hilo.Fail
	}
}

// An outcome is what a search has returned, and the sets that it has probed.
type outcome struct {
	members []int
	ending  hilo.Ending
	probed  [][]int
}

// find searches among n members.
func find(t testing.TB, n int, o hilo.SubsetOptions, verdictOf test) outcome {
	t.Helper()
	var mu sync.Mutex
	var probed [][]int
	members, ending, err := hilo.Subset(t.Context(), numbers(n), o, func(_ context.Context, chosen []int) (hilo.Verdict, error) {
		mu.Lock()
		probed = append(probed, chosen)
		mu.Unlock()
		return verdictOf(chosen), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return outcome{members, ending, probed}
}

func (o outcome) expect(t testing.TB, ending hilo.Ending, members ...int) {
	t.Helper()
	if o.ending != ending || !slices.Equal(o.members, members) {
		t.Fatalf("got %v with %v, want %v with %v", o.ending, o.members, ending, members)
	}
}

func (o outcome) hasProbed(set []int) bool {
	return slices.ContainsFunc(o.probed, func(probed []int) bool { return slices.Equal(probed, set) })
}

// check holds the outcome of a search among a few members against the verdicts themselves.
func (o outcome) check(t *testing.T, n int, verdictOf test) {
	t.Helper()
	for _, set := range o.probed {
		if !slices.IsSorted(set) {
			t.Fatalf("the probe of %v is out of order", set)
		}
	}
	all := verdictOf(numbers(n))
	switch {
	case all == hilo.Pass:
		o.expect(t, hilo.AboveRange)
		return
	case verdictOf(nil) == hilo.Fail:
		o.expect(t, hilo.BelowRange)
		return
	case all == hilo.Skip:
		o.expect(t, hilo.Skipped)
		return
	}
	if !o.hasProbed(o.members) || verdictOf(o.members) != hilo.Fail {
		t.Fatalf("%v was not seen to fail", o.members)
	}
	ending := hilo.Found
	for i := range o.members {
		smaller := slices.Concat(o.members[:i], o.members[i+1:])
		if !o.hasProbed(smaller) || verdictOf(smaller) == hilo.Fail {
			t.Fatalf("the result %v may not need %d", o.members, o.members[i])
		}
		if verdictOf(smaller) == hilo.Skip {
			ending = hilo.Skipped
		}
	}
	o.expect(t, ending, o.members...)
}

// tabled returns the test with a verdict for each set, at the index that has its members as bits.
// It yields the more often the smaller a set is, so that jobs end out of order.
func tabled(verdicts []hilo.Verdict) test {
	return func(chosen []int) hilo.Verdict {
		index := 0
		for _, member := range chosen {
			index |= 1 << member
		}
		for range 20 / (1 + len(chosen)) {
			runtime.Gosched()
		}
		return verdicts[index]
	}
}

var everyVerdict = []hilo.Verdict{hilo.Pass, hilo.Fail, hilo.Skip}

// anyTest returns a test of n members with no rule but that all fail together and none pass.
func anyTest(random *rand.Rand, n int) test {
	kinds := 2 + random.IntN(2)
	passes := random.Float64()
	verdicts := make([]hilo.Verdict, 1<<n)
	for i := range verdicts {
		verdicts[i] = hilo.Pass
		if i > 0 && random.Float64() > passes {
			verdicts[i] = everyVerdict[random.IntN(kinds)]
		}
	}
	verdicts[len(verdicts)-1] = hilo.Fail
	return tabled(verdicts)
}

// anyOptions returns options whose prices and weights differ widely, and are often 0.
func anyOptions(random *rand.Rand, n int) hilo.SubsetOptions {
	series := func() hilo.Series {
		if random.IntN(2) == 0 {
			return hilo.Series{}
		}
		list := make([]int, n)
		for i := range list {
			list[i] = []int{0, 0, 1, 1, 2, 30, 1000}[random.IntN(7)]
		}
		list[random.IntN(n)]++ // Some member must have a weight.
		return hilo.List(list)
	}
	return hilo.SubsetOptions{Price: series(), Prior: series(), Jobs: 1 + random.IntN(4), Repeat: 1 + random.IntN(3)}
}

func TestEveryTestOfThreeMembers(t *testing.T) {
	verdicts := make([]hilo.Verdict, 8)
	for code := range 6561 { // That is 3 verdicts to the power of 8 sets.
		for i := range verdicts {
			verdicts[i] = everyVerdict[code%3]
			code /= 3
		}
		find(t, 3, hilo.SubsetOptions{}, tabled(verdicts)).check(t, 3, tabled(verdicts))
	}
}

func TestAnyTestWithAnyOptions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		n := 1 + random.IntN(10)
		verdictOf := anyTest(random, n)
		o := anyOptions(random, n)
		got := find(t, n, o, verdictOf)
		got.check(t, n, verdictOf)

		runs := 0
		for _, set := range got.probed {
			if slices.Equal(set, got.members) {
				runs++
			}
		}
		if runs < o.Repeat {
			t.Fatalf("%v had %d runs of %d", got.members, runs, o.Repeat)
		}
	}
}

func TestTheNeededMembersAreFound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 300 {
		n := 5 + random.IntN(60)
		needed := anyNeeded(random, n, 1+random.IntN(5))
		find(t, n, anyOptions(random, n), needing(needed...)).expect(t, hilo.Found, needed...)
	}
}

// anyNeeded returns so many of n members, in order.
func anyNeeded(random *rand.Rand, n, count int) []int {
	return slices.Sorted(slices.Values(random.Perm(n)[:count]))
}

func TestManyMembers(t *testing.T) {
	got := find(t, 100_000, hilo.SubsetOptions{}, needing(4, 77_777))
	got.expect(t, hilo.Found, 4, 77_777)
	if len(got.probed) > 40 {
		t.Errorf("it took %d probes", len(got.probed))
	}
}

func TestADearMemberIsSeldomProbed(t *testing.T) {
	prices := slices.Repeat([]int{1}, 100)
	prices[0] = 1000
	for _, c := range []struct {
		needed []int
		most   int
	}{{[]int{16, 59}, 1}, {[]int{0}, 2}} {
		got := find(t, 100, hilo.SubsetOptions{Price: hilo.List(prices)}, needing(c.needed...))
		got.expect(t, hilo.Found, c.needed...)
		cheap := func(set []int) bool { return !slices.Contains(set, 0) }
		if dear := slices.DeleteFunc(got.probed, cheap); len(dear) > c.most {
			t.Errorf("to find %v, %d probes had the dear member", c.needed, len(dear))
		}
	}
}

func TestPricesMakeShorterPrefixesCheaper(t *testing.T) {
	const n = 100
	membersProbed := func(o hilo.SubsetOptions) (sum int) {
		for needed := range n {
			for _, set := range find(t, n, o, needing(needed)).probed {
				sum += len(set)
			}
		}
		return sum
	}
	priced := membersProbed(hilo.SubsetOptions{Price: hilo.List(slices.Repeat([]int{1}, n))})
	unpriced := membersProbed(hilo.SubsetOptions{})
	if priced >= unpriced {
		t.Errorf("the searches cost %d with prices, and %d without", priced, unpriced)
	}
}

func TestAWeightStaysWithItsMember(t *testing.T) {
	prices := slices.Repeat([]int{1}, 100)
	prices[0] = 1000
	weights := slices.Repeat([]int{1}, 100)
	weights[60] = 1e6
	got := find(t, 100, hilo.SubsetOptions{Price: hilo.List(prices), Prior: hilo.List(weights)}, needing(60))
	got.expect(t, hilo.Found, 60)
	if len(got.probed) > 5 {
		t.Errorf("it took %d probes", len(got.probed))
	}
}

func TestABudgetLeavesTheSmallestFail(t *testing.T) {
	verdictOf := needing(3, 11)
	for budget := range 200 {
		got := find(t, 20, hilo.SubsetOptions{Price: hilo.List(slices.Repeat([]int{2}, 20)), Budget: new(hilo.Whole(uint64(budget)))}, verdictOf)
		var smallest []int
		cost := 0
		for _, set := range got.probed {
			cost += 2 * len(set)
			if verdictOf(set) == hilo.Fail && (smallest == nil || len(set) < len(smallest)) {
				smallest = set
			}
		}
		if cost > budget {
			t.Fatalf("a budget of %d was passed by a cost of %d", budget, cost)
		}
		if got.ending != hilo.Found {
			got.expect(t, hilo.OverBudget, smallest...)
		}
	}
}

func TestSkipsEndTheSearch(t *testing.T) {
	const n = 1000
	got := find(t, n, hilo.SubsetOptions{MaxSkips: 5}, func(chosen []int) hilo.Verdict {
		if len(chosen)%n > 0 {
			return hilo.Skip
		}
		return needing(0)(chosen)
	})
	got.expect(t, hilo.Skipped, numbers(n)...)
	if len(got.probed) > 100 {
		t.Errorf("it took %d probes", len(got.probed))
	}
}

func TestMembersThatOthersCannotDoWithout(t *testing.T) {
	// Each pair is a member and one without which it cannot be tested.
	pairs := [][2]int{{0, 99}, {1, 98}, {2, 40}, {3, 39}}
	find(t, 100, hilo.SubsetOptions{MaxSkips: 5}, func(chosen []int) hilo.Verdict {
		for _, pair := range pairs {
			if slices.Contains(chosen, pair[0]) && !slices.Contains(chosen, pair[1]) {
				return hilo.Skip
			}
		}
		return needing(20, 60)(chosen)
	}).expect(t, hilo.Found, 20, 60)
}

func TestRepeatsThatDisagree(t *testing.T) {
	for flakyRun := 1; ; flakyRun++ {
		runs := 0
		got := find(t, 20, hilo.SubsetOptions{Repeat: 2}, func(chosen []int) hilo.Verdict {
			runs++
			verdict := needing(3, 11)(chosen)
			if runs == flakyRun {
				return hilo.Pass + hilo.Fail - verdict
			}
			return verdict
		})
		if runs < flakyRun {
			return
		}
		if got.ending != hilo.Flaky || got.members != nil && needing(3, 11)(got.members) != hilo.Fail {
			t.Fatalf("with run %d wrong it ends %v with %v", flakyRun, got.ending, got.members)
		}
	}
}

func TestAJournalResumes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	interrupted := errors.New("interrupted")
	for range 40 {
		n := 4 + random.IntN(6)
		verdictOf := anyTest(random, n)
		o := anyOptions(random, n)
		o.Journal = filepath.Join(t.TempDir(), "journal")

		var mu sync.Mutex
		var earlier [][]int
		allowed := random.IntN(8 * o.Repeat)
		_, _, err := hilo.Subset(t.Context(), numbers(n), o, func(_ context.Context, chosen []int) (hilo.Verdict, error) {
			mu.Lock()
			defer mu.Unlock()
			if len(earlier) == allowed {
				return 0, interrupted
			}
			earlier = append(earlier, chosen)
			return verdictOf(chosen), nil
		})
		if err != nil && !errors.Is(err, interrupted) {
			t.Fatal(err)
		}

		// Prices and jobs may change when a search goes on.
		if random.IntN(2) == 0 {
			other := anyOptions(random, n)
			o.Price, o.Jobs = other.Price, other.Jobs
		}
		got := find(t, n, o, verdictOf)
		got.probed = append(got.probed, earlier...)
		got.check(t, n, verdictOf)

		again := find(t, n, o, verdictOf)
		again.expect(t, got.ending, got.members...)
		if again.probed != nil {
			t.Fatalf("a search that had ended probed %v", again.probed)
		}
	}
}

// The two verdicts are set aside, and that set is probed again.
func TestAJournalThatContradictsItsResult(t *testing.T) {
	o := hilo.SubsetOptions{Journal: filepath.Join(t.TempDir(), "journal")}
	find(t, 2, o, needing(0)).expect(t, hilo.Found, 0)
	text, err := os.ReadFile(o.Journal)
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(bytes.Lines(text))
	pass := bytes.Replace(lines[len(lines)-1], []byte("fail"), []byte("pass"), 1)
	if err := os.WriteFile(o.Journal, append(text, pass...), 0o666); err != nil {
		t.Fatal(err)
	}
	find(t, 2, o, needing(0, 1)).expect(t, hilo.Found, 0, 1)
}

func TestAJournalOfOtherStringsIsRefused(t *testing.T) {
	o := hilo.SubsetOptions{Journal: filepath.Join(t.TempDir(), "journal")}
	passes := func(context.Context, []string) (hilo.Verdict, error) { return hilo.Pass, nil }
	if _, _, err := hilo.Subset(t.Context(), []string{"a", "b"}, o, passes); err != nil {
		t.Fatal(err)
	}
	if _, _, err := hilo.Subset(t.Context(), []string{"b", "a"}, o, passes); err == nil {
		t.Error("it was taken")
	}
}

func TestBadInput(t *testing.T) {
	passes := func(context.Context, []int) (hilo.Verdict, error) { return hilo.Pass, nil }
	refused := func(what string, ctx context.Context, n int, o hilo.SubsetOptions, test func(context.Context, []int) (hilo.Verdict, error)) {
		members, _, err := hilo.Subset(ctx, numbers(n), o, test)
		if err == nil || members != nil {
			t.Errorf("%s gives %v, %v", what, members, err)
		}
	}
	ctx := t.Context()
	refused("no context", nil, 2, hilo.SubsetOptions{}, passes)
	refused("no test", ctx, 2, hilo.SubsetOptions{}, nil)
	refused("no verdict", ctx, 2, hilo.SubsetOptions{}, func(context.Context, []int) (hilo.Verdict, error) { return 0, nil })
	refused("too few prices", ctx, 2, hilo.SubsetOptions{Price: hilo.List([]int{1})}, passes)
	refused("a negative price", ctx, 2, hilo.SubsetOptions{Price: hilo.List([]int{1, -1})}, passes)
	refused("a negative weight", ctx, 2, hilo.SubsetOptions{Prior: hilo.List([]int{1, -1})}, passes)
	refused("no weight", ctx, 2, hilo.SubsetOptions{Prior: hilo.List([]int{0, 0})}, passes)
	refused("negative jobs", ctx, 2, hilo.SubsetOptions{Jobs: -1}, passes)
	if _, _, err := hilo.Subset(ctx, nil, hilo.SubsetOptions{}, passes); err == nil || err.Error() != "there are no members" {
		t.Errorf("no members give %v", err)
	}
}
