package explain

import (
	"context"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/solve/core"
)

// MaxTable is the size of the largest range whose sub-ranges are all listed.
const MaxTable = 100

// Tabulate adds the cost of every sub-range to e.
func (e *Explanation) Tabulate(ctx context.Context) {
	extra := e.Left.Hi - e.Range.Hi // In the threshold game a range has one more outcome.
	for lo := e.Range.Lo; lo <= e.Range.Hi; lo++ {
		var row []hilo.Amount
		for hi := lo; hi <= e.Range.Hi; hi++ {
			cost := core.Must(e.Plan.CostOf(ctx, hilo.Range{Lo: lo, Hi: hi + extra}))
			row = append(row, e.Shown(cost))
		}
		e.SubRanges = append(e.SubRanges, row)
	}
}

// subRangesText writes a row for each lo and a column for each hi. Both are outcomes, as in every other
// range of the explanation, so the columns end at "none" in the threshold game.
func (e *Explanation) subRangesText() string {
	rows := []string{"lo\\hi\t"}
	for i, costs := range e.SubRanges {
		row := e.Name(e.Left.Lo+uint64(i)) + "\t" + strings.Repeat(".\t", i)
		for _, cost := range costs {
			row += e.Number(cost) + "\t"
		}
		rows[0] += e.Name(e.Left.Hi+1-uint64(len(costs))) + "\t"
		rows = append(rows, row)
	}
	return fmt.Sprintf("The least %s of each sub-range lo..hi:\n%s", e.Measure(), columns(rows))
}
