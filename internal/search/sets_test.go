package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// numbersUpTo returns the numbers from 1 to n.
func numbersUpTo(n uint64) (all []uint64) {
	for x := range n {
		all = append(all, x+1)
	}
	return all
}

// checkStretches fails unless the ranges of s are in order, apart, and among so many members.
func checkStretches(t *testing.T, s Set, members uint64) {
	t.Helper()
	for i, r := range s {
		if r.Lo < 1 || r.Lo >= r.End || r.End-1 > members || i > 0 && r.Lo <= s[i-1].End {
			t.Fatalf("%#v is no set of %d members", s, members)
		}
	}
}

// parseSet returns the set that a label names among so many members.
func parseSet(label string, members uint64) (Set, bool) {
	sets := NewSets(members)
	x, ok := sets.Labelled(label)
	if !ok {
		return nil, false
	}
	return sets.At(x), true
}

func TestLabels(t *testing.T) {
	for label, want := range map[string]string{"none": "none", "9": "9", "1-3,5": "1-3,5", "1,2,3-4": "1-4"} {
		s, ok := parseSet(label, 9)
		if !ok || s.String() != want {
			t.Errorf("%q is read as %v, %v; want %s", label, s, ok, want)
		}
	}
	for _, label := range []string{"", "0", "10", "1-10", "3-2", "2,1", "1-3,3", "1,", "-1", "1-", "1-2-3", "x", "none,1"} {
		if s, ok := parseSet(label, 9); ok {
			t.Errorf("%q is read as %v", label, s)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, label := range []string{"none", "1-37,52", "1,2", "3-2", "0", "18446744073709551615"} {
		f.Add(label, uint32(100))
	}
	f.Fuzz(func(t *testing.T, label string, members uint32) {
		s, ok := parseSet(label, uint64(members))
		if !ok {
			return
		}
		checkStretches(t, s, uint64(members))
		again, ok := parseSet(s.String(), uint64(members))
		if !ok || !slices.Equal(again, s) {
			t.Errorf("%q is read as %v, and that as %v", label, s, again)
		}
	})
}

// listed is a source with a number for each member.
type listed []int64

func (l listed) At(_ context.Context, member uint64) exact.Num {
	return exact.Int(l[member-1])
}

func (l listed) Slope() (exact.Num, bool) { return exact.Num{}, false }

func orderFor(prices listed) *members {
	totals := sumsOf(core.Task{Problem: core.Problem{End: uint64(len(prices)) + 1}, Meter: new(core.Meter)}, prices)
	m := &members{count: uint64(len(prices)), fail: totals}
	m.putDearLast()
	return m
}

func TestTheDearestComeLast(t *testing.T) {
	for _, c := range []struct {
		prices listed
		want   []uint64
	}{
		{listed{7}, []uint64{1}},
		{listed{0, 0, 0}, []uint64{1, 2, 3}},
		{listed{2, 1, 1}, []uint64{1, 2, 3}},
		{listed{3, 1, 1}, []uint64{2, 3, 1}},
		{listed{900, 1, 30, 1, 1}, []uint64{2, 4, 5, 3, 1}},
	} {
		o := orderFor(c.prices)
		for i, want := range c.want {
			if got := o.member(uint64(i + 1)); got != want {
				t.Errorf("prices %v: place %d has member %d, want %d", c.prices, i+1, got, want)
			}
		}
	}
	var steep listed
	for power := range 40 {
		steep = append(steep, 1<<power)
	}
	if dear := orderFor(steep).dear; len(dear) != maxDear {
		t.Errorf("%d members are dear", len(dear))
	}
}

func TestSetsOfPlaces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		members := 1 + random.Uint64N(12)
		prices := make(listed, members)
		for i := range prices {
			prices[i] = 1 << (random.IntN(3) * random.IntN(9))
		}
		o := orderFor(prices)
		prefix := random.Uint64N(members + 1)
		var later, want []uint64
		for _, place := range numbersUpTo(members) {
			if place > prefix && random.IntN(2) == 0 {
				continue
			}
			if place > prefix {
				later = append(later, place)
			}
			want = append(want, o.member(place))
		}
		slices.Sort(want)

		s := o.set(prefix, later)
		checkStretches(t, s, members)
		if got := Pick(s, numbersUpTo(members)); !slices.Equal(got, want) {
			t.Fatalf("prices %v: the first %d places and %v are %v, want %v", prices, prefix, later, got, want)
		}
	}
}
