package stats

import (
	"testing"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

func TestOnlyAFailThatStartedAfterAPassRulesOutACache(t *testing.T) {
	passed := time.Unix(1000, 0)
	pass := evidence.Observation{Value: 7, Verdict: evidence.Pass, Time: passed, Took: time.Second}
	for took, rulesOut := range map[time.Duration]bool{time.Second: true, 3 * time.Second: false} {
		fail := evidence.Observation{Value: 7, Verdict: evidence.Fail, Time: passed.Add(2 * time.Second), Took: took}
		_, failsCameFirst := (&flakyModel{jobs: 2}).histories([]evidence.Observation{pass, fail})
		if _, alone := (&flakyModel{jobs: 1}).histories([]evidence.Observation{pass, fail}); alone {
			t.Errorf("a single slot's fail that took %v is taken to have run beside its pass", took)
		}
		if failsCameFirst == rulesOut {
			t.Errorf("a fail that took %v: fails came first is %v", took, failsCameFirst)
		}
	}
}
