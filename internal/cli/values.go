package cli

import (
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/search"
)

// values are the subject of run: a range or a list.
type values struct{ *session }

func (v values) name(x uint64) string { return v.Name(x) }

func (v values) whole() string {
	if v.options.Unbounded {
		return fmt.Sprintf("from %d on", v.Range.Lo)
	}
	return v.Whole()
}

func (v values) left(s search.State) string {
	if s.After.Evidence == search.Unseen && v.options.Unbounded {
		return fmt.Sprintf("%d..", s.Lo)
	}
	return v.Span(hilo.Range{Lo: s.Lo, Hi: s.Hi})
}

func (v values) aboutPlan(claim string) string {
	if v.options.Unbounded {
		return "without an upper end the cost has no bound"
	}
	return claim
}

func (values) where(p search.Prober) search.Prober { return p }
func (values) cleanUp() error                      { return nil }

func (v values) result(s search.State) (exitError, []string) {
	before, after := v.verdicts()
	name := v.Label // a program gets the label as it was typed
	if isTerminal(v.stdout) {
		name = v.Name
	}
	switch s.Ending {
	case search.Found:
		return exitError{}, []string{name(s.After.Value)}
	case search.AboveRange:
		return exitError{exitNoBoundary, fmt.Errorf("no boundary: the last value, %s, %ved", v.Name(v.Range.Hi), before)}, nil
	case search.BelowRange:
		flag := map[search.Verdict]string{search.Pass: "--passes-before", search.Fail: "--fails-before"}[before]
		return exitError{exitNoBoundary, fmt.Errorf("no boundary: the first value, %s, %ved; %s declares what precedes it", v.Name(v.Range.Lo), after, flag)}, nil
	}
	where := fmt.Sprintf("the first %v is in %s", after, v.left(s))
	if s.Odds != nil {
		where += ", with a probability of " + percent(s.Odds.Held)
	} else if s.Before.Evidence == search.Unseen {
		where += ", or before the range"
	}
	if s.Odds == nil && s.After.Evidence == search.Unseen {
		where += ", or there is none"
	}
	return exitError{exitBracket, fmt.Errorf("%s; %s", v.cause(s), where)}, []string{name(s.Lo) + ".." + name(s.Hi)}
}
