package hilo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// MaxValue is the largest value that a range may hold, 2^63-1.
const MaxValue = math.MaxInt64

// A Range is the values from Lo to Hi, both included.
type Range struct{ Lo, Hi uint64 }

// Len returns the number of values in r.
func (r Range) Len() uint64 { return r.Hi - r.Lo + 1 }

// Contains reports whether x is in r.
func (r Range) Contains(x uint64) bool { return r.Lo <= x && x <= r.Hi }

// String returns r as LO..HI.
func (r Range) String() string { return fmt.Sprintf("%d..%d", r.Lo, r.Hi) }

// A Game says what is hidden, how a question is answered and what is paid.
type Game int

const (
	// Guess hides a number in the range. A guess is answered with lower, correct
	// or higher. Only wrong guesses are paid for, and the last candidate is free.
	Guess Game = iota

	// Threshold hides the first value that fails, or that none does. A probe is
	// answered with pass or fail, and every probe is paid for.
	Threshold
)

// String returns "guess" or "threshold".
func (g Game) String() string { return words.Name(g, "guess", "threshold") }

// An Objective says what a plan minimises.
type Objective int

const (
	// Worst is the most that any hidden value costs: the budget that guarantees a win.
	Worst Objective = iota

	// Average is the mean cost, over equal chances or a prior.
	Average
)

// String returns "worst" or "average".
func (o Objective) String() string { return words.Name(o, "worst", "average") }

// A Problem is a range, a game, prices and an objective. With only the range set
// it is the classic game. It reads back from JSON as it was written, or else
// [Series.MarshalJSON] gives an error.
type Problem struct {
	// Range may be left out when a price is a [List], which then gives it.
	Range     Range
	Game      Game
	Objective Objective

	// Price is what asking x takes. The default is x.
	Price Series

	// PassPrice and FailPrice replace Price for that answer, in the threshold game.
	PassPrice, FailPrice Series

	// Prior weighs the chance that x is the hidden value; weights need not add up
	// to 1. "None fails" weighs what the last value does. The default is equal chances.
	// A flaky or measured search gives it half the weight, and spreads the rest evenly.
	Prior Series

	// MaxFails caps the fails on any path of the threshold game, as in the egg-drop
	// problem. 0 is no cap. A position then depends on the fails that are left too: see
	// [Plan.AfterFail].
	MaxFails uint64
}

var (
	priceX   = linear("x", exact.Int(0), exact.Int(1))
	priceOne = linear("1", exact.Int(1), exact.Int(0))
)

// values returns the range, with its default.
func (p Problem) values() Range {
	for _, s := range []Series{p.Price, p.PassPrice, p.FailPrice} {
		if n := s.numbers(); p.Range == (Range{}) && n != nil && n.Listed {
			return Range{1, n.Length}
		}
	}
	return p.Range
}

// inner returns p as the solvers take it, unchecked.
func (p Problem) inner() core.Problem {
	r := p.values()
	q := core.Problem{
		Lo:        r.Lo,
		End:       r.Hi + 1,
		Threshold: p.Game == Threshold,
		Average:   p.Objective == Average,
		MaxFails:  p.MaxFails,
	}
	q.SetSeries(core.Series(cmp.Or(p.Price, priceX)), core.Series(p.PassPrice), core.Series(p.FailPrice), core.Series(p.Prior))
	return q
}

var errNoContext = errors.New("the context is nil; use context.Background for none")

// check reports what is wrong with p, short of evaluating all its numbers.
func (p Problem) check(ctx context.Context) error {
	if ctx == nil {
		return errNoContext
	}
	r := p.values()
	for _, s := range []Series{p.Price, p.PassPrice, p.FailPrice, p.Prior} {
		switch n := s.numbers(); {
		case n == nil || !n.Listed:
		case n.Length == 0:
			return errors.New("a list of prices or weights is empty")
		case r.Lo == 0 || r.Hi > n.Length:
			return fmt.Errorf("a list covers 1..%d, but the range is %v", n.Length, r)
		}
	}
	switch {
	case r.Lo > r.Hi:
		return fmt.Errorf("the range %v is reversed; Lo must be at most Hi", r)
	case r.Hi > MaxValue:
		return fmt.Errorf("the range %v passes the largest value, %d", r, uint64(MaxValue))
	case p.Game != Guess && p.Game != Threshold:
		return fmt.Errorf("%v is not a game", p.Game)
	case p.Objective != Worst && p.Objective != Average:
		return fmt.Errorf("%v is not an objective", p.Objective)
	case p.Game == Guess && p.MaxFails > 0:
		return errors.New("a cap on fails belongs to the threshold game")
	case p.Game == Guess && cmp.Or(p.PassPrice, p.FailPrice) != Series{}:
		return errors.New("pass and fail prices belong to the threshold game")
	}
	q := p.inner()
	return q.CheckRounding(ctx)
}

// Outcomes returns the hidden values that are possible at the start. In the
// threshold game that is one more than the range has: Range.Hi+1 stands for "none
// fails". A range of outcomes with one left needs no question.
func (p Problem) Outcomes() Range {
	r := p.values()
	if p.Game == Threshold {
		r.Hi++
	}
	return r
}

// Questions returns the values that are worth asking when the outcomes in left,
// at least two, remain. In the threshold game the highest outcome is not one, and if
// only one fail is allowed, only the lowest is safe.
func (p Problem) Questions(left Range) Range {
	if p.MaxFails == 1 && left.Lo < left.Hi {
		left.Hi = left.Lo
	} else if p.Game == Threshold {
		left.Hi--
	}
	return left
}

// Prices returns what asking x takes when the answer is lower or fail, and when
// it is higher or pass.
func (p Problem) Prices(x uint64) (lower, higher Amount, err error) {
	defer core.Recover(&err)
	q := p.inner()
	l, h := q.Prices(context.Background(), x)
	return Amount(l), Amount(h), nil
}

// Weight returns the weight of the outcome x.
func (p Problem) Weight(x uint64) (_ Amount, err error) {
	defer core.Recover(&err)
	q := p.inner()
	return Amount(q.Weight(context.Background(), x)), nil
}

// A Move is a question and where its answers lead. A correct guess, which is
// free and ends the game, has no branch.
type Move struct {
	Ask    uint64
	Lower  Branch // the answer lower, or fail
	Higher Branch // the answer higher, or pass
}

// A Branch is one answer to a question.
type Branch struct {
	Possible bool   // It is false if the guess is at that end of the range, and the rest is then zero.
	Price    Amount // This is paid on the answer.
	Left     Range  // These outcomes remain.
}

// Ask returns the move of asking x when the outcomes in left remain, whether or
// not a plan would ask it.
func (p Problem) Ask(left Range, x uint64) (Move, error) {
	if err := p.checkLeft(left, true); err != nil {
		return Move{}, err
	}
	if q := p.Questions(left); !q.Contains(x) {
		return Move{}, fmt.Errorf("%d is not among the questions that are left, %v", x, q)
	}
	lower, higher, err := p.Prices(x)
	if err != nil {
		return Move{}, err
	}
	m := Move{Ask: x}
	if p.Game == Threshold {
		m.Lower = Branch{true, lower, Range{left.Lo, x}}
	} else if x > left.Lo {
		m.Lower = Branch{true, lower, Range{left.Lo, x - 1}}
	}
	if x < left.Hi {
		m.Higher = Branch{true, higher, Range{x + 1, left.Hi}}
	}
	return m, nil
}

// checkLeft returns an error unless left is a range of p's outcomes. With needsQuestion it must
// also hold more than one.
func (p Problem) checkLeft(left Range, needsQuestion bool) error {
	switch all := p.Outcomes(); {
	case left.Lo > left.Hi || left.Lo < all.Lo || left.Hi > all.Hi:
		return fmt.Errorf("%v is not a range within the outcomes %v", left, all)
	case needsQuestion && left.Lo == left.Hi:
		return fmt.Errorf("only %d is left, so there is nothing to ask", left.Lo)
	}
	return nil
}
