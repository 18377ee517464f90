package input

import (
	"fmt"

	"github.com/hilo/hilo/internal/solve/core"
)

// The first fault in the input ends the reading. [ParsePrices] and [Search.Read] catch it, and
// return it as their error.

func failf(format string, args ...any) { core.Fail(fmt.Errorf(format, args...)) }

// check fails if a flag or a file has an error.
func check(source string, err error) {
	if err != nil {
		failf("%s: %w", source, err)
	}
}

// A place is where a cell stands. Columns count cells, from 1.
type place struct{ line, column int }

func (p place) failf(format string, args ...any) {
	failf("line %d, column %d: %s", p.line, p.column, fmt.Sprintf(format, args...))
}
