package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/textbook"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

const (
	maxCompared = 200 // answers; the recurrences are cubic
	leastWrong  = 3   // fewer wrong answers may match by chance
)

// A suspect is some mistakes, with a rule that makes them.
type suspect struct {
	mistakes []*textbook.Mistake
	rule     textbook.Rule
}

// with returns s and each form of each mistake from the given one on.
func (s suspect) with(from int) (all []suspect) {
	for i := from; i < len(textbook.Mistakes); i++ {
		for _, form := range textbook.Mistakes[i].Forms {
			next := suspect{append(slices.Clip(s.mistakes), &textbook.Mistakes[i]), s.rule}
			form(&next.rule)
			all = append(all, next)
		}
	}
	return all
}

// suspects returns every single mistake, and every two.
func suspects() (singles, pairs []suspect) {
	for _, style := range textbook.Styles {
		singles = append(singles, suspect{rule: style}.with(0)...)
	}
	for _, s := range singles {
		pairs = append(pairs, s.with(1+slices.IndexFunc(textbook.Mistakes, func(m textbook.Mistake) bool { return m.ID == s.mistakes[0].ID }))...)
	}
	return singles, pairs
}

// asked returns the range that a rule reads off its table for n. The table starts at the value 0.
func (s suspect) asked(n int) textbook.Span {
	return textbook.Span{Lo: 1 + s.rule.Moved.Lo, Hi: n + s.rule.Moved.Hi}
}

func (s suspect) name() string {
	names := make([]string, len(s.mistakes))
	for i, m := range s.mistakes {
		names[i] = m.Name
	}
	return strings.Join(names, ", and ")
}

// shows reports whether a is v, as far as the digits of a go.
func (a answer) shows(v exact.Num) bool {
	if v.IsInt() {
		return a.value.Cmp(v) == 0
	}
	_, decimals, _ := strings.Cut(a.text, ".")
	gap := a.value.Sub(v)
	return exact.Max(gap, gap.Neg()).Cmp(exact.Pow10(-min(len(decimals), 4))) < 0
}

// diagnose names the mistakes that give just these answers for 1, 2 and so on, if there are any.
func diagnose(ctx context.Context, answers []answer) []string {
	wrong := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return !a.wrong })
	if len(wrong) < leastWrong {
		return []string{fmt.Sprintf("Up to n = %d there are too few wrong answers to name a classic mistake.", len(answers))}
	}
	problem := &spec.Problem{Problem: hilo.Problem{Range: hilo.Range{Lo: 0, Hi: uint64(len(answers)) + 1}}}
	right, _ := textbook.New(problem) // the price x cannot fail
	matching := func(all []suspect) (found []suspect) {
		for _, s := range all {
			if ctx.Err() != nil || slices.ContainsFunc(found, func(f suspect) bool { return f.name() == s.name() }) {
				continue
			}
			table, n := right.Under(s.rule), 0
			for n < len(answers) && answers[n].shows(table.Cost(s.asked(n+1))) {
				n++
			}
			if n == len(answers) {
				found = append(found, s)
			}
		}
		return found
	}
	singles, pairs := suspects()
	found := matching(singles)
	// Among so many pairs, some print one number over and over. So does much code that makes neither mistake.
	if found == nil && slices.ContainsFunc(wrong, func(a answer) bool { return a.text != wrong[0].text }) {
		found = matching(pairs)
	}
	seen := fmt.Sprintf("The answers for 1 to %d", len(answers))
	if found == nil {
		return []string{seen + " match none of the classic mistakes."}
	}
	var text []string
	opening, first := seen+" are those of", 1+slices.IndexFunc(answers, func(a answer) bool { return a.wrong })
	if len(found) > 1 {
		text, opening = []string{fmt.Sprintf("%s have %d explanations, which only your code can tell apart.", seen, len(found))}, "They may be those of"
	} else if len(found[0].mistakes) > 1 {
		opening = seen + " may be those of"
	}
	for _, s := range found {
		text = append(text, explain(s, right, opening, first)...)
	}
	return text
}

// explain shows what the mistakes of s do to 1..n.
func explain(s suspect, right *textbook.Table, opening string, n int) []string {
	text := []string{fmt.Sprintf("%s %s: %s.", opening, map[int]string{1: "a classic mistake", 2: "two classic mistakes"}[len(s.mistakes)], s.name())}
	for _, m := range s.mistakes {
		text[0] += " " + m.Why
	}
	table, whole := right.Under(s.rule), textbook.Span{Lo: 1, Hi: n}
	contrast := func(heading string, read, meant textbook.Span) string {
		if read != meant {
			heading += fmt.Sprintf(", it solves %d..%d instead", read.Lo, read.Hi)
		}
		return fmt.Sprintf("%s:\n  mistaken: it %s\n  right:    it %s", heading, table.Account(read), right.Account(meant))
	}
	text = append(text, contrast(fmt.Sprintf("On 1..%d", n), s.asked(n), whole))
	if first, wrong := table.FirstWrong(right, whole); wrong && first != whole {
		text = append(text, contrast(fmt.Sprintf("The table first goes wrong on %d..%d", first.Lo, first.Hi), first, first))
	}
	return text
}
