package ladder

import (
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// On all known problems the first guess of these solvers is right, so no result depends
// on the checks that prove it. These tests hand each check a guess that is wrong, and
// hold each piece of a sweep against the conditions of its proof.

func TestASketchThatIsTooDearIsCaught(t *testing.T) {
	const n = 60
	want := uint64(solvetest.Cubic(solvetest.Plain(solvetest.Prices("x", n, 0), true)).Cost[0][n])
	l := ladder{top: exact.Widen(n), step: exact.Widen(1)}
	for _, sketch := range []uint64{want, want + 1, 2 * want} {
		if got := l.least(n, exact.Widen(n), exact.Widen(sketch)); got != exact.Widen(want) {
			t.Errorf("from the sketch %d the cost is %v, want %d", sketch, got, want)
		}
	}
}

func TestTwoLevelsAreClaimedOnlyWithoutAThird(t *testing.T) {
	l := ladder{top: exact.Widen(100), step: exact.Widen(1)}
	// The three cheapest of 80 rungs cost 66, so a budget of 150 has paths of 1 to 3 and more.
	if l.twoLevels(0, 80, 1, exact.Widen(150)) || !l.twoLevels(0, 40, 1, exact.Widen(150)) {
		t.Error("two levels are claimed where a third fits, or not where none does")
	}
}

func TestSomeBestProbeIsWithinMostAbove(t *testing.T) {
	const n = 40
	steep := make([]int64, n) // the best first probes are then the lowest that they can be
	for i := range steep {
		steep[i] = 1 << i
	}
	for _, prices := range [][]int64{steep, solvetest.Prices("x", n, 0), solvetest.Prices("constant", n, 0), solvetest.Prices("stairs", n, 0)} {
		table := solvetest.Cubic(solvetest.Plain(prices, true))
		for lo := range n {
			for end := lo + 1; end <= n; end++ {
				if above := end - 1 - slices.Max(table.Best(lo, end)); uint64(above) > mostAbove(uint64(end-lo)) {
					t.Fatalf("%v: the highest best probe has %d above it", prices[lo:end], above)
				}
			}
		}
	}
}

// doctored lists ways to spoil what a sweep has guessed or cached, without making it untrue.
var doctored = map[string]func(s *sweep, n int64){
	"nothing":                           func(*sweep, int64) {},
	"a refutation that is about to end": func(s *sweep, n int64) { s.near.upTo = min(s.near.upTo, int64(mostAbove(uint64(n/s.stride)))) },
	"a refutation that has ended":       func(s *sweep, _ int64) { s.near.upTo, s.far.upTo, s.far.t = 0, 0, 0 },
	"a refutation of nothing":           func(s *sweep, n int64) { s.near = refutation{stair{t: n, depth: 99}, n} },
	"the first stair":                   func(s *sweep, _ int64) { s.climb(stair{depth: 1}) },
	"a next stair that saves too much":  func(s *sweep, n int64) { s.next.saving, s.next.t = s.top(n), n/s.stride-1 },
	"a next stair that is free":         func(s *sweep, n int64) { s.next.saving = s.next.depth*s.top(n) - 1 },
}

func TestEveryPieceMeetsItsProof(t *testing.T) {
	const last = 400
	for _, base := range []int64{-1, 0, 30, 1000} {
		for stride := int64(1); stride <= 2; stride++ {
			prices := make([]int64, last)
			for i := range prices {
				prices[i] = base + int64(i+1)
			}
			cost := solvetest.Cubic(solvetest.Plain(prices, stride == 1)).Cost[0]
			real := sweep{base: base, slope: 1, stride: stride}
			for done := range real.all(last - 1) {
				for how, spoil := range doctored {
					s, n := real, done.Last+1
					spoil(&s, n)
					if p, ok := s.prove(n, last); ok {
						if fault := s.fault(p, cost); fault != "" {
							t.Fatalf("base %d, stride %d, with %s: the piece %+v %s", base, stride, how, p, fault)
						}
					}
				}
			}
		}
	}
}

// fault says which condition of its proof a new piece misses, if any.
func (s *sweep) fault(p Piece, cost []int64) string {
	for n := p.First; n <= p.Last; n++ {
		stair := s.now.depth*s.top(n) - s.now.saving
		switch {
		case p.At(n) != cost[n]:
			return "has a wrong cost"
		case s.now.saving >= s.top(n) && s.now.t > 0:
			return "rests on a stair whose shallow paths are dearer"
		case p.At(n) == stair:
		case s.near.t > s.now.t || p.At(n)-1 > s.near.depth*s.top(n)-s.near.saving:
			return "is not refuted"
		case int64(mostAbove(uint64(n/s.stride))) > s.near.upTo:
			return "outlasts its refutation"
		}
	}
	return ""
}

// The part below a stair rises faster than the stair on all known problems.
func TestAPieceEndsWhereItsStairGrowsDearer(t *testing.T) {
	s := sweep{base: 100, slope: 1, stride: 1, pieces: []Piece{{0, 99, 105, 0}}, near: refutation{stair{0, 9, 0}, 99}}
	s.now, s.next = stair{0, 2, 0}, stair{1, 9, 0}
	if p, ok := s.prove(2, 50); !ok || p.Last != 5 { // 205+n against 200+2n
		t.Errorf("the piece is %+v, %v", p, ok)
	}
}

func TestAForgottenRowIsNotLookedUp(t *testing.T) {
	s := sweep{slope: 1, stride: 1}
	for range s.all(99) {
	}
	s.pieces = s.pieces[len(s.pieces)-1:]
	s.cursor = 0
	if p, known := s.below(100); known {
		t.Errorf("from the pieces %+v it gives %+v", s.pieces, p)
	}
}

func TestASavingNeverOverflows(t *testing.T) {
	s := sweep{slope: 1 << 50, stride: 2}
	s.climb(stair{t: 1 << 20})
	if s.next.saving != 1<<core.NarrowBits {
		t.Errorf("the saving is %d", s.next.saving)
	}
}

func TestABudgetBelowTheTopPriceRefutesNothing(t *testing.T) {
	s := sweep{base: 100, slope: 1, stride: 1}
	if s.refute(50, 149, 149) {
		t.Errorf("it gives the refutation %+v", s.near)
	}
}

// Any number of probes is offered as the present stair. Plans with three levels beat some of the
// stairs that come next.
func TestRefutationsAgainstTheRecurrence(t *testing.T) {
	const last = 300
	for _, base := range []int64{0, 30, 1000} {
		prices := ramp(base+1, 1, last)
		cost := solvetest.Cubic(solvetest.Plain(prices, true)).Cost
		for n := int64(2); n <= last; n++ {
			s := sweep{base: base, slope: 1, stride: 1}
			for above := range n {
				s.near = refutation{}
				s.climb(stair{t: above})
				if wish := s.next.at(s.top(n)) - 1; !s.refute(n, wish, wish) {
					continue
				}
				if s.near.saving > s.top(n) {
					t.Fatalf("base %d, row %d: Lemma 7 does not carry %+v to later rows", base, n, s.near)
				}
				for x := max(0, n-1-s.near.upTo); x < n-1-above; x++ {
					if c := prices[x] + cost[x+1][n]; c < s.next.at(s.top(n)) {
						t.Fatalf("base %d, row %d: the probe %d and those above it cost %d, less than %+v", base, n, x+1, c, s.next)
					}
				}
			}
		}
	}
}
