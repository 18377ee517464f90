package explain

import (
	"context"
	"math/bits"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// A Bar is the cost of asking one question first, and playing well after it. For
// the worst case it is the price and the rest of the dearer answer; for the mean,
// the expected price and the expected rest.
type Bar struct {
	Ask    uint64      `json:"ask"`
	Label  string      `json:"label"`
	Price  hilo.Amount `json:"price"`
	Rest   hilo.Amount `json:"rest"`
	Total  hilo.Amount `json:"total"`
	Answer string      `json:"answer,omitempty"` // This is the adversary's answer.
	Best   bool        `json:"best"`
}

const (
	maxBars        = 40   // Up to so many questions, each gets a bar.
	maxTried       = 2000 // Up to so many questions, each is tried for a tie.
	maxTiesShown   = 4    // So many best questions get a bar beside the sample.
	samples        = 21
	fewSamples     = 7 // This is the sample where each bar needs a new approximate plan.
	estimateDigits = 4
)

// Spread returns the i-th of n+1 evenly spaced values of r.
func Spread(r hilo.Range, i, n uint64) uint64 {
	hi, lo := bits.Mul64(r.Hi-r.Lo, i)
	offset, _ := bits.Div64(hi, lo, n)
	return r.Lo + offset
}

// addBars sets the first question, the best ones and the bars. The question also gets a bar,
// unless it is nil.
func (e *Explanation) addBars(ctx context.Context, p *spec.Problem, plan *hilo.Plan, also *uint64, progress func(float64)) error {
	all := p.Outcomes()
	if all.Lo == all.Hi {
		return nil
	}
	first, err := plan.Next(ctx, all)
	if err != nil {
		return err
	}
	asks := p.Questions(all)
	proven := plan.Certainty() == hilo.Proven
	e.First = &first.Ask
	e.Sampled = asks.Len() > maxBars

	if plan.Certainty() == hilo.Unknown || !canWeigh(p) {
		e.Best = []uint64{first.Ask}
		return nil
	}
	weight, err := weigher(ctx, p)
	if err != nil {
		return err
	}
	maker := barMaker{p, plan, first.Ask, weight}

	shown := append(sample(asks, proven), first.Ask)
	if also != nil {
		shown = append(shown, *also)
	}
	tried := slices.Clone(shown)
	e.AllTried = proven && asks.Len() <= maxTried
	if e.AllTried {
		for x := asks.Lo; x <= asks.Hi; x++ {
			tried = append(tried, x)
		}
	}
	slices.Sort(tried)
	tried = slices.Compact(tried)

	for i, x := range tried {
		if progress != nil {
			progress(float64(i) / float64(len(tried)))
		}
		bar, err := maker.bar(ctx, x)
		if err != nil {
			return err
		}
		if bar.Best {
			e.Best = append(e.Best, x)
		}
		if bar.Best && len(e.Best) <= maxTiesShown || slices.Contains(shown, x) {
			e.Bars = append(e.Bars, bar)
		}
	}
	return nil
}

// sample returns all of a few questions, or some evenly spaced ones.
func sample(asks hilo.Range, proven bool) (some []uint64) {
	count := uint64(fewSamples)
	if asks.Len() <= maxBars {
		count = asks.Len()
	} else if proven {
		count = samples
	}
	for i := range count {
		some = append(some, Spread(asks, i, max(count-1, 1)))
	}
	return some
}

// A barMaker works out the bars of one plan.
type barMaker struct {
	p      *spec.Problem
	plan   *hilo.Plan
	first  uint64 // This is the plan's own first question.
	weight func(hilo.Range) exact.Num
}

func (m barMaker) bar(ctx context.Context, x uint64) (Bar, error) {
	p := m.p
	replies, err := plantree.Replies(ctx, p, m.plan, p.Outcomes(), x)
	if err != nil {
		return Bar{}, err
	}
	bar := Bar{Ask: x, Label: p.Label(x)}
	var price, rest exact.Num
	if p.Objective == hilo.Worst {
		r := plantree.Dearest(replies)
		bar.Answer = r.Word
		price, rest = exact.Num(r.Price), exact.Num(r.Rest)
	} else {
		price, rest = m.expect(replies)
	}
	total := price.Add(rest)
	cost := exact.Num(m.plan.Cost())
	proven := m.plan.Certainty() == hilo.Proven
	bar.Best = x == m.first || proven && exact.Agree(total, cost)

	// An unproven plan gives slightly different figures for the whole and for its parts. Its own
	// bar takes the figure for the whole, so that one plan has one cost.
	if bar.Best && !proven {
		total = cost
		rest = exact.Max(cost.Sub(price), exact.Num{})
	}
	if m.plan.Certainty() == hilo.Estimated {
		rest = rest.Truncate(estimateDigits)
		total = total.Truncate(estimateDigits)
	}
	bar.Price = p.Shown(hilo.Amount(price))
	bar.Rest = p.Shown(hilo.Amount(rest))
	bar.Total = p.Shown(hilo.Amount(total))
	return bar, nil
}

// expect returns the mean price and the mean rest of a first question.
func (m barMaker) expect(replies []plantree.Reply) (price, rest exact.Num) {
	for _, r := range replies {
		chance := m.weight(r.Left).Quo(m.weight(m.p.Outcomes()))
		price = price.Add(chance.Mul(exact.Num(r.Price)))
		rest = rest.Add(chance.Mul(exact.Num(r.Rest)))
	}
	return price, rest
}

// usesPrior reports whether the outcomes of p differ in weight.
func usesPrior(p *spec.Problem) bool {
	return p.Objective == hilo.Average && p.Prior != (hilo.Series{})
}

// canWeigh reports whether the prior of p is short enough to add up.
func canWeigh(p *spec.Problem) bool { return !usesPrior(p) || p.Range.Len() <= maxWalked }

// weigher returns the weight of any range of outcomes.
func weigher(ctx context.Context, p *spec.Problem) (func(hilo.Range) exact.Num, error) {
	if !usesPrior(p) {
		return func(r hilo.Range) exact.Num { return exact.Uint(r.Len()) }, nil
	}
	all := p.Outcomes()
	var sum exact.Sum
	sums := make([]exact.Num, all.Len()+1)
	for i := range all.Len() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w, err := p.Weight(all.Lo + i)
		if err != nil {
			return nil, err
		}
		sum.Add(exact.Num(w), exact.Int(1))
		sums[i+1] = sum.Value()
	}
	return func(r hilo.Range) exact.Num { return sums[r.Hi+1-all.Lo].Sub(sums[r.Lo-all.Lo]) }, nil
}
