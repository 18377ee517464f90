package play

import (
	"errors"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
)

func newGame(t *testing.T, s spec.Spec, budget *hilo.Amount, secret *uint64) (*Game, error) {
	t.Helper()
	p, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	plan, err := hilo.Solve(t.Context(), p.Problem, hilo.Quick(), hilo.Approximate())
	if err != nil {
		t.Fatal(err)
	}
	return New(plantree.Root(p, plan), budget, secret)
}

func start(t *testing.T, s spec.Spec, budget *hilo.Amount, secret *uint64) *Game {
	t.Helper()
	g, err := newGame(t, s, budget, secret)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func after(t *testing.T, g *Game, x uint64) *Game {
	t.Helper()
	next, err := g.Play(t.Context(), x)
	if err != nil {
		t.Fatal(err)
	}
	return next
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
		won = wins(t, after(t, g, x), funded) || won
	}
	return won
}

func TestTheLeastSafeBudgetWinsAndLessDoesNot(t *testing.T) {
	for s, least := range map[spec.Spec]uint64{{Range: "10"}: 16, {Range: "7", Game: "threshold", Cost: "1"}: 3} {
		enough := start(t, s, nil, nil)
		short := start(t, s, new(hilo.Whole(least-1)), nil)
		if !wins(t, enough, true) || wins(t, short, false) {
			t.Errorf("%+v: %d is not the least that wins", s, least)
		}
	}
}

func TestHintsWinAgainstEverySecret(t *testing.T) {
	for secret := uint64(1); secret <= 40; secret++ {
		g := start(t, spec.Spec{Range: "40"}, nil, &secret)
		for !g.Over() {
			hint, _ := g.Hint(t.Context())
			g = after(t, g, hint.Ask)
		}
		if g.Lost || g.Left.Lo != secret {
			t.Errorf("the secret %d: %s", secret, g.Result())
		}
	}
}

func TestAnUnknownCostIsNeverTakenForZero(t *testing.T) {
	eggs := spec.Spec{Range: "1e8", Cost: "abs(x)", Game: "threshold", MaxFails: "2"}
	budget := new(hilo.Whole(1e9))
	secret := new(uint64(3))
	if _, err := newGame(t, eggs, nil, secret); !errors.Is(err, ErrUnknownCost) {
		t.Errorf("without a budget: %v", err)
	}
	if _, err := newGame(t, eggs, budget, nil); !errors.Is(err, ErrUnknownCost) {
		t.Errorf("against the adversary: %v", err)
	}

	g := start(t, eggs, budget, secret)
	for !g.Over() {
		hint, err := g.Hint(t.Context())
		if err != nil || strings.Contains(hint.Text, "needs") {
			t.Fatalf("the hint is %+v, %v", hint, err)
		}
		g = after(t, g, hint.Ask)
	}
	review := g.Review()
	if g.Lost || g.Left.Lo != *secret || !strings.Contains(review, "unknown") {
		t.Errorf("%s %s", g.Result(), review)
	}
}

func TestTheLastFailBringsACaution(t *testing.T) {
	g := start(t, spec.Spec{Range: "10", Game: "threshold", Cost: "1", MaxFails: "2"}, nil, new(uint64(2)))
	for _, move := range []struct {
		ask     uint64
		caution bool
	}{{8, true}, {1, true}, {2, false}} {
		if len(g.Turns) == 0 && g.Caution() != "" {
			t.Errorf("with two fails left: %s", g.Caution())
		}
		g = after(t, g, move.ask)
		if (g.Caution() != "") != move.caution {
			t.Errorf("after %d the caution is %q", move.ask, g.Caution())
		}
	}
}
