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
		failsCameFirst := histories([]evidence.Observation{pass, fail}, 2) != nil
		if histories([]evidence.Observation{pass, fail}, 1) != nil {
			t.Errorf("a single slot's fail that took %v is taken to have run beside its pass", took)
		}
		if failsCameFirst == rulesOut {
			t.Errorf("a fail that took %v: fails came first is %v", took, failsCameFirst)
		}
	}
}
