package play

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

func newGame(t *testing.T, s spec.Spec, setup Setup) (g *Game, err error) {
	t.Helper()
	p, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	plan, err := hilo.Solve(t.Context(), p.Problem, hilo.Quick(), hilo.Approximate())
	if err != nil {
		t.Fatal(err)
	}
	err = core.Catch(func() { g = New(plantree.Root(p, plan), setup) })
	return g, err
}

func start(t *testing.T, s spec.Spec, setup Setup) *Game {
	t.Helper()
	g, err := newGame(t, s, setup)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// wins reports whether any questions win g against the adversary, by trying them all. It
// checks on the way that a game is lost just when its review finds a slip or too little money.
func wins(t *testing.T, g *Game, funded bool) (won bool) {
	if g.Over() {
		if funded && (g.Slip > 0) != g.Lost {
			t.Fatalf("lost %v, but the slip is at %d", g.Lost, g.Slip)
		}
		return !g.Lost
	}
	for x := g.Left.Lo; x <= g.Questions(g.Left).Hi; x++ {
		won = wins(t, g.Play(t.Context(), x), funded) || won
	}
	return won
}

func TestTheLeastSafeBudgetWinsAndLessDoesNot(t *testing.T) {
	for s, least := range map[spec.Spec]uint64{{Range: "10"}: 16, {Range: "7", Game: "threshold", Cost: "1"}: 3} {
		enough := start(t, s, Setup{})
		short := start(t, s, Setup{Budget: fmt.Sprint(least - 1)})
		if !wins(t, enough, true) || wins(t, short, false) {
			t.Errorf("%+v: %d is not the least that wins", s, least)
		}
	}
}

func TestHintsWinAgainstEverySecret(t *testing.T) {
	for secret := uint64(1); secret <= 40; secret++ {
		g := start(t, spec.Spec{Range: "40"}, Setup{Secret: fmt.Sprint(secret)})
		for !g.Over() {
			hint := g.Hint(t.Context())
			g = g.Play(t.Context(), hint.Ask)
		}
		if g.Lost || g.Left.Lo != secret {
			t.Errorf("the secret %d: %s", secret, g.Result())
		}
	}
}

func TestASeedDrawsEachOutcomeAndAlwaysTheSame(t *testing.T) {
	s := spec.Spec{Range: "5..7", Game: "threshold"}
	drawn := map[uint64]bool{}
	for seed := uint64(1); seed <= 50; seed++ {
		secret := *start(t, s, Setup{Seed: seed}).secret
		if again := *start(t, s, Setup{Seed: seed}).secret; again != secret {
			t.Fatalf("the seed %d draws %d, and then %d", seed, secret, again)
		}
		drawn[secret] = true
	}
	if got := fmt.Sprint(drawn); got != "map[5:true 6:true 7:true 8:true]" {
		t.Errorf("drawn: %s", got)
	}
}

func TestAnUnknownCostIsNeverTakenForZero(t *testing.T) {
	eggs := spec.Spec{Range: "1e8", Cost: "abs(x)", Game: "threshold", MaxFails: "2"}
	if _, err := newGame(t, eggs, Setup{Secret: "3"}); !errors.Is(err, ErrUnknownCost) {
		t.Errorf("without a budget: %v", err)
	}
	if _, err := newGame(t, eggs, Setup{Budget: "1e9"}); !errors.Is(err, ErrUnknownCost) {
		t.Errorf("against the adversary: %v", err)
	}

	g := start(t, eggs, Setup{Budget: "1e9", Secret: "3"})
	for !g.Over() {
		hint := g.Hint(t.Context())
		if strings.Contains(hint.Text, "needs") {
			t.Fatalf("the hint is %+v", hint)
		}
		g = g.Play(t.Context(), hint.Ask)
	}
	review := g.Review()
	if g.Lost || g.Left.Lo != 3 || !strings.Contains(review, "unknown") {
		t.Errorf("%s %s", g.Result(), review)
	}
}

func TestTheLastFailBringsACaution(t *testing.T) {
	g := start(t, spec.Spec{Range: "10", Game: "threshold", Cost: "1", MaxFails: "2"}, Setup{Secret: "2"})
	for _, move := range []struct {
		ask     uint64
		caution bool
	}{{8, true}, {1, true}, {2, false}} {
		if len(g.Turns) == 0 && g.Caution() != "" {
			t.Errorf("with two fails left: %s", g.Caution())
		}
		g = g.Play(t.Context(), move.ask)
		if (g.Caution() != "") != move.caution {
			t.Errorf("after %d the caution is %q", move.ask, g.Caution())
		}
	}
}
