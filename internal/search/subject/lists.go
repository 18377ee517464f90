package subject

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/words"
)

// readCandidates returns the problem of a list of labels.
func readCandidates(ctx context.Context, d *draft, v *setup.Values, o Options) (*spec.Problem, error) {
	labels, err := input.ParseLabels(v.Candidates.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", v.Candidates.Name, err)
	}
	if v.Sort != "" {
		rows, err := sortedRows(labels, v.Sort)
		if err != nil {
			return nil, err
		}
		labels = permuted(labels, rows)
	}
	if fault := git.Disorder(ctx, labels); fault != "" {
		o.Note("the candidates %s; hilo git GOOD..BAD searches a history rightly", fault)
	}
	return d.listing(labels, o)
}

// listing returns the problem whose values are some labels.
func (d *draft) listing(labels []string, o Options) (*spec.Problem, error) {
	var find func(name string) uint64
	if d.File != nil {
		find = finder(labels)
	}
	if err := d.label(labels, find); err != nil {
		return nil, err
	}
	return d.build(o.Note)
}

// finder returns a function that gives the value of a label or of a short hash, or 0.
func finder(labels []string) func(name string) uint64 {
	values := make(map[string]uint64, len(labels))
	for i, label := range labels {
		values[label] = uint64(i + 1)
	}
	return func(name string) uint64 {
		x, found := values[name]
		if !found && strings.Trim(name, "0123456789abcdef") == "" {
			return spec.StartOf(labels, name)
		}
		return x
	}
}

// readRows returns the problem of a draft's range, or of the rows of its price file.
func readRows(d *draft, v *setup.Values, o Options) (*spec.Problem, error) {
	if v.Sort == "" {
		return d.build(o.Note)
	}
	var labels []string
	if d.File != nil {
		labels = d.File.Labels
	}
	rows, err := sortedRows(labels, v.Sort)
	if err != nil {
		return nil, err
	}
	d.File.Labels = permuted(labels, rows)
	for _, series := range d.Series() {
		*series.Column = permuted(*series.Column, rows)
	}
	return d.build(o.Note)
}

// sortedRows returns the indexes of labels in the order with the given name.
func sortedRows(labels []string, name string) ([]int, error) {
	if !strings.EqualFold(name, "version") {
		return nil, fmt.Errorf("--sort: %s is not an order; there is only version", words.Quote(name))
	}
	if labels == nil {
		return nil, errors.New("--sort needs labels, from --candidates or --costs")
	}
	rows, err := input.SortVersions(labels)
	if err != nil {
		return nil, fmt.Errorf("--sort: %w", err)
	}
	return rows, nil
}

// permuted returns a column, which may be nil, in the order of the rows.
func permuted[T any](column []T, rows []int) (result []T) {
	for _, row := range rows[:len(column)] {
		result = append(result, column[row])
	}
	return result
}

func checkDistinct(labels []string) error {
	if first, second := input.Duplicate(labels); first > 0 {
		return fmt.Errorf("rows %d and %d have the same label, %s; each must name one thing to test", first, second, words.Quote(labels[first-1]))
	}
	return nil
}

// checkLabels refuses labels that cannot be searched, and warns of those that look wrong.
func checkLabels(labels []string, s *setup.Setup, o Options) error {
	if err := checkDistinct(labels); err != nil {
		return err
	}
	if s.Values.Sort == "" {
		for _, warning := range input.LabelWarnings(labels) {
			o.Note("warning: %s", warning)
		}
	}
	formulas := []string{s.Prices.Cost, s.Prices.PassCost, s.Prices.FailCost, s.Prices.Prior}
	if slices.ContainsFunc(formulas, spec.UsesX) && input.Numeric(labels) {
		o.Note("warning: x in a formula is the row, from 1, and not the number in the label; --costs gives each label its price")
	}
	return nil
}
