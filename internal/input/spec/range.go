package spec

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// ParseRange reads N, which means 1..N and may be written "n = N", or LO..HI.
func ParseRange(s string) (hilo.Range, error) {
	lo, hi, err := ends(s, maxValue)
	return hilo.Range{Lo: value(lo), Hi: value(hi)}, err
}

// ParseBigRange is ParseRange for ends up to [hilo.MaxBig].
func ParseBigRange(s string) (lo, hi *big.Int, err error) {
	start, end, err := ends(s, maxBig)
	return start.Rat().Num(), end.Rat().Num(), err
}

// ParseOpenRange is ParseRange that also reads "LO..", which it ends at [hilo.MaxValue].
func ParseOpenRange(s string) (r hilo.Range, open bool, err error) {
	_, hi, isRange := strings.Cut(Trim(s), "..")
	open = isRange && hi == ""
	if open {
		s += string(maxValue)
	}
	r, err = ParseRange(s)
	return r, open, err
}

// ends reads a range that has both its ends.
func ends(s string, most ceiling) (lo, hi exact.Num, err error) {
	s = Trim(s)
	if name, rest, ok := strings.Cut(s, "="); ok && strings.EqualFold(Trim(name), "n") {
		s = rest
	}
	loText, hiText, isRange := strings.Cut(s, "..")
	if !isRange {
		hi, err = whole(s, 1, most)
		return one, hi, err
	}
	lo, loErr := whole(loText, 0, most)
	hi, hiErr := whole(hiText, 0, most)
	switch err = cmp.Or(loErr, hiErr); {
	case err != nil:
		err = fmt.Errorf("%s is not a range LO..HI: %w", words.Quote(s), err)
	case lo.Cmp(hi) > 0:
		err = fmt.Errorf("the range %v..%v is reversed; write the lower end first, as %[2]v..%[1]v", lo, hi)
	}
	return lo, hi, err
}
