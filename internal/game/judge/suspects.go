package judge

import (
	"context"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
)

// A suspect is some mistakes, with one rule that makes them.
type suspect struct {
	mistakes []*explain.Mistake
	rule     explain.Rule
	later    []*explain.Mistake // These follow all of its own in [explain.Mistakes].
}

// singleMistakes returns each form of each mistake, in each style of loop.
func singleMistakes() []suspect {
	var right []suspect
	for _, style := range explain.Styles {
		right = append(right, suspect{rule: style, later: explain.Mistakes})
	}
	return withOneMore(right)
}

// withOneMore returns each of the suspects with each form of each later mistake.
func withOneMore(suspects []suspect) (all []suspect) {
	for _, s := range suspects {
		for i, m := range s.later {
			for _, form := range m.Forms {
				all = append(all, suspect{append(slices.Clip(s.mistakes), m), s.rule.With(form), s.later[i+1:]})
			}
		}
	}
	return all
}

// classic returns the classic game on a range.
func classic(lo, hi uint64) *spec.Problem {
	return &spec.Problem{Problem: hilo.Problem{Range: hilo.Range{Lo: lo, Hi: hi}}}
}

// rightTable returns a table from which every suspect can read its answers for 1 to last. It starts
// at the value 0, so that a place in it is a value.
func rightTable(ctx context.Context, last int) *explain.Table {
	p := classic(0, uint64(last)+1)
	return explain.NewTable(ctx, p, p.Range)
}

// gives reports whether s gives just these answers for 1, 2 and so on.
func (s suspect) gives(right *explain.Table, answers []answer) bool {
	table := right.Under(s.rule)
	for i, a := range answers {
		if !a.shows(table.Cost(table.Asked(i + 1))) {
			return false
		}
	}
	return true
}
