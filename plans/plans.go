// Package plans saves, checks and draws the plans of package [hilo], as the commands
// hilo tree and hilo check do. Like hilo, it needs only the standard library.
package plans

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Format is a way to write a plan.
type Format string

// The formats.
const (
	Text    Format = "text"    // an indented tree
	Steps   Format = "steps"   // instructions in sentences
	DOT     Format = "dot"     // for Graphviz
	Mermaid Format = "mermaid" // for Mermaid
	SVG     Format = "svg"     // a picture
	JSON    Format = "json"    // with the problem, for programs and for [Check]
)

// Options say how much of a plan is written, and how its values are named.
type Options struct {
	// Depth is how many questions are shown on each path. With 0, JSON is whole and the
	// other formats are cut where they would be too large to read.
	Depth int

	// Labels name the values of a range 1..n. Without them a value is its number.
	Labels []string
}

// Write writes a plan to w. It writes nothing if the plan is too large for the format,
// or if the format is JSON and a price is a [hilo.Func], which cannot be saved.
func Write(ctx context.Context, w io.Writer, plan *hilo.Plan, format Format, o Options) error {
	p := &spec.Problem{Problem: plan.Problem(), Labels: o.Labels}
	_, err := plan.CostOf(ctx, hilo.Range{Lo: p.Range.Lo, Hi: p.Range.Lo}) // This call checks the plan and the context.
	switch {
	case err != nil:
		return err
	case w == nil:
		return errors.New("the writer is nil")
	case !slices.Contains(plantree.Formats, string(format)):
		return fmt.Errorf("%.40q is not a format of plans", format)
	case o.Labels != nil && p.Range != hilo.Range{Lo: 1, Hi: uint64(len(o.Labels))}:
		return fmt.Errorf("the labels cover 1..%d, but the range is %v", len(o.Labels), p.Range)
	case o.Depth < 0:
		return fmt.Errorf("the depth is %d; it must be 0 or more", o.Depth)
	case o.Depth == 0:
		o.Depth = -1
	}
	return core.Catch(func() { plantree.Root(p, plan).Write(ctx, w, string(format), plantree.Options{Depth: o.Depth}) })
}

// A Checked is a saved plan that finds every hidden value.
type Checked struct {
	Problem hilo.Problem // The file describes this problem. Solve it to learn the least cost.
	Labels  []string
	Stats   hilo.Stats // These describe the saved plan.
}

// A Fault is an error for what is wrong with a saved plan that could be read. It has two strings: Place
// is a path such as plan.lower.higher, and What says what is wrong there.
type Fault = plantree.Fault

// Check reads a plan in the format [JSON], and replays it against every hidden value
// by rules of its own. The error is a [*Fault] if the plan misses a value, asks outside
// its range or claims a wrong cost.
func Check(ctx context.Context, r io.Reader) (checked Checked, err error) {
	if ctx == nil || r == nil {
		return checked, errors.New("the context or the reader is nil")
	}
	err = core.Catch(func() {
		data := core.Must(io.ReadAll(io.LimitReader(r, plantree.MaxBytes+1)))
		if len(data) > plantree.MaxBytes {
			core.Fail(fmt.Errorf("a plan of more than %d MiB is %w", plantree.MaxBytes>>20, hilo.ErrTooLarge))
		}
		file := plantree.Read(strings.TrimPrefix(string(data), "\uFEFF"), spec.Spec{})
		p, err := file.Spec.Build()
		if field, ok := errors.AsType[*spec.FieldError](err); ok {
			core.Fail(fmt.Errorf("the plan's %s: %w", field.Field, field.Err))
		}
		checked = Checked{p.Problem, p.Labels, file.Check(ctx, p).Stats}
	})
	return checked, err
}
