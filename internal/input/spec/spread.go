package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// Spread gives the table of s one row for each of the labels, of which it may list only some.
// values holds the label for each row that it has now, counted from 1, or 0 for none of them.
// A label that is not listed gets its number from the formula for that column, or else 1.
func (s *Spec) Spread(ctx context.Context, labels []string, values []uint64) error {
	t := s.File
	rows, err := t.rowsOf(len(labels), values)
	if err != nil {
		return &FieldError{"costs", err}
	}
	t.Labels = labels
	if slices.Contains(rows, 0) {
		if s.Cost+s.PassCost+s.FailCost == "" && (t.Cost != nil || t.Pass != nil) {
			t.Notef("what the price file does not list costs 1; --cost gives another price")
		}
		if s.BuildCost == "" && t.Build != nil {
			t.Notef("a build that the price file does not list costs 1; --build-cost gives another price")
		}
	}

	cost := s.Series()[0]
	costIsUsed := false
	for _, series := range s.AllSeries() {
		listed := *series.Column
		if listed == nil {
			continue
		}
		rest := series
		if *series.Formula == "" && (series.Column == &t.Pass || series.Column == &t.Fail) {
			rest = cost
			costIsUsed = true
		}
		formula, err := hilo.Formula(t.inUnit(cmp.Or(*rest.Formula, "1")))
		if err != nil {
			return &FieldError{rest.Flag, err}
		}
		unlisted := core.Series(formula).As(rest.Role)

		*series.Formula = ""
		*series.Column = make([]hilo.Amount, len(labels))
		for i, row := range rows {
			if row > 0 {
				(*series.Column)[i] = listed[row-1]
				continue
			}
			n, err := unlisted.At(ctx, uint64(i+1))
			if err != nil {
				return err
			}
			(*series.Column)[i] = hilo.Amount(n)
		}
	}
	if costIsUsed {
		s.Cost = ""
	}
	return nil
}

// rowsOf turns the value of each row into the row of each of n values. Both count from 1, and
// 0 stands for none.
func (t *Table) rowsOf(n int, values []uint64) ([]int, error) {
	if t.Labels == nil {
		return nil, errors.New("the file must say what each price is for; give it a header such as label,cost")
	}
	rows := make([]int, n)
	strays := 0
	for i, x := range values {
		switch {
		case x == 0:
			strays++
		case rows[x-1] > 0:
			return nil, fmt.Errorf("%s and %s name the same thing", words.Quote(t.Labels[rows[x-1]-1]), words.Quote(t.Labels[i]))
		default:
			rows[x-1] = i + 1
		}
	}
	if strays > 0 {
		t.Notef("the price file has %s for what is not searched", words.Count(strays, "row", "rows"))
	}
	return rows, nil
}
