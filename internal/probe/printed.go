package probe

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// This file reads the number that a probe has printed.

var (
	unitAfter = spec.Pattern(`^\p{Zs}?[\pL%]+(?:/\pL+)?`)
	heading   = spec.Pattern(` [(\[](?:\w+ in )?([\pL/]+)[)\]]`)
	numerals  = spec.Pattern(`(^|\s)\d\S*|\s`)

	// These match the rest of a number beside a part of it. Their group is the mark in between.
	restBefore = spec.Pattern(`\d([,.:'’_hm]?)$`)
	restAfter  = spec.Pattern(`^([,.:'’_]?|[eE][-+]?|[hm])\d`)
)

// find returns the number in a probe's stdout, or else in all of its output. Several matches are samples
// of it, and give their median.
func (g *Gauge) find(stdout, all string) (float64, error) {
	text := strings.TrimPrefix(stdout, "\uFEFF")
	if g.match == nil {
		if strings.TrimSpace(text) == "" {
			text = all
		}
		number, err := g.convert(text)
		if err == errNoNumber {
			err = fmt.Errorf("its output, %s, %w; --match REGEX picks one out", words.Quote(strings.TrimSpace(text)), err)
		}
		return number, err
	}
	if !g.match.MatchString(text) {
		text = all
	}
	matches := g.match.FindAllStringSubmatchIndex(text, -1)
	if matches == nil {
		return 0, errors.New("--match fits nothing that it wrote")
	}
	var samples []float64
	for _, match := range matches {
		if a, b := lineUpTo(text, matches[0]), lineUpTo(text, match); numerals().ReplaceAllString(a, "") != numerals().ReplaceAllString(b, "") {
			return 0, fmt.Errorf("--match fits numbers of different things, as after %s and %s", words.Quote(a), words.Quote(b))
		}
		sample, err := g.sample(text, match)
		if err != nil {
			return 0, err
		}
		samples = append(samples, sample)
	}
	slices.Sort(samples)
	return (samples[(len(samples)-1)/2] + samples[len(samples)/2]) / 2, nil
}

// lineUpTo returns what stands before the group of a match in its line, up to a limit.
func lineUpTo(text string, match []int) string {
	const longest = 200
	before := text[max(match[2]-longest, 0):max(match[2], 0)]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// sample returns the number of one match. A unit counts even if the group has left it behind.
func (g *Gauge) sample(text string, match []int) (float64, error) {
	start, end := max(match[2], 0), max(match[3], 0)
	group, after := text[start:end], text[end:]
	if g.cuts(restBefore(), lineUpTo(text, match), match[0] < start) || g.cuts(restAfter(), after, end < match[1]) {
		return 0, fmt.Errorf(`the group of --match cuts %s out of a longer number; have it take the whole, as (\S+) does`, words.Quote(group))
	}
	number, err := g.convert(group + cmp.Or(unitAfter().FindString(after), unitAbove(text[:end])))
	if err == errNoNumber {
		number, err = g.convert(group)
	}
	if err == errNoNumber {
		err = fmt.Errorf("--match finds %s in its output, which %w", words.Quote(group), err)
	}
	return number, err
}

// unitAbove returns the unit that the heading of a table gives the last number of a text, as "(time in us)" and
// "[ms]" do. Of several in one line, it is the last that starts to the left of the number's end.
func unitAbove(text string) (unit string) {
	const furthest = 4096
	lines := strings.Split(text[max(len(text)-furthest, 0):], "\n")
	column := len(lines[len(lines)-1])
	for _, line := range slices.Backward(lines) {
		for _, m := range heading().FindAllStringSubmatchIndex(line, -1) {
			word := line[m[2]:m[3]]
			if (spec.IsUnit(word) || strings.HasSuffix(word, "/s")) && (unit == "" || m[0] < column) {
				unit = word
			}
		}
		if unit != "" {
			break
		}
	}
	return unit
}

// cuts reports whether a number goes on in the text beside a group. It does not if the expression reaches there and
// names the mark, as one does that picks a field between commas.
func (g *Gauge) cuts(rest *regexp.Regexp, beside string, reaches bool) bool {
	m := rest.FindStringSubmatch(beside)
	return m != nil && (m[1] == "" || !reaches || !strings.Contains(strings.TrimPrefix(g.match.String(), "(?m)"), regexp.QuoteMeta(m[1])))
}

var errNoNumber = errors.New("is not one number within ±1e100, with a point as its decimal mark")

// convert reads a number, and returns it in the unit that the first number of the search had.
func (g *Gauge) convert(text string) (float64, error) {
	amount, unit, ok := input.Measurement(text)
	if !ok || !evidence.IsMeasurable(amount.Float64()) {
		return 0, errNoNumber
	}
	ratio, err := unit.In(g.Keep(unit))
	if err != nil {
		return 0, fmt.Errorf("the unit of its number has changed: %w", err)
	}
	return amount.Mul(ratio).Float64(), nil
}

// Keep returns the unit in which all printed numbers are given. The first call sets that.
func (g *Gauge) Keep(unit input.Unit) input.Unit {
	g.once.Do(func() { g.unit = unit })
	return g.unit
}
