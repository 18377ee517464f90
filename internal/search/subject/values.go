package subject

import (
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/words"
)

// Values are a range or a list. They are a [session.Subject].
type Values struct {
	session.Numbers
	Problem *spec.Problem

	step   uint64
	sought search.Verdict
}

// OpenValues reads the values and the prices of s, and resolves s.
func OpenValues(ctx context.Context, s *setup.Setup, o Options) (*Values, error) {
	v := s.Values
	typed := input.Search{Spec: spec.Spec{Range: v.Range}, Step: v.Step, Sort: v.Sort, Skip: v.Skip, Candidates: (*input.File)(v.Candidates)}
	p, err := readProblem(ctx, s, typed, o)
	if err != nil {
		return nil, err
	}
	if v.Candidates != nil {
		if fault := git.Disorder(ctx, p.Labels); fault != "" {
			o.Note("the candidates %s; hilo git GOOD..BAD searches a history rightly", fault)
		}
	}
	for _, command := range o.commands() {
		if err := command.Check(probed(p.Labels, s)); err != nil {
			return nil, err
		}
	}
	s.NearLess = p.Less
	return &Values{Problem: p, step: s.Step, sought: s.Sought()}, nil
}

// probed returns the labels that are not avoided.
func probed(labels []string, s *setup.Setup) (open []string) {
	for i, label := range labels {
		if !s.Avoids(uint64(i + 1)) {
			open = append(open, label)
		}
	}
	return open
}

// OwnLabel returns the label of x, or "" if it has no other name than its number.
func (v *Values) OwnLabel(x uint64) string { return v.Problem.OwnLabel(x) }

// Locate takes a verdict between two steps for the step of which it tells the same.
func (v *Values) Locate(_ context.Context, m session.Mark) (x uint64, near string, err error) {
	if m.Text == "" && m.Waiting == nil {
		return 0, "", fmt.Errorf("no value is waiting for a verdict; name one, as in: hilo mark %v VALUE", m.Verdict)
	}
	if m.Text == "" {
		return *m.Waiting, "", nil
	}
	below, above, err := v.around(m.Text)
	switch {
	case err != nil:
		return 0, "", err
	case below == above:
		return below, "", nil
	case m.Verdict == search.Skip:
		return 0, "", fmt.Errorf("%s is not probed anyway; it lies between %s and %s", words.Quote(m.Text), v.Problem.Name(below), v.Problem.Name(above))
	case m.Verdict == v.sought:
		return above, m.Text, nil
	}
	return below, m.Text, nil
}

// around returns the candidate that text names, twice, or the two between which it lies.
func (v *Values) around(text string) (below, above uint64, err error) {
	all := v.Problem.Range
	below, above, err = v.Problem.Around(text)
	if err != nil {
		return 0, 0, err
	}
	if below < all.Lo || above > all.Hi {
		return 0, 0, fmt.Errorf("%s is outside the range %s", words.Quote(text), v.Problem.Span(all))
	}
	if below < all.Hi && (below-all.Lo)%v.step != 0 {
		below = v.Previous(below)
		above = below + min(v.step, all.Hi-below)
	}
	return below, above, nil
}

// Previous returns the last value before x that is on a step, or x if that is the first.
func (v *Values) Previous(x uint64) uint64 {
	lo := v.Problem.Range.Lo
	if x == lo {
		return lo
	}
	return lo + (x-lo-1)/v.step*v.step
}
