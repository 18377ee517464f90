package explain

import (
	"context"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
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

// Spread returns so many evenly spaced values of r, from its start to its end. Some repeat if r has fewer.
func Spread(r hilo.Range, count uint64) []uint64 {
	return line.Evenly(line.Span{Lo: r.Lo, End: r.Hi}, max(count, 2)-1)[:count]
}

// addBars sets the first question, the best ones and the bars.
func (e *Explanation) addBars(ctx context.Context, also *uint64, progress func(float64)) {
	if e.Known() {
		return
	}
	first := core.Must(e.Plan.Next(ctx, e.Left)).Ask
	asks := e.Questions(e.Left)
	e.First = &first
	e.Sampled = asks.Len() > maxBars
	if e.Plan.Certainty() == hilo.Unknown || usesPrior(e.Problem) && e.Range.Len() > maxWalked {
		e.Best = []uint64{first}
		return
	}
	weight := weightsWithin(ctx, e.Problem, e.Left)

	count := uint64(fewSamples)
	if !e.Sampled {
		count = asks.Len()
	} else if e.Proven() {
		count = samples
	}
	shown := append(Spread(asks, count), first)
	if also != nil && asks.Contains(*also) {
		shown = append(shown, *also)
	}
	tried := slices.Compact(slices.Sorted(slices.Values(shown)))
	e.AllTried = e.Proven() && asks.Len() <= maxTried
	if e.AllTried {
		tried = Spread(asks, asks.Len())
	}

	for i, x := range tried {
		if progress != nil {
			progress(float64(i) / float64(len(tried)))
		}
		bar := e.bar(x, e.Replies(ctx, &x), weight)
		if bar.Best {
			e.Best = append(e.Best, x)
		}
		if bar.Best && len(e.Best) <= maxTiesShown || slices.Contains(shown, x) {
			e.Bars = append(e.Bars, bar)
		}
	}
}

// bar returns the bar of the first question x, which has the given replies.
func (e *Explanation) bar(x uint64, replies []*plantree.Node, weight weights) Bar {
	bar := Bar{Ask: x, Label: e.Label(x)}
	var price, rest hilo.Amount
	if e.Objective == hilo.Worst {
		r := plantree.Dearest(replies)
		bar.Answer, price, rest = r.Answer, r.Paid, r.Rest
	} else {
		for _, r := range replies {
			share := hilo.Amount(weight(r.Left).Quo(weight(e.Left)))
			price = price.Add(share.Mul(r.Paid))
			rest = rest.Add(share.Mul(r.Rest))
		}
	}
	total := price.Add(rest)
	bar.Best = x == *e.First || e.Proven() && exact.Agree(exact.Num(total), exact.Num(e.Rest))

	// An unproven plan gives slightly different figures for the whole and for its parts. Its own
	// bar takes the figure for the whole, so that one plan has one cost.
	if bar.Best && !e.Proven() {
		total = e.Rest
		rest = total.Sub(price)
	}
	shown := func(a hilo.Amount) hilo.Amount {
		n := exact.Max(exact.Num(a), exact.Num{})
		if e.Estimated() {
			n = n.Truncate(estimateDigits)
		}
		return e.Shown(hilo.Amount(n))
	}
	bar.Price, bar.Rest, bar.Total = e.Shown(price), shown(rest), shown(total)
	return bar
}
