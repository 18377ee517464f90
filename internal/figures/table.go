package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// timeUnit ends each unit that is a time.
const timeUnit = "ns/op"

// resultLine matches the name of a benchmark's case, without the count of cores that go test adds to
// it, and its pairs of a value and a unit.
var resultLine = regexp.MustCompile(`(?m)^Benchmark\w+/(\S+?)(?:-\d+)?\s+\d+[ \t]+(.*)$`)

// tabulate turns the output of go test into rows of a Markdown table, with a column for each unit.
// A case that does not report a unit has a dash there.
func tabulate(output string, units []string) (rows string, err error) {
	for _, unit := range units {
		if !slices.Contains(strings.Fields(output), unit) {
			return "", errors.New("no case reports " + unit)
		}
	}
	for _, result := range resultLine.FindAllStringSubmatch(output, -1) {
		cells := []string{strings.ReplaceAll(result[1], "_", " ")}
		fields := strings.Fields(result[2])
		for _, unit := range units {
			i := slices.Index(fields, unit)
			if i < 0 {
				cells = append(cells, "–")
				continue
			}
			value, err := strconv.ParseFloat(fields[i-1], 64)
			if err != nil {
				return "", err
			}
			cells = append(cells, cell(value, unit))
		}
		rows += "| " + strings.Join(cells, " | ") + " |\n"
	}
	return rows, nil
}

// cell writes a value as a time, a percentage or a plain number, as its unit says.
func cell(value float64, unit string) string {
	switch {
	case strings.HasSuffix(unit, timeUnit):
		return duration(value)
	case strings.Contains(unit, "%"):
		return threeDigits(value) + "%"
	}
	return threeDigits(value)
}

// duration writes a time in the largest unit that leaves a digit before the point.
func duration(nanoseconds float64) string {
	value := nanoseconds
	for _, unit := range []string{"ns", "µs", "ms"} {
		if value < 999.5 {
			return threeDigits(value) + " " + unit
		}
		value /= 1000
	}
	return threeDigits(value) + " s"
}

// threeDigits rounds a value to three significant digits, but keeps all digits before the point.
func threeDigits(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}
