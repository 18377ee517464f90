package plantree

import (
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
)

func TestTheDearestReplyToEachFirstGuess(t *testing.T) {
	p, _ := spec.Spec{Range: "10"}.Build()
	plan, _ := hilo.Solve(t.Context(), p.Problem)
	for i, want := range []uint64{17, 18, 19, 20, 21, 22, 16, 18, 21, 24} {
		replies := Root(p, plan).Replies(t.Context(), new(uint64(i+1)))
		if r := Dearest(replies); r.Total().Cmp(hilo.Whole(want)) != 0 || (r.Answer == "higher") != (i < 7) {
			t.Errorf("guess %d: %+v; want %d", i+1, r, want)
		}
	}
}
