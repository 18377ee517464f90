package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
)

// Prose is the sentences around the figures, for the terminal and the page.
type Prose struct {
	Answer    string `json:"answer"`
	Bars      string `json:"bars"`
	Best      string `json:"best"`
	Plans     string `json:"plans"`
	Adversary string `json:"adversary"`
}

// HalvingKey goes with any saving over halving, which the rounding can flatter.
const HalvingKey = "Halving here rounds its midpoint down; rounding up can cost it less."

// DashKey explains a dash among the figures.
const DashKey = "A dash stands for what is too large to compute exactly."

// SampledKey explains the figures of a [Summary] that is sampled.
const SampledKey = "The plan was followed to a sample of the values; --json follows it to all."

// Prose puts e into words.
func (e *Explanation) Prose() Prose {
	answer := fmt.Sprintf("The least %s on %s is %s.", e.Measure(), e.Whole(), e.Claim(e.Rest, e.Plan.Certainty()))
	if e.First == nil {
		return Prose{Answer: answer + " There is one candidate, and the last candidate is free."}
	}
	return Prose{
		Answer:    answer,
		Bars:      e.aboutBars(),
		Best:      e.aboutBest(),
		Plans:     e.aboutPlans(),
		Adversary: e.aboutAdversary(),
	}
}

func (e *Explanation) aboutBars() string {
	if e.Plan.Certainty() == hilo.Unknown {
		return "The costs cannot be added up, so there are no bars."
	}
	if len(e.Bars) == 0 {
		return "The prior is too long to add up, so there are no bars."
	}
	w := e.Terms()
	text := fmt.Sprintf("Each first %s guarantees its price plus the cost of the worse side that it leaves.", w.Ask)
	if e.Objective == hilo.Average {
		text = fmt.Sprintf("Each first %s costs its expected price plus the mean cost of what it leaves.", w.Ask)
	}
	if e.Sampled {
		text += fmt.Sprintf(" This is a sample of the %d %s.", e.Range.Len(), w.Asks)
	}
	if e.MaxFails == 1 {
		text += " With one fail to spend, only the lowest value is safe to probe."
	}
	if e.Estimated() {
		text += " The figures are estimates, too rough to rank bars that are close."
	}
	return text
}

func (e *Explanation) aboutBest() string {
	const maxNamed = 8
	w := e.Terms()
	first := e.Name(*e.First)
	switch {
	case !e.Proven() && len(e.Bars) == 0:
		return fmt.Sprintf("The plan starts with %s, and is not proven optimal.", first)
	case !e.Proven():
		return fmt.Sprintf("The plan starts with %s. Neither it nor the bars are proven optimal.", first)
	case len(e.Best) == 1 && e.AllTried:
		return fmt.Sprintf("The only best first %s is %s.", w.Ask, first)
	case len(e.Best) == 1:
		return fmt.Sprintf("No first %s is better than %s.", w.Ask, first)
	}
	var names []string
	for _, x := range e.Best[:min(len(e.Best), maxNamed)] {
		names = append(names, e.Name(x))
	}
	if len(e.Best) > maxNamed {
		names = append(names, fmt.Sprintf("%d more", len(e.Best)-maxNamed))
	}
	last := len(names) - 1
	return fmt.Sprintf("The %s %s and %s tie; the plan takes %s.", w.Asks, strings.Join(names[:last], ", "), names[last], first)
}

// less reports whether both amounts are known, and a is the lower.
func less(a, b *hilo.Amount) bool { return a != nil && b != nil && a.Cmp(*b) < 0 }

func (e *Explanation) aboutPlans() string {
	safest, average, halving := e.Plans[0], e.Plans[1], e.Plans[2]
	var said []string
	say := func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }

	if less(safest.Worst, halving.Worst) {
		say("Halving counts questions, not money: it can cost %s where %s is enough.", e.Money(*halving.Worst), e.Money(*safest.Worst))
	} else if len(e.Adversary) > 0 && halving.Worst != nil {
		say("Here halving is as safe as any plan.")
	}
	averageIsSafe := safest.Worst != nil && average.Worst != nil && !less(safest.Worst, average.Worst)
	switch {
	case less(average.Mean, safest.Mean) && averageIsSafe:
		say("The average plan is as safe here, and cheaper on average.")
	case less(average.Mean, safest.Mean):
		say("But the safest plan is dearer on average: %s, against %s for the average plan.", e.Money(*safest.Mean), e.Money(*average.Mean))
	case less(halving.Mean, safest.Mean):
		say("But the safest plan is dearer on average: %s, against %s for halving.", e.Money(*safest.Mean), e.Money(*halving.Mean))
	case safest.Mean == nil || average.Mean == nil:
		say("The safest plan is usually dearer on average.")
	}

	addedUp := safest.Worst
	if e.Objective == hilo.Average {
		addedUp = average.Mean
	}
	if e.Plan.Certainty() == hilo.AtMost && less(addedUp, e.Cost) {
		say("Followed to every value, the plan costs %s, which is within the bound above.", e.Money(*addedUp))
	}
	if less(safest.Worst, halving.Worst) || less(average.Mean, halving.Mean) {
		say(HalvingKey)
	}
	if slices.ContainsFunc(e.Plans, func(s Summary) bool { return s.Questions == nil }) {
		say(DashKey)
	}
	if e.MaxFails > 0 {
		say("To keep to the cap, halving probes from the low end up once one fail is left.")
	}
	return strings.Join(said, " ")
}

func (e *Explanation) aboutAdversary() string {
	if len(e.Adversary) == 0 {
		return "The worst case is too large to solve exactly here, so no lower bound is shown."
	}
	least := *e.Plans[0].Worst
	if least.Sign() == 0 {
		return "There is no less than nothing."
	}
	return fmt.Sprintf("An adversary need not pick a value: it gives whichever answer costs you more, and stays consistent. "+
		"No %s escapes that with less than %s in all. Against the worst-case plan it goes like this.", e.Terms().Ask, e.Money(least))
}
