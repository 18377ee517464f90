package subject

import (
	"errors"
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/setup"
)

// readRange returns the problem of a range, and notes in s whether that has an end.
func readRange(d *draft, s *setup.Setup, o Options) (*spec.Problem, error) {
	scaled, err := spec.ParseScale(s.Values.Range, s.Values.Step)
	if err != nil {
		return nil, err
	}
	if scaled != nil {
		s.Unbounded = scaled.Open
		return readScale(d, scaled, s.Values, o)
	}
	values, unbounded, err := spec.ParseOpenRange(s.Values.Range)
	if err != nil {
		return nil, err
	}
	s.Unbounded = unbounded
	d.Range = values.String()
	return readRows(d, s.Values, o)
}

// readScale returns the problem of a scale. Its range and its formulas are those of the
// numbers of the scale's values.
func readScale(d *draft, scaled *spec.Scale, v *setup.Values, o Options) (*spec.Problem, error) {
	if d.File != nil {
		return nil, errors.New("--costs gives the values by its rows; leave the range out")
	}
	d.Range = fmt.Sprint(scaled.Count)
	counts := ""
	for _, series := range d.Series() {
		if !spec.UsesX(*series.Formula) {
			continue
		}
		if _, err := hilo.Formula(*series.Formula); err != nil {
			return nil, &spec.FieldError{Field: series.Flag, Err: err}
		}
		*series.Formula, counts = scaled.Formula(*series.Formula)
	}
	if counts != "" && o.Purpose != ToMark {
		o.Note("x in a formula counts %s", counts)
	}
	p, err := readRows(d, v, o)
	if err != nil {
		return nil, err
	}
	p.Scale = scaled
	return p, nil
}
