package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// leastWrong is the fewest wrong answers that do not match a mistake by chance.
const leastWrong = 3

// diagnose adds what the answers say of the mistake behind them. The first wrong one is a.
//
// The judge sees no code, so it names a mistake and gives advice only if no other that it knows
// would give the same answers, and if those are too irregular for one that it does not know.
func (t *trial) diagnose(a answer) {
	if t.addPlainCause(a) {
		return
	}
	seen := fmt.Sprintf("The answers for 1 to %d", len(t.answers))
	if t.isConstant() && !t.function {
		t.say("It prints %s for every n from 1 to %d. %s", a.outcome(), len(t.answers), t.stdinAdvice())
	} else if t.wrong < leastWrong {
		t.say("Of the answers for 1 to %d, %s wrong. That is too few to name a classic mistake.",
			len(t.answers), words.Count(t.wrong, "is", "are"))
		return
	}

	right := rightTable(t.ctx, len(t.answers))
	right.Infinity = t.infinity()
	found := t.matching(right, singleMistakes())
	if followsSimplePattern(t.answers) {
		if t.function || !t.isConstant() {
			t.say("%s are %s. Many different mistakes give just those, so they do not tell which is yours.", seen, t.listAnswers())
		}
		t.addCandidates("Among the mistakes that do so:", found)
		return
	}
	if len(found) == 1 {
		t.addMistake(seen, found[0], right, int(a.n))
		return
	}
	// There are so many pairs that even the only one that fits is often not what the code does.
	if found == nil {
		found = t.matching(right, withOneMore(singleMistakes()))
	}
	if found == nil {
		t.say("%s match none of the classic mistakes.", seen)
		return
	}
	t.say("%s single out no one mistake.", seen)
	t.addCandidates("They would come of what follows, but only your code can tell:", found)
}

// listAnswers writes the first few answers.
func (t *trial) listAnswers() string {
	const shown = 8
	if t.isConstant() {
		return "all " + t.answers[0].outcome()
	}
	var texts []string
	for _, a := range t.answers[:min(len(t.answers), shown)] {
		texts = append(texts, a.outcome())
	}
	if len(t.answers) > shown {
		texts[shown-1] += " and so on"
	}
	return strings.Join(texts, ", ")
}

// followsSimplePattern reports whether the answers lie on a polynomial of degree 2 or less, or on one
// for odd n and one for even n, as 1, n-1, n/2 and n(n-1)/2 do. A recurrence that has collapsed
// gives those, whatever has made it collapse. The first three answers are left out, since they are
// often base cases. Too few answers always lie on such a polynomial.
func followsSimplePattern(answers []answer) bool {
	var differences []exact.Num
	for _, a := range answers[min(len(answers), 3):] {
		differences = append(differences, a.value)
	}
	for range 3 {
		var next []exact.Num
		for i := 2; i < len(differences); i++ {
			next = append(next, differences[i].Sub(differences[i-2]))
		}
		differences = next
	}
	return !slices.ContainsFunc(differences, func(d exact.Num) bool { return d.Sign() != 0 })
}

// matching returns the suspects that give the answers, but only one for the same mistakes.
func (t *trial) matching(right *explain.Table, suspects []suspect) []suspect {
	var found []suspect
	for _, s := range suspects {
		known := slices.ContainsFunc(found, func(f suspect) bool { return slices.Equal(f.mistakes, s.mistakes) })
		core.Check(t.ctx.Err())
		if !known && s.gives(right, t.answers) {
			found = append(found, s)
		}
	}
	return found
}

// infinity returns the number at which too small an infinity would have cut the answers off. It is not
// the last answer but an earlier one, so that a single odd answer cannot pass for a cut.
func (t *trial) infinity() int64 {
	value, _ := t.answers[max(0, len(t.answers)-leastWrong)].value.Int64()
	return max(value, 2) // Nobody takes 0 or 1 for infinity.
}

// addCandidates lists suspects that cannot be told apart. It gives no advice, since that on all but
// one would be false.
func (t *trial) addCandidates(heading string, suspects []suspect) {
	if len(suspects) == 0 {
		return
	}
	text := heading
	for _, s := range suspects {
		var names, deeds []string
		for _, m := range s.mistakes {
			names = append(names, m.Name)
			deeds = append(deeds, m.Does)
			if !slices.Contains(t.Candidates, m.ID) {
				t.Candidates = append(t.Candidates, m.ID)
			}
		}
		item := fmt.Sprintf("%s: it %s.", words.Capital(strings.Join(names, ", and ")), strings.Join(deeds, ", and "))
		text += "\n- " + strings.ReplaceAll(strings.TrimSpace(explain.Wrap(item)), "\n", "\n  ")
	}
	t.say("%s", text)
}

// addMistake names the one mistake of s, and shows what it does to 1..n.
func (t *trial) addMistake(seen string, s suspect, right *explain.Table, n int) {
	m := s.mistakes[0]
	t.Mistake = m.ID
	t.say("%s are those of a classic mistake: %s. %s", seen, m.Name, m.Why)

	table := right.Under(s.rule)
	contrast := func(heading string, read, meant explain.Span) {
		if read != meant {
			heading += fmt.Sprintf(", it solves %d..%d instead", read.Lo, read.Hi)
		}
		t.say("%s:\n  mistaken: it %s\n  right:    it %s", heading, table.Account(read), right.Account(meant))
	}
	whole := explain.Span{Lo: 1, Hi: n}
	contrast(fmt.Sprintf("On 1..%d", n), table.Asked(n), whole)
	first, wrong := table.FirstWrong(right, whole)
	if wrong && first != whole {
		contrast(fmt.Sprintf("The table first goes wrong on %d..%d", first.Lo, first.Hi), first, first)
	}
}
