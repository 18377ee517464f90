// Package spec reads numbers, ranges and formulas as people type them, and turns them into a
// [hilo.Problem] that can name its values. The command's flags, the page's controls and a saved
// plan's fields all pass through it. Package plans imports it, so it uses no other module.
package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/formula"
)

// A Spec is a problem as it was typed. An empty field takes its default. The page sends it as JSON,
// under the names of the flags.
type Spec struct {
	Range, Game, Objective, Cost, Prior string

	PassCost  string `json:"pass-cost"`
	FailCost  string `json:"fail-cost"`
	MaxFails  string `json:"max-fails"`
	BuildCost string `json:"-"` // Only a search that builds has this price.

	// A Scale, if set, has the values that Range numbers, and those are the x of a formula.
	Scale *Scale `json:"-"`

	// The rows of File give the range. If Part is set, Range may name some of them instead.
	File *Table `json:"-"`
	Part bool   `json:"-"`
}

// A Series is the two places in a Spec from which one [hilo.Series] can come.
type Series struct {
	Flag, Key, Role string // These are its names as a flag, in a plan file, and in a [hilo.SeriesError].
	Formula         *string
	Column          *[]hilo.Amount
}

// Series returns the price, the pass price, the fail price and the prior of s.
func (s *Spec) Series() []Series { return s.AllSeries()[:4] }

// AllSeries returns the [Spec.Series], and then the price of a build.
func (s *Spec) AllSeries() []Series {
	f := cmp.Or(s.File, new(Table))
	return []Series{
		{"cost", "price", "price", &s.Cost, &f.Cost},
		{"pass-cost", "pass_price", "pass price", &s.PassCost, &f.Pass},
		{"fail-cost", "fail_price", "fail price", &s.FailCost, &f.Fail},
		{"prior", "prior", "weight", &s.Prior, &f.Weight},
		{"build-cost", "", "build price", &s.BuildCost, &f.Build},
	}
}

// UsesX reports whether any formula of s has an x in it.
func (s *Spec) UsesX() bool {
	return slices.ContainsFunc(s.AllSeries(), func(series Series) bool { return variableX().MatchString(*series.Formula) })
}

// A FieldError is a fault in one field, which has the name of its flag.
type FieldError struct {
	Field string
	Err   error
}

// InField returns err, which may be nil, as a fault in a field.
func InField(field string, err error) error {
	if err == nil {
		return nil
	}
	return &FieldError{field, err}
}

// ErrNeedsThreshold is wrapped by the error for a field that the guess game has no use for.
var ErrNeedsThreshold = errors.New("the threshold game")

func (e *FieldError) Error() string {
	if e.Field == "range" {
		return e.Err.Error()
	}
	if errors.Is(e.Err, ErrNeedsThreshold) {
		return fmt.Sprintf("--%s: %v; add --game threshold", e.Field, e.Err)
	}
	return fmt.Sprintf("--%s: %v", e.Field, e.Err)
}

func (e *FieldError) Unwrap() error { return e.Err }

// A Problem is a problem with the names of its values and the text it came from.
type Problem struct {
	hilo.Problem
	BuildPrice hilo.Series
	Spec       Spec
	Labels     []string // They name the values 1..n, unless they are nil.
	Scale      *Scale   // It names the values in place of labels, unless it is nil.
	Unit       string   // It follows each amount in a sentence; see [Problem.ShowUnit].
	Timed      bool     // The prices were typed as durations, and count in seconds.
	Brief      bool     // Whether [Problem.Number] may write an exponent.
}

// Build reads s. Without a range or a file, the problem's range is left zero.
func (s Spec) Build() (*Problem, error) {
	p := &Problem{Spec: s, Scale: s.Scale}
	var gameErr, objectiveErr, failsErr error
	p.Game, gameErr = Choice(s.Game, Games...)
	p.Objective, objectiveErr = Choice(s.Objective, Objectives...)
	if s.MaxFails != "" {
		p.MaxFails, failsErr = ParseWhole(s.MaxFails, 1)
	}
	err := cmp.Or(InField("game", gameErr), InField("objective", objectiveErr), InField("max-fails", failsErr), InField("range", p.readRange()))
	if err != nil {
		return nil, err
	}
	f := cmp.Or(s.File, new(Table))
	p.Labels = f.Labels
	p.Timed = f.Timed || f.UnitName == "" && slices.ContainsFunc([]string{s.Cost, s.PassCost, s.FailCost, s.BuildCost}, isTimed)

	series := []*hilo.Series{&p.Price, &p.PassPrice, &p.FailPrice, &p.Prior, &p.BuildPrice}
	for i, c := range p.Spec.AllSeries() {
		switch {
		case *c.Formula != "" && *c.Column != nil:
			err = errors.New("the price table gives this already; use one or the other")
		case *c.Formula != "":
			*c.Formula = f.InUnit(*c.Formula)
			*series[i], err = hilo.Formula(*c.Formula)
			if err == nil && s.Scale != nil {
				*series[i], err = hilo.Formula(s.Scale.formula(*c.Formula))
			}
		case *c.Column != nil:
			*series[i] = hilo.List(*c.Column)
		}
		if err != nil {
			return nil, &FieldError{c.Flag, err}
		}
	}
	return p, p.checkUsed()
}

// readRange gives p the range that was typed, or else that of its table.
func (p *Problem) readRange() (err error) {
	s := p.Spec
	if s.File != nil {
		p.Range = hilo.Range{Lo: 1, Hi: uint64(s.File.Rows())}
	}
	if rows := p.Range; s.Range != "" {
		p.Range, err = ParseRange(s.Range)
		if err == nil && s.File != nil && p.Range != rows && !s.Part {
			err = fmt.Errorf("the rows of the table give the range, %v; leave %v out", rows, p.Range)
		}
	}
	return err
}

// isTimed reports whether a formula holds a duration.
func isTimed(text string) bool {
	f, err := formula.Parse(text)
	return err == nil && f.Timed
}

// InUnit returns a formula that holds a duration in the unit of t, if that is one of time.
func (t *Table) InUnit(text string) string {
	if unit, ok := exact.TimeUnit(t.UnitName); ok && unit.Cmp(one) != 0 && isTimed(text) {
		return fmt.Sprintf("(%s)/%v", text, unit)
	}
	return text
}

// Source returns the flag that gives the series, or "" if none does.
func (s Series) Source() string {
	switch {
	case *s.Column != nil:
		return "costs"
	case *s.Formula != "":
		return s.Flag
	}
	return ""
}

// checkUsed reports a field that the game would not use.
func (p *Problem) checkUsed() error {
	series := p.Spec.Series()
	price, pass, fail := series[0].Source(), series[1].Source(), series[2].Source()
	switch {
	case p.Game == hilo.Guess && p.MaxFails > 0:
		return InField("max-fails", fmt.Errorf("this belongs to %w", ErrNeedsThreshold))
	case p.Game == hilo.Guess && pass+fail != "":
		return InField(cmp.Or(pass, fail), fmt.Errorf("a price for a pass or a fail belongs to %w", ErrNeedsThreshold))
	case price != "" && pass != "" && fail != "":
		return InField(price, errors.New("its price would be ignored, since a pass and a fail both have their own"))
	}
	return nil
}

// DropUnusedPrior takes the weights out of a problem of the worst case, which does not
// depend on them. It fails if they were all that a flag was given for.
func (p *Problem) DropUnusedPrior() error {
	if p.Objective != hilo.Worst {
		return nil
	}
	if source := p.Spec.Series()[3].Source(); source == "prior" || source != "" && !p.Priced() {
		return InField(source, errors.New("it gives weights and no cost; the worst case does not depend on those, so it needs --objective average"))
	}
	p.Prior = hilo.Series{}
	return nil
}

// Priced reports whether any price is given.
func (p *Problem) Priced() bool { return cmp.Or(p.Price, p.PassPrice, p.FailPrice) != hilo.Series{} }

// Budget reads an amount of the prices' kind. A duration counts in the unit of
// time that the file's heading names, or else in seconds.
func (p *Problem) Budget(text string) (hilo.Amount, error) {
	budget, err := ParseAmount(text)
	unit, inTime := exact.TimeUnit(cmp.Or(p.Spec.File, new(Table)).UnitName)
	if _, timed := exact.ParseDuration(Trim(text)); timed && inTime {
		return budget.Quo(hilo.Amount(unit))
	}
	return budget, err
}

// Notes returns what the user should know of how the file was read.
func (p *Problem) Notes() []string {
	f := p.Spec.File
	if f == nil {
		return nil
	}
	for _, column := range [][]hilo.Amount{f.Cost, f.Pass, f.Fail} {
		for i, v := range column {
			if n := exact.Num(v); n.IsInt() || n.Round(exact.Places).Cmp(n) == 0 {
				continue
			}
			if lower, higher, err := p.Prices(uint64(i + 1)); err == nil && lower.Cmp(v) != 0 && higher.Cmp(v) != 0 {
				return append(slices.Clone(f.Notes), fmt.Sprintf("prices such as the one in row %d have more decimal places than are kept, and are rounded", i+1))
			}
		}
	}
	return f.Notes
}
