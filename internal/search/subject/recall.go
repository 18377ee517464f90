package subject

import (
	"context"
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/setup"
)

var errNoSetup = errors.New("it does not hold the flags of its search; repeat them once, with --start in place of the command")

// Recall returns the setup that the journal at path keeps, with that journal.
func Recall(ctx context.Context, path string) (setup.Setup, error) {
	contents, err := journal.ReadAny(path)
	if err != nil {
		return setup.Setup{}, err
	}
	if contents.Setup == nil && contents.Entries == nil {
		return setup.Setup{}, journal.Named(path, errors.New("it has no probes yet, and so does not hold the flags of its search; repeat the command that began it"))
	}
	if contents.Setup == nil || contents.Setup.Partial {
		return setup.Setup{}, journal.Named(path, errNoSetup)
	}
	s, err := load(ctx, contents.Setup)
	s.Journal = path
	if s.Values != nil {
		keepWholeNumbers(s.Values, contents.Labels())
	}
	return s, journal.Named(path, err)
}

// keepWholeNumbers lets the journals of earlier releases go on, which took a range such as
// 1.0..2.0 for the whole numbers 1..2. Such a journal lacks the labels that the range has now.
func keepWholeNumbers(v *setup.Values, labels string) {
	whole, open, err := spec.ParseOpenRange(v.Range)
	scale, _ := spec.ParseScale(v.Range, v.Step)
	if err != nil || scale == nil || labels == journal.HashOf([]string{scale.String()}) {
		return
	}
	v.Range = whole.String()
	if open {
		v.Range = fmt.Sprintf("%d..", whole.Lo)
	}
}

// KeepCap gives a setup the cap on fails that its journal has, unless it has its own. To
// forget that flag once could crash a machine.
func KeepCap(ctx context.Context, s *setup.Setup, note func(string, ...any)) {
	if s.Journal == "" || s.Prices.MaxFails != "" {
		return
	}
	contents, err := journal.ReadAny(s.Journal)
	if err != nil || contents.Setup == nil {
		return // The journal is new, or is refused later.
	}
	earlier, _ := load(ctx, contents.Setup)
	s.Prices.MaxFails = earlier.Prices.MaxFails
	if s.Prices.MaxFails != "" {
		note("the journal's --max-fails %s still holds; give a larger one to lift it", s.Prices.MaxFails)
	}
}

func load(ctx context.Context, stored *journal.Setup) (setup.Setup, error) {
	if stored.Search == nil {
		return fromArguments(ctx, stored)
	}
	return setup.Load(stored)
}
