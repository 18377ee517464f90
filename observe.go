package hilo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// ErrSettled is wrapped by the error of [Search.Record] for a verdict that agrees with
// what was known. It is kept and paid for, but narrows nothing.
var ErrSettled = search.ErrSettled

// A Contradiction is a verdict that cannot be true if an earlier one is.
type Contradiction struct {
	Value          uint64
	Verdict        Verdict
	Earlier        Side // The earlier verdict was seen, or declared by KnownEnd.
	EarlierVerdict Verdict
}

func (c *Contradiction) Error() string {
	return (&evidence.Contradiction{Value: c.Value, Verdict: c.Verdict, Earlier: c.Earlier, EarlierVerdict: c.EarlierVerdict}).Error()
}

func contradictionOf(c *evidence.Contradiction) *Contradiction {
	if c == nil {
		return nil
	}
	return &Contradiction{c.Value, c.Verdict, c.Earlier, c.EarlierVerdict}
}

// Record adds the verdict of one probe. x need not be what [Search.Next] gave, and
// verdicts may come in any order. One that tells nothing new gives [ErrSettled]. One
// that contradicts another gives a [*Contradiction], and is not kept.
func (s *Search) Record(x uint64, v Verdict) error {
	return s.Observe(Observation{Value: x, Verdict: v})
}

// An Observation is all that a caller knows of one probe.
type Observation struct {
	Value   uint64
	Verdict Verdict

	// Took is how long the probe ran, or 0 if that is not known. A Timed search learns its
	// prices from it, and it counts against a TimeBudget.
	Took time.Duration

	// BuildTook is how long the build before it ran, if there was one. Without it, a search that
	// builds counts a build unless the value is among the last that were run, one for each job.
	BuildTook time.Duration

	// BuildFailed says that there was no run, so the value is skipped. Verdict is then ignored.
	BuildFailed bool

	// Stopped says that the probe was ended early. It is paid for, and its Verdict is ignored.
	Stopped bool
}

// Observe is [Search.Record] with more that is known of the probe.
func (s *Search) Observe(o Observation) (err error) {
	defer core.Recover(&err)
	ctx := context.Background()
	core.Check(s.checkVerdicts(ctx))
	err = s.inner.Record(ctx, core.Must(o.inner()))
	if c, ok := errors.AsType[*evidence.Contradiction](err); ok {
		return contradictionOf(c)
	}
	if err == ErrSettled {
		return fmt.Errorf("the %v at %d is late: %w", o.Verdict, o.Value, err)
	}
	return err
}

// inner checks o, and returns it as package search takes it.
func (o Observation) inner() (inner evidence.Observation, err error) {
	inner = evidence.Observation{Value: o.Value, Took: o.Took, Arrival: o.BuildTook, Stopped: o.Stopped, Time: time.Now()}
	switch least := min(o.Took, o.BuildTook); {
	case least < 0:
		err = fmt.Errorf("the probe of %d cannot have taken %v", o.Value, least)
	case o.Stopped:
	case o.BuildFailed:
		inner.Verdict = Skip
		inner.Unreached = buildFailed
	case o.Verdict < Pass || o.Verdict > Skip:
		err = fmt.Errorf("the verdict for %d must be Pass, Fail or Skip, not %v", o.Value, o.Verdict)
	default:
		inner.Verdict = o.Verdict
	}
	return inner, err
}
