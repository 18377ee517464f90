package measure

import (
	"context"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

type priceOne struct{}

func (priceOne) At(context.Context, uint64) exact.Num { return exact.Int(1) }
func (priceOne) Slope() (exact.Num, bool)             { return exact.Num{}, true }

func TestOnlyPairsWithTheGoodEndLocate(t *testing.T) {
	for reference, moves := range map[uint64]bool{1: true, 8: false} {
		task := core.Task{Problem: core.Problem{Lo: 1, End: 11, Threshold: true, Price: priceOne{}}, Meter: new(core.Meter)}
		candidates := line.New(task, line.Options{Step: 1, MaxSkips: 1})
		strategy := stats.New(candidates, newModel(), stats.Options{Sought: evidence.Fail, Confidence: 0.95, MaxSkips: 1})
		l := &locator{Changepoint: strategy, attemptKey: attemptKey{good: 1}, within: candidates.Has, gap: 1, limit: 10}
		atFirst := l.Known().Odds.None
		l.Observe(evidence.Observation{Value: 9, Number: new(2.0), Stayed: true})
		l.Observe(evidence.Observation{Value: reference, Number: new(1.0), Stayed: true, Reference: true})
		if none := l.Known().Odds.None; (none != atFirst) != moves {
			t.Errorf("a pair with the reference %d takes the odds of no step from %v to %v", reference, atFirst, none)
		}
	}
}
