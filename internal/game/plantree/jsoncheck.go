package plantree

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// maxPlace is the most characters of a path that an error names.
const maxPlace = 300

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
	worst         *big.Rat
	total, weight big.Float // They take the precision of what is added to them.
	Replay
}

// precision keeps weighted sums far more exact than a mean is printed.
const precision = 320

// Check replays f as a plan for p. It fails with a [*Fault] if the plan is wrong.
func (f *File) Check(ctx context.Context, p *spec.Problem) Replay {
	c := &checker{Problem: p, ctx: ctx}
	c.visit(f.saved.Plan, position{left: p.Outcomes(), spent: new(big.Rat), path: []string{"plan"}})
	if c.weight.Sign() == 0 {
		core.Fail(core.NoWeight(p.Range.Lo, p.Range.Hi))
	}
	mean, _ := c.total.Quo(&c.total, &c.weight).Rat(nil)
	// Rounding first puts a mean that ends in a half back on it.
	c.Worst = hilo.Amount(exact.FromRat(c.worst))
	c.Mean = hilo.Amount(exact.FromRat(mean)).Round(50)
	cost := p.Shown(costOf(p, c.Stats))
	if claim := f.saved.Cost.value; claim != nil && p.Shown(*claim).String() != cost.String() {
		core.Fail(&Fault{"cost", fmt.Sprintf("the plan claims %v, but its %s is %v", claim, p.Measure(), cost)})
	}
	return c.Replay
}

func float(r *big.Rat) *big.Float { return new(big.Float).SetPrec(precision).SetRat(r) }

// A position is where some answers have led.
type position struct {
	left  hilo.Range // It is empty, with Hi one below Lo, after an answer that cannot be given.
	spent *big.Rat
	path  []string // It shares its memory with the positions before it.
	fails uint64
}

// after returns the position after one more answer, which leaves lo..hi.
func (at position) after(answer string, lo, hi uint64, price hilo.Amount) position {
	if answer == "fail" {
		at.fails++
	}
	return position{hilo.Range{Lo: lo, Hi: hi}, new(big.Rat).Add(at.spent, price.Rat()), append(at.path, answer), at.fails}
}

// fault ends the check with a [*Fault] at this position.
func (at position) fault(format string, args ...any) {
	core.Fail(&Fault{words.Shorten(strings.Join(at.path, "."), maxPlace), fmt.Sprintf(format, args...)})
}

// A question is the fields of a node that belong to one game.
type question struct {
	ask           *hilo.Amount
	lower, higher *savedNode
}

// visit checks the node at a position, and all below it.
func (c *checker) visit(n *savedNode, at position) {
	if at.left.Len() == 0 {
		if n != nil {
			at.fault("no value that is left gives this answer; leave this branch out")
		}
		return
	}
	left := c.Span(at.left)
	if n == nil {
		at.fault("this branch is missing, so the plan never finds %s", left)
	}
	own, other := question{n.Guess.value, n.Lower, n.Higher}, question{n.Probe.value, n.Fail, n.Pass}
	if c.Game == hilo.Threshold {
		own, other = other, own
	}
	answer := cmp.Or(n.Answer.value, new(hilo.Whole(c.Range.Hi+1))) // That outcome is "none fails".
	switch {
	case other != question{}:
		at.fault("this node has a field that does not belong to the %v game", c.Game)
	case own.ask != nil && n.Answer.field != "":
		at.fault("a node either asks or answers, but this one does both")
	case own.ask != nil:
		c.ask(own, at)
	case n.Cut == "true":
		at.fault("the plan is cut here, with %s left; write it without --depth", left)
	case n.Answer.field == "" || own != question{}:
		at.fault("a node needs %q, or else only \"answer\"; %s is left here", c.Terms().Ask, left)
	case at.left.Len() > 1:
		at.fault("the plan ends before the value is known: %s is left", left)
	case answer.Cmp(hilo.Whole(at.left.Lo)) != 0:
		at.fault("the plan answers %.80s, but here %s", n.Answer.field, c.Outcome(at.left.Lo))
	default:
		c.found(at.left.Lo, at)
	}
}

// ask checks a question, and its branches.
func (c *checker) ask(q question, at position) {
	terms := c.Terms()
	whole, isWhole := q.ask.Int64()
	x := uint64(whole)

	// A guess is settled by its answer, but a probe that fails may still be the first to do so.
	open, lowerEnd := at.left, x-1
	if c.Game == hilo.Threshold {
		open.Hi--
		lowerEnd = x
	}
	switch {
	case open.Len() == 0:
		at.fault("the probe %v is outside its range: it is known by now that %s", q.ask, c.Outcome(open.Lo))
	case !isWhole || !open.Contains(x):
		at.fault("the %s %v is outside its range, %d..%d", terms.Ask, q.ask, open.Lo, open.Hi)
	case c.MaxFails > 0 && at.fails >= c.MaxFails:
		at.fault("the probe %d could be fail number %d, and the cap is %d", x, at.fails+1, c.MaxFails)
	}
	lower, higher, err := c.Prices(x)
	core.Check(err)
	c.visit(q.lower, at.after(terms.Lower, at.left.Lo, lowerEnd, lower))
	if c.Game == hilo.Guess {
		c.found(x, at)
	}
	c.visit(q.higher, at.after(terms.Higher, x+1, at.left.Hi, higher))
}

// found records what the hidden value x has cost. Values come in rising order.
func (c *checker) found(x uint64, at position) {
	if c.worst == nil || at.spent.Cmp(c.worst) > 0 {
		c.worst, c.Dearest = at.spent, x
	}
	c.Stats.Questions = max(c.Stats.Questions, uint64(len(at.path)-1))
	weight := float(core.Must(c.Weight(x)).Rat())
	c.weight.Add(&c.weight, weight)
	c.total.Add(&c.total, weight.Mul(weight, float(at.spent)))
	core.Check(c.ctx.Err())
}
