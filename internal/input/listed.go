package input

import (
	"cmp"
	"context"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// list makes the labels the values, and gives the table of s one row for each. A price file need
// list only some of them. The others get their number from the formula for that column, or else 1.
func (s *Search) list(ctx context.Context, labels []string) {
	t := s.File
	if t == nil {
		s.File = &spec.Table{Labels: labels}
		return
	}
	values, err := s.Locate(t.Labels)
	check("--costs", err)
	if t.Labels == nil {
		failf("--costs: the file must say what each price is for; give it a header such as label,cost")
	}
	rows := make([]int, len(labels)) // These count from 1, and 0 stands for none.
	strays := 0
	for i, x := range values {
		switch {
		case x == 0:
			strays++
		case rows[x-1] > 0:
			failf("--costs: %s and %s name the same thing", words.Quote(t.Labels[rows[x-1]-1]), words.Quote(t.Labels[i]))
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
		formula, err := hilo.Formula(t.InUnit(cmp.Or(*series.Formula, "1")))
		check("--"+series.Flag, err)
		unlisted := core.Series(formula).As(series.Role)

		column := make([]hilo.Amount, len(rows))
		for i, row := range rows {
			if row > 0 {
				column[i] = listed[row-1]
			} else {
				column[i] = hilo.Amount(unlisted.At(ctx, uint64(i+1)))
			}
		}
		*series.Formula, *series.Column = "", column
	}
}
