package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/formula"
)

// A Series is a formula, a list or a function, or else is not set. Package hilo declares its
// Series over this type, so an internal package can convert one and see into it.
type Series struct{ numbers *Numbers }

// Numbers are what a series holds.
type Numbers struct {
	Price, Value func(x uint64) (exact.Num, error) // Price is Value, rounded.
	Text         string                            // Text is empty unless the series is a formula.
	Slope        exact.Num                         // Slope is set if the series is linear.
	Length       uint64                            // Length is set if the series is a list.
	Linear       bool
	Listed       bool
	Quick        bool // The series is a list, or a formula without roots, logarithms and long powers.

	// Fault returns the error for a bad number at x, which is a hilo.SeriesError.
	Fault func(role string, x uint64, cause error) error
}

// Series returns the series that holds n.
func (n *Numbers) Series() Series { return Series{n} }

// Numbers returns what s holds, or nil if s is not set.
func (s Series) Numbers() *Numbers { return s.numbers }

// As returns s in a role such as "price" or "weight", or nil if s is not set. Prices are
// rounded, and weights are not.
func (s Series) As(role string) Source {
	switch {
	case s.numbers == nil:
		return nil
	case role == "weight":
		return &source{role, s.numbers.Value, s.numbers}
	}
	return &source{role, s.numbers.Price, s.numbers}
}

// SetSeries gives p its prices and its prior. The price must be set, and serves each answer
// that has no price of its own.
func (p *Problem) SetSeries(price, pass, fail, prior Series) {
	p.Price = price.As("price")
	p.Pass = pass.As("pass price")
	p.Prior = prior.As("weight")
	if fail.numbers != nil {
		p.Pass = cmp.Or(p.Pass, p.Price)
		p.Price = fail.As("fail price")
	}
}

// A source is a series in one role of a problem, as the solvers take it.
type source struct {
	role    string
	at      func(x uint64) (exact.Num, error)
	numbers *Numbers
}

// At looks at ctx for every number, since one call of a user's function may be slow.
func (s *source) At(ctx context.Context, x uint64) exact.Num {
	Check(ctx.Err())
	n, err := s.at(x)
	if err == nil && n.Sign() < 0 {
		err = fmt.Errorf("is negative (%.40s); it must be 0 or more", n)
	}
	if err != nil && err != formula.ErrTiny { // A tiny weight counts as 0.
		Fail(s.numbers.Fault(s.role, x, err))
	}
	return n
}

// Speed shares only a formula. A user's function is never called from two goroutines for one call.
func (s *source) Speed() Speed {
	return Speed{Quick: s.numbers.Quick, Shared: s.numbers.Text != "" && !s.numbers.Linear}
}

func (s *source) Slope() (exact.Num, bool) { return s.numbers.Slope, s.numbers.Linear }

// CheckRounding reports prices that are so small all over the range of p, judged by its ends
// and its middle, that rounding leaves them under four digits. It checks the prices of p, and
// any others that are given.
func (p *Problem) CheckRounding(ctx context.Context, others ...Source) (err error) {
	for _, prices := range append(others, p.Pass, p.Price) {
		if s, ok := prices.(*source); ok && err == nil && !s.numbers.Linear && !s.numbers.Listed {
			err = s.checkRounding(ctx, p.Lo, Midpoint(p.Lo, p.End), p.End-1)
		}
	}
	return err
}

func (s *source) checkRounding(ctx context.Context, samples ...uint64) error {
	var dearest, lost exact.Num
	var at uint64
	for _, x := range samples {
		var price exact.Num
		if Catch(func() { price = s.At(ctx, x) }) != nil || ctx.Err() != nil {
			return ctx.Err() // The solver reports a bad price, if it needs that one.
		}
		value, err := s.numbers.Value(x)
		if err == formula.ErrTiny {
			value = exact.Int(2).Pow(-formula.TinyBits)
		} else if err != nil {
			value = price
		}
		dearest = exact.Max(dearest, value)
		if gap := exact.Max(value.Sub(price), price.Sub(value)); gap.Cmp(lost) > 0 {
			lost, at = gap, x
		}
	}
	if lost.Mul(exact.Pow10(4)).Cmp(dearest) > 0 {
		return s.numbers.Fault(s.role, at, errors.New("is too small for the decimal places that are kept; multiply all prices by a power of ten"))
	}
	return nil
}
