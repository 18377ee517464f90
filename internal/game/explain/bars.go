package explain

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/adversary"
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
	Answer string      `json:"answer,omitempty"` // the adversary's
	Best   bool        `json:"best"`
}

const (
	maxBars    = 40   // questions that all get a bar
	maxTried   = 2000 // questions that are all tried for ties
	samples    = 21
	fewSamples = 7 // where each needs a new approximate plan
)

// Spread returns the i-th of n+1 evenly spaced values of r.
func Spread(r hilo.Range, i, n uint64) uint64 {
	hi, lo := bits.Mul64(r.Hi-r.Lo, i)
	offset, _ := bits.Div64(hi, lo, n)
	return r.Lo + offset
}

func (e *Explanation) addBars(ctx context.Context, p *spec.Problem, plan *hilo.Plan, progress func(float64)) error {
	all := p.Outcomes()
	if all.Lo == all.Hi {
		return nil
	}
	first, err := plan.Next(ctx, all)
	if err != nil {
		return err
	}
	asks := p.Questions(all)
	e.First, e.Best = &first.Ask, []uint64{first.Ask}
	proven, count := plan.Certainty() == hilo.Proven, min(asks.Len(), samples)
	if e.Sampled = asks.Len() > maxBars; !e.Sampled {
		count = asks.Len()
	} else if !proven {
		count = fewSamples
	}
	shown := []uint64{first.Ask}
	for i := range count {
		shown = append(shown, Spread(asks, i, max(count-1, 1)))
	}
	tried := slices.Clone(shown)
	if e.AllTried = proven && asks.Len() <= maxTried; e.AllTried {
		for x := asks.Lo; x <= asks.Hi; x++ {
			tried = append(tried, x)
		}
	}
	slices.Sort(tried)
	tried = slices.Compact(tried)

	weight, err := weigher(ctx, p)
	if weight == nil {
		return err
	}
	e.Best = nil
	for i, x := range tried {
		if progress != nil {
			progress(float64(i) / float64(len(tried)))
		}
		replies, err := adversary.Replies(ctx, p, plan, all, x)
		if err != nil {
			return err
		}
		r := adversary.Dearest(replies)
		bar := Bar{Ask: x, Label: p.Label(x), Price: r.Price, Rest: r.Rest, Answer: r.Word}
		if p.Objective == hilo.Average {
			bar = Bar{Ask: x, Label: bar.Label}
			for _, r := range replies {
				chance := weight(r.Left).Quo(weight(all))
				bar.Price = bar.Price.Add(hilo.Amount(chance.Mul(exact.Num(r.Price))))
				bar.Rest = bar.Rest.Add(hilo.Amount(chance.Mul(exact.Num(r.Rest))))
			}
		}
		total := bar.Price.Add(bar.Rest)
		if bar.Best = x == first.Ask || proven && exact.Agree(exact.Num(total), exact.Num(plan.Cost())); bar.Best {
			e.Best = append(e.Best, x)
		}
		if bar.Best && len(e.Best) <= 4 || slices.Contains(shown, x) {
			if plan.Certainty() == hilo.Estimated {
				total = hilo.Amount(exact.Num(total).Truncate(4))
			}
			bar.Price, bar.Rest, bar.Total = p.Shown(bar.Price), p.Shown(bar.Rest), p.Shown(total)
			e.Bars = append(e.Bars, bar)
		}
	}
	return nil
}

// weigher returns the weight of any range of outcomes, or nil if the prior is too
// long to add up.
func weigher(ctx context.Context, p *spec.Problem) (func(hilo.Range) exact.Num, error) {
	all := p.Outcomes()
	if p.Objective == hilo.Worst || p.Prior == (hilo.Series{}) {
		return func(r hilo.Range) exact.Num { return exact.Uint(r.Len()) }, nil
	}
	if p.Range.Len() > maxWalked {
		return nil, nil
	}
	var sum exact.Sum
	sums := make([]exact.Num, all.Len()+1)
	for i := range all.Len() {
		w, err := p.Weight(all.Lo + i)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		sum.Add(exact.Num(w), exact.Int(1))
		sums[i+1] = sum.Value()
	}
	return func(r hilo.Range) exact.Num { return sums[r.Hi+1-all.Lo].Sub(sums[r.Lo-all.Lo]) }, nil
}
