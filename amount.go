package hilo

import (
	"fmt"
	"math/big"

	"github.com/hilo/hilo/internal/exact"
)

// An Amount is an exact number of any size: a price, a cost, a budget or a
// weight. It is an immutable value, and the zero value is 0. Compare amounts with
// [Amount.Cmp].
type Amount exact.Num

// Whole returns the amount n.
func Whole(n uint64) Amount { return Amount(exact.Uint(n)) }

// ParseAmount reads a decimal such as 16, 0.25 or 5e19, without rounding it.
func ParseAmount(s string) (Amount, error) {
	n, ok := exact.Parse(s)
	if !ok {
		return Amount{}, fmt.Errorf("%.40q is not a decimal number such as 16, 0.25 or 5e19", s)
	}
	return Amount(n), nil
}

// Add returns a + b.
func (a Amount) Add(b Amount) Amount { return Amount(exact.Num(a).Add(exact.Num(b))) }

// Sub returns a - b, which may be negative.
func (a Amount) Sub(b Amount) Amount { return Amount(exact.Num(a).Sub(exact.Num(b))) }

// Cmp returns -1, 0 or 1 as a is less than, equal to or greater than b.
func (a Amount) Cmp(b Amount) int { return exact.Num(a).Cmp(exact.Num(b)) }

// Round returns a rounded to the given number of decimal places, from 0 to 100,
// halves away from zero. An amount below 0.001 keeps that many significant digits
// instead.
func (a Amount) Round(places int) Amount {
	return Amount(exact.Num(a).Shorten(min(max(places, 0), 100)))
}

// Rat returns a as a new big.Rat.
func (a Amount) Rat() *big.Rat { return exact.Num(a).Rat() }

// Float64 returns a to about 16 significant digits.
func (a Amount) Float64() float64 { return exact.Num(a).Float64() }

// String returns a in decimal, with every digit. A fraction whose digits never
// end, such as a third, is first rounded to 9 places by [Amount.Round].
func (a Amount) String() string { return exact.Num(a).String() }

// MarshalJSON writes [Amount.String] as a JSON number.
func (a Amount) MarshalJSON() ([]byte, error) { return exact.Num(a).Append(nil), nil }

// UnmarshalJSON reads a JSON number without rounding it.
func (a *Amount) UnmarshalJSON(data []byte) (err error) {
	if string(data) != "null" {
		*a, err = ParseAmount(string(data))
	}
	return err
}
