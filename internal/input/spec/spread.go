package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// Spread gives the table of s one row for each of the labels, of which it may list only some.
// values holds the label for each row that it has now, counted from 1, or 0 for none of them.
// A label that is not listed gets its number from the formula for that column, or else 1.
func (s *Spec) Spread(ctx context.Context, labels []string, values []uint64) error {
	t := s.File
	if t.Labels == nil {
		return errors.New("--costs: the file must say what each price is for; give it a header such as label,cost")
	}
	rows := make([]int, len(labels)) // These count from 1 too, and 0 stands for none.
	strays := 0
	for i, x := range values {
		switch {
		case x == 0:
			strays++
		case rows[x-1] > 0:
			return fmt.Errorf("--costs: %s and %s name the same thing", words.Quote(t.Labels[rows[x-1]-1]), words.Quote(t.Labels[i]))
		default:
			rows[x-1] = i + 1
		}
	}
	if strays > 0 {
		t.Notef("the price file has %s for what is not searched", words.Count(strays, "row", "rows"))
	}
	t.Labels = labels

	// The plain price fills in for a pass or a fail, and is then used up.
	if t.Pass != nil && (s.PassCost == "" || s.FailCost == "") {
		s.PassCost, s.FailCost, s.Cost = cmp.Or(s.PassCost, s.Cost), cmp.Or(s.FailCost, s.Cost), ""
	}
	for _, series := range s.AllSeries() {
		listed := *series.Column
		if listed == nil {
			continue
		}
		if *series.Formula == "" && series.Column != &t.Weight && slices.Contains(rows, 0) {
			t.Notef("a %s that the file does not list is 1; --%s gives another", series.Role, series.Flag)
		}
		formula, err := hilo.Formula(t.inUnit(cmp.Or(*series.Formula, "1")))
		if err != nil {
			return InField(series.Flag, err)
		}
		unlisted := core.Series(formula).As(series.Role)

		*series.Formula, *series.Column = "", nil
		for i, row := range rows {
			var n exact.Num
			if row > 0 {
				n = exact.Num(listed[row-1])
			} else if n, err = unlisted.At(ctx, uint64(i+1)); err != nil {
				return err
			}
			*series.Column = append(*series.Column, hilo.Amount(n))
		}
	}
	return nil
}
