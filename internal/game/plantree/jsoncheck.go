package plantree

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// A Fault is what is wrong with a saved plan that could be read.
type Fault struct{ Place, What string }

func (f *Fault) Error() string { return fmt.Sprintf("at %s: %s", f.Place, f.What) }

// A Replay is what a valid plan costs.
type Replay struct {
	hilo.Stats
	Dearest uint64 // This is the lowest outcome that costs Worst.
}

// Excess returns how far the cost is above the least one, as it is printed. It is 0
// only for an optimal plan, however small it is.
func (r Replay) Excess(p *spec.Problem, least hilo.Amount) hilo.Amount {
	cost := costOf(p, r.Stats)
	if exact.Agree(exact.Num(cost), exact.Num(least)) {
		return hilo.Amount{}
	}
	if shown := p.Shown(cost).Sub(p.Shown(least)); shown.Sign() > 0 {
		return shown
	}
	return p.Shown(cost.Sub(least))
}

// A checker plays a plan against every hidden value. It takes only the outcomes, the prices and
// the weights from the problem; the rules and the arithmetic are its own, so that
// it can catch a fault in the solvers.
type checker struct {
	*spec.Problem
	ctx           context.Context
	path          []string
	fails         uint64 // The path has so many fails.
	worst         *big.Rat
	total, weight big.Float // They take the precision of what is added to them.
	Replay
}

// precision keeps weighted sums far more exact than a mean is printed.
const precision = 320

// Check replays f as a plan for p. The error is a [*Fault] if the plan is wrong.
func (f *File) Check(ctx context.Context, p *spec.Problem) (Replay, error) {
	c := &checker{Problem: p, ctx: ctx, path: []string{"plan"}}
	if err := c.visit(f.root, p.Range.Lo, p.Outcomes().Hi, new(big.Rat)); err != nil {
		return c.Replay, err
	}
	if c.weight.Sign() == 0 {
		return c.Replay, fmt.Errorf("the prior is 0 from x = %d to x = %d: %w", p.Range.Lo, p.Range.Hi, hilo.ErrNoWeight)
	}
	mean, _ := c.total.Quo(&c.total, &c.weight).Rat(nil)
	// Rounding first puts a mean that ends in a half back on it.
	c.Worst = hilo.Amount(exact.FromRat(c.worst))
	c.Mean = hilo.Amount(exact.FromRat(mean)).Round(50)
	if cost := costOf(p, c.Stats); f.Cost != nil && p.Shown(*f.Cost).String() != p.Shown(cost).String() {
		return c.Replay, &Fault{"cost", fmt.Sprintf("the plan claims %v, but its %s is %v", f.Cost, p.Measure(), p.Shown(cost))}
	}
	return c.Replay, nil
}

func float(r *big.Rat) *big.Float { return new(big.Float).SetPrec(precision).SetRat(r) }

func (c *checker) fault(format string, args ...any) error {
	path := c.path
	if len(path) > 40 {
		path = append(append(path[:20:20], fmt.Sprintf("(%d more)", len(path)-40)), path[len(path)-20:]...)
	}
	return &Fault{strings.Join(path, "."), fmt.Sprintf(format, args...)}
}

// visit checks the node that the hidden values lo to hi reach, having spent so much.
func (c *checker) visit(n *savedNode, lo, hi uint64, spent *big.Rat) error {
	left := c.Span(hilo.Range{Lo: lo, Hi: hi})
	switch {
	case c.ctx.Err() != nil:
		return c.ctx.Err()
	case n == nil:
		return c.fault("this branch is missing, so the plan never finds %s", left)
	case n.ask != nil && (n.answer != nil || n.none):
		return c.fault("a node either asks or answers, but this one does both")
	case n.ask != nil:
		return c.question(n, lo, hi, spent)
	case n.cut:
		return c.fault("the plan is cut here, with %s left; write it without --depth", left)
	case n.answer == nil && !n.none || n.lower != nil || n.higher != nil:
		return c.fault("a node needs %q, or else only \"answer\"; %s is left here", c.Terms().Ask, left)
	case lo < hi:
		return c.fault("the plan ends before the value is known: %s is left", left)
	case n.none && !c.IsNone(lo):
		return c.fault("the plan answers none, but here %s", c.Outcome(lo))
	case !n.none && n.answer.Cmp(hilo.Whole(lo)) != 0:
		return c.fault("the plan answers %v, but here %s", n.answer, c.Outcome(lo))
	}
	return c.found(lo, spent)
}

func (c *checker) question(n *savedNode, lo, hi uint64, spent *big.Rat) error {
	terms := c.Terms()
	threshold := c.Game == hilo.Threshold
	asked := n.ask.Rat()
	x := asked.Num().Uint64()
	if !asked.IsInt() || !asked.Num().IsUint64() || x < lo || x > hi || threshold && x == hi {
		if threshold && lo == hi {
			return c.fault("the probe %v is outside its range: it is known by now that %s", n.ask, c.Outcome(lo))
		}
		if threshold {
			hi--
		}
		return c.fault("the %s %v is outside its range, %d..%d", terms.Ask, n.ask, lo, hi)
	}
	if c.MaxFails > 0 && c.fails >= c.MaxFails {
		return c.fault("the probe %d could be fail number %d, and the cap is %d", x, c.fails+1, c.MaxFails)
	}
	lower, higher, err := c.Prices(x)
	if err != nil {
		return err
	}
	branch := func(word string, child *savedNode, possible bool, lo, hi uint64, price hilo.Amount) error {
		c.path = append(c.path, word)
		defer func() { c.path = c.path[:len(c.path)-1] }()
		if possible {
			return c.visit(child, lo, hi, new(big.Rat).Add(spent, price.Rat()))
		}
		if child != nil {
			return c.fault("no value that is left is %s than %d; leave this branch out", word, x)
		}
		return nil
	}
	if threshold {
		c.fails++
		err = branch(terms.Lower, n.lower, true, lo, x, lower)
		c.fails--
	} else {
		err = branch(terms.Lower, n.lower, x > lo, lo, x-1, lower)
		if err == nil {
			err = c.found(x, spent)
		}
	}
	if err != nil {
		return err
	}
	return branch(terms.Higher, n.higher, x < hi, x+1, hi, higher)
}

// found records what the hidden value x has cost. Values come in rising order.
func (c *checker) found(x uint64, spent *big.Rat) error {
	w, err := c.Weight(x)
	if c.worst == nil || spent.Cmp(c.worst) > 0 {
		c.worst, c.Dearest = spent, x
	}
	c.Stats.Questions = max(c.Stats.Questions, uint64(len(c.path)-1))
	weight := float(w.Rat())
	c.weight.Add(&c.weight, weight)
	c.total.Add(&c.total, weight.Mul(weight, float(spent)))
	return err
}
