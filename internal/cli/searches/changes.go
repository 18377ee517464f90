package searches

import (
	"fmt"
	"math"
	"strconv"

	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
)

// This file writes measured numbers and their changes, as words and as JSON.

// change says what a number was and has become.
func (r *reporter) change(c *search.Change) string {
	if c.TimedOut && c.After > c.Before {
		return fmt.Sprintf("from %s to a timeout", r.number(c.Before, fewDigits))
	}
	if c.TimedOut {
		return fmt.Sprintf("from a timeout to %s", r.number(c.After, fewDigits))
	}
	digits := fewDigits
	for digits < exactDigits && (c.Exact || r.number(c.Before, digits-1) == r.number(c.After, digits-1)) {
		digits++
	}
	return fmt.Sprintf("from %s to %s, %s", r.number(c.Before, digits), r.number(c.After, digits), r.size(c))
}

// size says how large a change is, with its interval.
func (r *reporter) size(c *search.Change) string {
	if c.Exact {
		return "exactly " + r.difference(c, c.After)
	}
	return fmt.Sprintf("%s (%s to %s)", r.difference(c, c.After), r.difference(c, c.Low), r.difference(c, c.High))
}

// difference writes by how much a number exceeds the one before a change, with its sign.
func (r *reporter) difference(c *search.Change, number float64) string {
	if c.Relative {
		change := 100 * (number/c.Before - 1)
		if math.Abs(change) < 0.1 {
			return fmt.Sprintf("%+.2g%%", change)
		}
		return fmt.Sprintf("%+.1f%%", change)
	}
	sign := "+"
	if number < c.Before {
		sign = "-"
	}
	digits := fewDigits
	if c.Exact {
		digits = exactDigits - 5 // The last digits of a difference are those of binary fractions.
	}
	return sign + r.number(math.Abs(number-c.Before), digits)
}

// A number is written with so many significant digits.
const fewDigits, exactDigits = 4, 15

// number writes a measured number with its unit.
func (r *reporter) number(number float64, digits int) string {
	unit := ""
	switch m := probe.Measure(r.setup.Measure); {
	case m == probe.PeakMemory:
		number, unit = number/(1<<20), " MiB"
	case m != probe.Printed && number < 1:
		number, unit = number*1000, " ms"
	case m != probe.Printed:
		unit = " s"
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	form := byte('f')
	if size := math.Abs(short); size >= 1e15 || 0 < size && size < 1e-6 {
		form = 'g'
	}
	return strconv.FormatFloat(short, form, -1, 64) + unit
}

// reading says what a run has measured.
func (r *reporter) reading(o search.Observation) string {
	digits := fewDigits
	if probe.Measure(r.setup.Measure) == probe.Printed {
		digits = exactDigits
	}
	text := o.Exit.String()
	if o.Exit.Timeout == 0 {
		text = "gave " + r.number(*o.Number, digits)
	}
	if o.Reference {
		text += " as the reference"
	}
	if r.setup.Builds && o.Arrived() {
		text += fmt.Sprintf(" (built in %v)", rounded(o.Arrival))
	}
	return text
}

// A changeResult is a change in JSON. A number that a timeout hides is nil.
type changeResult struct {
	From        *place   `json:"from"`
	To          *place   `json:"to"`
	Before      *float64 `json:"before"`
	After       *float64 `json:"after"`
	Low         *float64 `json:"low"`
	High        *float64 `json:"high"`
	Pairs       int      `json:"pairs"`
	Probability float64  `json:"probability,omitempty"`
	Exact       bool     `json:"exact"`
	TimedOut    bool     `json:"timed_out,omitempty"`
}

func (r *reporter) changeReport(c *search.Change) *changeResult {
	if c == nil {
		return nil
	}
	result := &changeResult{From: r.place(c.From), To: r.place(c.To), Pairs: c.Pairs, Probability: roundedDown(c.Probability), Exact: c.Exact, TimedOut: c.TimedOut}
	if !c.TimedOut || c.After > c.Before {
		result.Before = &c.Before
	}
	if !c.TimedOut || c.After < c.Before {
		result.After = &c.After
	}
	if !c.TimedOut {
		result.Low, result.High = &c.Low, &c.High
	}
	return result
}

// A numbersResult is what a search that measures adds to the report.
type numbersResult struct {
	Measure string        `json:"measure"`
	Gap     *changeResult `json:"gap"`
	Step    *changeResult `json:"step"`

	// Explained is the share of the gap that the steps which were found explain.
	Explained *float64 `json:"explained,omitempty"`
}

func (r *reporter) numbersReport(k search.Knowledge) *numbersResult {
	if k.Numbers == nil {
		return nil
	}
	result := &numbersResult{Measure: r.setup.Measure, Gap: r.changeReport(k.Numbers.Gap), Step: r.changeReport(k.Numbers.Step)}
	if steps := stepsOf(k); steps != nil && !anyTimedOut(k.Numbers.Gap, steps) {
		share, _ := search.Share(k.Numbers.Gap, steps...)
		result.Explained = &share
	}
	return result
}

// stepsOf returns the steps that a search has found.
func stepsOf(k search.Knowledge) (steps []*search.Change) {
	for _, part := range k.Boundaries() {
		steps = append(steps, part.Numbers.Step)
	}
	return steps
}
