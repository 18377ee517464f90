package spec

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// ParseRange reads N, which means 1..N and may be written "n = N", or LO..HI.
func ParseRange(s string) (hilo.Range, error) {
	lo, hi, err := closedEnds(s, maxValue)
	return hilo.Range{Lo: value(lo), Hi: value(hi)}, err
}

// ParseBigRange is ParseRange for ends up to [hilo.MaxBig].
func ParseBigRange(s string) (lo, hi *big.Int, err error) {
	start, end, err := closedEnds(s, maxBig)
	return start.Rat().Num(), end.Rat().Num(), err
}

// ParseOpenRange is ParseRange that also reads "LO..", which it ends at [hilo.MaxValue].
func ParseOpenRange(s string) (r hilo.Range, open bool, err error) {
	lo, hi, open, err := ends(s, maxValue)
	if open {
		hi = exact.Int(hilo.MaxValue)
	}
	return hilo.Range{Lo: value(lo), Hi: value(hi)}, open, err
}

// closedEnds reads a range that has both its ends.
func closedEnds(s string, most ceiling) (lo, hi exact.Num, err error) {
	lo, hi, open, err := ends(s, most)
	if open {
		err = fmt.Errorf("%s has no upper end; write LO..HI", words.Quote(Trim(s)))
	}
	return lo, hi, err
}

// ends reads a range. It is open if it has no upper end.
func ends(s string, most ceiling) (lo, hi exact.Num, open bool, err error) {
	s = Trim(s)
	if name, rest, ok := strings.Cut(s, "="); ok && strings.EqualFold(Trim(name), "n") {
		s = rest
	}
	loText, hiText, isRange := strings.Cut(s, "..")
	if !isRange {
		hi, err = whole(s, 1, most)
		if errors.Is(err, errNotNumber) {
			err = fmt.Errorf("%w, or a range LO..HI", err)
		}
		return exact.Int(1), hi, false, err
	}
	if strings.HasPrefix(hiText, ".") {
		return lo, hi, false, fmt.Errorf("%s has too many dots; write LO..HI", words.Quote(s))
	}
	lo, err = whole(loText, 0, most)
	if err != nil {
		return lo, hi, false, fmt.Errorf("the start of the range: %w", err)
	}
	if Trim(hiText) == "" {
		return lo, hi, true, nil
	}
	hi, err = whole(hiText, 0, most)
	if err != nil {
		return lo, hi, false, fmt.Errorf("the end of the range: %w", err)
	}
	if lo.Cmp(hi) > 0 {
		return lo, hi, false, fmt.Errorf("the range %v..%v is reversed; write the lower end first, as %[2]v..%[1]v", lo, hi)
	}
	return lo, hi, false, nil
}
