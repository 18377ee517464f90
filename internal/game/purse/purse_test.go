package purse

import (
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
)

// wins reports whether any questions win g against the adversary, by trying them all. It
// checks on the way that a game is lost just when its review finds a slip or too little money.
func wins(t *testing.T, g Game, funded bool) (won bool) {
	if g.Over() {
		if slip, _, err := g.Review(t.Context()); err != nil || funded && (slip > 0) != g.Lost {
			t.Fatalf("lost %v, but the slip is at %d, %v", g.Lost, slip, err)
		}
		return !g.Lost
	}
	for x := g.Left.Lo; x <= g.Questions(g.Left).Hi; x++ {
		next := g
		if _, err := next.Play(t.Context(), x); err != nil {
			t.Fatal(err)
		}
		won = wins(t, next, funded) || won
	}
	return won
}

func TestTheLeastSafeBudgetWinsAndLessDoesNot(t *testing.T) {
	for s, least := range map[spec.Spec]uint64{{Range: "10"}: 16, {Range: "7", Game: "threshold", Cost: "1"}: 3} {
		p, _ := s.Build()
		plan, _ := hilo.Solve(t.Context(), p.Problem)
		if !wins(t, *New(p, plan, nil, nil), true) || wins(t, *New(p, plan, new(hilo.Whole(least-1)), nil), false) {
			t.Errorf("%+v: %d is not the least that wins", s, least)
		}
	}
}

func TestHintsWinAgainstEverySecret(t *testing.T) {
	p, _ := spec.Spec{Range: "40"}.Build()
	plan, _ := hilo.Solve(t.Context(), p.Problem)
	for secret := uint64(1); secret <= 40; secret++ {
		g := New(p, plan, nil, &secret)
		for !g.Over() {
			x, _, _ := g.Hint(t.Context())
			g.Play(t.Context(), x)
		}
		if g.Lost || g.Left.Lo != secret {
			t.Errorf("the secret %d: %s", secret, g.Result())
		}
	}
}
