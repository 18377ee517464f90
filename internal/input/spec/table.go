package spec

import (
	"fmt"

	"github.com/hilo/hilo"
)

// MaxRows is the most rows that a table can have.
const MaxRows = 10_000_000

// A Table is the rows of a price file, or the lists of a plan. A column that it lacks is nil.
type Table struct {
	Labels                   []string
	Cost, Pass, Fail, Weight []hilo.Amount
	Build                    []hilo.Amount // Only a search that builds has this column.
	UnitName                 string        // It is the unit of the prices, such as "min" or "$", if the table names one.
	Timed                    bool          // Some prices are written as durations.
	Notes                    []string      // They tell of choices that the reader made.
}

// Rows returns the number of rows.
func (t *Table) Rows() int {
	return max(len(t.Labels), len(t.Cost), len(t.Pass), len(t.Fail), len(t.Weight), len(t.Build))
}

// Columns returns the columns of numbers, in the order of [Spec.AllSeries].
func (t *Table) Columns() []*[]hilo.Amount {
	return []*[]hilo.Amount{&t.Cost, &t.Pass, &t.Fail, &t.Weight, &t.Build}
}

// Notef adds a note.
func (t *Table) Notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}
