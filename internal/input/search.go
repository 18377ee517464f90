package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A Search is the values and the prices of a real search, as they were typed. Its values are
// the Commits, or else the range, the Candidates or the rows of Costs.
type Search struct {
	spec.Spec // Its game and its table are left empty.

	Step, Sort, Budget string
	Skip               []string
	Candidates, Costs  *search.File

	// Commits are the hashes of a history. Locate returns the value of each revision that Costs
	// names, or 0 for one that is not searched.
	Commits []string
	Locate  func(revisions []string) ([]uint64, error)

	Subset bool // Sets of the candidates are probed, so their order means nothing.
	Builds bool // A probe builds first.
	Timed  bool // The prices are learnt from the clock.

	IsUnderWay bool // The values come from a journal, so their order stands.

	// Note gets what the user should know.
	Note func(format string, args ...any)
}

// A Problem is what a real search searches.
type Problem struct {
	search.Resolved
	Values *spec.Problem // Values names each value, and finds the one that a text names.
	// XCounts says what the x of a formula counts, unless that is plain.
	XCounts string
}

// Read returns the problem that s describes. It is of the threshold game, and by default
// minimises the mean.
func (s Search) Read(ctx context.Context) (*Problem, error) {
	p := &Problem{Resolved: search.Resolved{Step: 1, Timed: s.Timed}}
	s.Game = hilo.Threshold.String()
	s.Objective = cmp.Or(s.Objective, hilo.Average.String())
	return p, core.Catch(func() {
		var err error
		if s.Costs != nil {
			s.File, err = parsePrices(s.Costs.Text, s.Builds)
			check(s.Costs.Name, err)
		}
		s.readValues(ctx, p)
		p.Values = core.Must(s.Build())
		s.readPrices(ctx, p)

		p.Names, p.LabelOf = p.Values.Labels, p.Values.OwnLabel
		if s.Scale != nil {
			p.Names = []string{s.Scale.String()}
		} else {
			p.Step, err = spec.ParseWhole(cmp.Or(s.Step, "1"), 1)
			check("--step", err)
		}
		for _, text := range s.Skip {
			skip, err := p.Values.FindRange(text)
			check("--skip", err)
			p.Avoid = append(p.Avoid, line.Span{Lo: skip.Lo, End: min(skip.Hi, hilo.MaxValue) + 1})
		}
		if s.Commits == nil {
			s.checkLabels(p.Values.Labels)
		}
	})
}

// readValues leaves in the spec of s a range of whole numbers, a scale, or a table with a row
// for each value.
func (s *Search) readValues(ctx context.Context, p *Problem) {
	switch {
	case s.Commits != nil:
		s.list(ctx, s.Commits)
	case s.Range != "" && s.Candidates != nil:
		failf("--candidates takes the place of a range; give one of them")
	case s.Candidates != nil:
		candidates := new(spec.Table)
		check(s.Candidates.Name, core.Catch(func() { candidates.Labels = parseLabels(s.Candidates.Text, strings.TrimFunc) }))
		if s.Subset {
			p.Lines = parseLabels(s.Candidates.Text, strings.TrimRightFunc)
		}
		s.sort(candidates)
		s.Locate = func(names []string) ([]uint64, error) { return locate(candidates.Labels, names), nil }
		s.list(ctx, candidates.Labels)
	case s.Range != "":
		s.readRange(p)
		fallthrough
	case s.File != nil:
		s.sort(s.File)
	default:
		failf("the range is missing; give N or LO..HI, or a list with --candidates FILE or --costs FILE")
	}
}

// readRange reads a scale or a range of whole numbers, either of which may have no upper end.
func (s *Search) readRange(p *Problem) {
	s.Scale = core.Must(spec.ParseScale(s.Range, s.Step))
	if s.Scale == nil {
		values, open, err := spec.ParseOpenRange(s.Range)
		core.Check(err)
		s.Range, p.Unbounded = values.String(), open
		return
	}
	if s.File != nil {
		failf("--costs gives the values by its rows; leave the range out")
	}
	s.Range = fmt.Sprint(s.Scale.Count)
	p.Unbounded = s.Scale.Open
	if s.UsesX() {
		p.XCounts = s.Scale.XCounts()
	}
}

// locate returns the value that each name gives among the labels, or 0. A name may be a short hash.
func locate(labels, names []string) (values []uint64) {
	valueOf := make(map[string]uint64, len(labels))
	for i, label := range labels {
		valueOf[label] = uint64(i + 1)
	}
	for _, name := range names {
		x := valueOf[name]
		if x == 0 && strings.Trim(name, "0123456789abcdef") == "" {
			x = spec.StartOf(labels, name)
		}
		values = append(values, x)
	}
	return values
}

// sort puts the rows of t, which may be nil, in the order that s asks for.
func (s *Search) sort(t *spec.Table) {
	order, err := spec.Choice(s.Sort, "none", "version")
	check("--sort", err)
	if order == "none" {
		return
	}
	if t == nil || t.Labels == nil {
		failf("--sort needs labels, from --candidates or --costs")
	}
	_, rows, err := sortVersions(t.Labels)
	check("--sort", err)
	t.Labels = permuted(t.Labels, rows)
	for _, column := range t.Columns() {
		*column = permuted(*column, rows)
	}
}

// permuted returns a column, which may be nil, in the order of the rows.
func permuted[T any](column []T, rows []int) (result []T) {
	for _, row := range rows[:len(column)] {
		result = append(result, column[row])
	}
	return result
}

// readPrices gives p its problem for the solvers, the price of its builds and its budget.
func (s *Search) readPrices(ctx context.Context, p *Problem) {
	v := p.Values
	core.Check(v.DropUnusedPrior())
	for _, note := range v.Notes() {
		s.Note("%s", note)
	}

	one, _ := hilo.Formula("1")
	p.Problem = core.Problem{Lo: v.Range.Lo, End: v.Range.Hi + 1, Threshold: true, Average: v.Objective == hilo.Average, MaxFails: v.MaxFails}
	p.Problem.SetSeries(core.Series(cmp.Or(v.Price, one)), core.Series(v.PassPrice), core.Series(v.FailPrice), core.Series(v.Prior))
	p.BuildPrice = core.Series(v.BuildPrice).As("build price")
	p.Priced = v.Priced() || p.BuildPrice != nil
	if s.Builds && !s.Subset && v.Priced() && p.BuildPrice == nil {
		s.Note("builds count as free; --build-cost prices them, and without any price hilo learns them all")
	}

	if s.Budget != "" {
		budget, err := v.Budget(s.Budget)
		check("--budget", err)
		if seconds, isDuration := exact.ParseDuration(strings.TrimSpace(s.Budget)); isDuration && !p.Priced && !s.Timed {
			p.TimeBudget = new(spec.Duration(hilo.Amount(seconds)))
		} else {
			p.Budget = new(exact.Num(budget))
		}
	}
	core.Check(p.Problem.CheckRounding(ctx, p.BuildPrice))
}

// checkLabels refuses labels that cannot be searched, and warns of those that look wrong.
func (s *Search) checkLabels(labels []string) {
	// A set knows its members by their rows, but a price file knows them by name.
	if fault := duplicate(labels); fault != "" && (!s.Subset || s.Costs != nil) {
		failf("%s; each must name one thing to test", fault)
	}
	if s.Subset {
		if i := slices.IndexFunc(labels, func(member string) bool { return strings.Contains(member, "\n") }); i >= 0 {
			failf("%s: the member %s is not one line of text", s.Candidates.Name, words.Quote(labels[i]))
		}
		return
	}
	if s.Sort == "" {
		if !s.IsUnderWay {
			checkOrder(labels)
		}
		if warning := labelWarning(labels); warning != "" {
			s.Note("warning: %s", warning)
		}
	}
	if s.UsesX() && decimals(labels) != nil {
		s.Note("warning: x in a formula is the row, from 1, and not the number in the label; --costs gives each label its price")
	}
}
