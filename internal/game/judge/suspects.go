package judge

import (
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
)

// A suspect is some mistakes, with one rule that makes them.
type suspect struct {
	mistakes []int // These are places in explain.Mistakes, in rising order.
	rule     explain.Rule
}

// singleMistakes returns each form of each mistake, in each style of loop.
func singleMistakes() []suspect {
	var right []suspect
	for _, style := range explain.Styles {
		right = append(right, suspect{rule: style})
	}
	return withOneMore(right)
}

// withOneMore returns each of the suspects with each form of each later mistake.
func withOneMore(suspects []suspect) []suspect {
	var all []suspect
	for _, s := range suspects {
		for i, m := range explain.Mistakes {
			if len(s.mistakes) > 0 && i <= slices.Max(s.mistakes) {
				continue
			}
			for _, form := range m.Forms {
				next := suspect{append(slices.Clip(s.mistakes), i), s.rule}
				form(&next.rule)
				all = append(all, next)
			}
		}
	}
	return all
}

// rightTable returns a table from which every suspect can read its answers for 1 to last. It starts
// at the value 0, so that a place in it is a value.
func rightTable(last int) *explain.Table {
	problem := &spec.Problem{Problem: hilo.Problem{Range: hilo.Range{Lo: 0, Hi: uint64(last) + 1}}}
	right, _ := explain.NewTable(problem) // The price x cannot fail.
	return right
}

// asked returns the range that s reads off its table for n.
func (s suspect) asked(n int) explain.Span {
	return explain.Span{Lo: 1 + s.rule.Moved.Lo, Hi: n + s.rule.Moved.Hi}
}

// gives reports whether s gives just these answers for 1, 2 and so on.
func (s suspect) gives(right *explain.Table, answers []answer) bool {
	table := right.Under(s.rule)
	for i, a := range answers {
		if !a.shows(table.Cost(s.asked(i + 1))) {
			return false
		}
	}
	return true
}

// each returns one field of each of the mistakes of s.
func (s suspect) each(field func(explain.Mistake) string) []string {
	var texts []string
	for _, i := range s.mistakes {
		texts = append(texts, field(explain.Mistakes[i]))
	}
	return texts
}

func (s suspect) ids() []string {
	return s.each(func(m explain.Mistake) string { return m.ID })
}

func (s suspect) name() string {
	return strings.Join(s.each(func(m explain.Mistake) string { return m.Name }), ", and ")
}
