package stats

import (
	"math"
	"testing"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

func TestTheModelFindsAVerdictsFactorAndAPower(t *testing.T) {
	truth := func(x uint64, v evidence.Verdict) float64 {
		return float64(x+1) * float64(x+1) / 1000 * map[evidence.Verdict]float64{evidence.Pass: 1, evidence.Fail: 10}[v]
	}
	var runs []Timing
	for x := uint64(10); x < 1000; x += 33 {
		v := evidence.Pass + evidence.Verdict(x%2)
		runs = append(runs, Timing{Value: &x, Verdict: v, Took: time.Duration(truth(x, v) * 1e9)}, Timing{Value: &x, Verdict: evidence.Skip, Took: time.Hour})
	}
	m, ofNames := Clock{Grows: true}, Clock{}
	m.Reset(runs)
	ofNames.Reset(runs)
	for _, v := range []evidence.Verdict{evidence.Pass, evidence.Fail} {
		if got := m.Source(v).At(t.Context(), 5000); math.Abs(got.Float64()/truth(5000, v)-1) > 0.01 {
			t.Errorf("a %v is expected to take %v, want %v", v, got, truth(5000, v))
		}
	}
	if _, flat := ofNames.Source(evidence.Pass).Slope(); !flat {
		t.Error("the time grows with values that are only names")
	}
}
