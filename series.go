package hilo

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/formula"
)

// A Series gives a number for each value x: its price, or its weight in a prior.
// Make one with [Formula], [List] or [Func]. The zero Series is not set.
//
// A number that is negative or cannot be computed gives a [SeriesError],
// from the call that needs it.
type Series struct{ s *series }

type series struct {
	price, weight func(x uint64) (exact.Num, error) // only prices are rounded
	slope         exact.Num
	linear        bool
	listed        bool
	length        uint64 // if listed
}

// A Number is a type that a [List] or a [Func] can give. A [time.Duration] counts
// in seconds, and a float as the shortest decimal that reads back as it.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | Amount
}

// Formula reads a formula in x. It may hold numbers, + - * / % ^, brackets, min,
// max, abs, floor, ceil, sqrt, log2, the comparisons < <= > >= == != (which give 1
// or 0), && and ||, and a conditional written as c ? a : b or if(c, a, b).
//
// A formula that is linear by sums and constant factors, such as 7*(x+100), is
// exact, and its worst case is solved at once on any range. Other prices are
// rounded to 9 decimal places, or to as many as the formula's constants bring
// about, up to 18.
func Formula(text string) (Series, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return Series{}, err
	}
	if a, b, ok := f.Linear(); ok {
		return linear(a, b), nil
	}
	return Series{&series{price: f.Price, weight: f.Value}}, nil
}

func linear(a, b exact.Num) Series {
	at := func(x uint64) (exact.Num, error) { return a.Add(b.Mul(exact.Uint(x))), nil }
	return Series{&series{price: at, weight: at, slope: b, linear: true}}
}

// List returns the series that has numbers[0] at x = 1, and so on. It copies them.
//
// Prices keep as many decimal places as leave the dearest one 16 digits, but at
// least 9 and at most 18.
func List[T Number](numbers []T) Series {
	list := make([]exact.Num, len(numbers))
	var bad map[uint64]error
	var dearest exact.Num
	for i, v := range numbers {
		var err error
		if list[i], err = convert(v); err != nil {
			if bad == nil {
				bad = map[uint64]error{}
			}
			bad[uint64(i+1)] = err
		}
		dearest = exact.Max(dearest, list[i])
	}
	places := 18
	for places > exact.Places && dearest.Cmp(exact.Pow10(16-places)) >= 0 {
		places--
	}
	at := func(x uint64) (exact.Num, error) {
		if x-1 >= uint64(len(list)) {
			return exact.Num{}, errors.New("is not in the list")
		}
		return list[x-1], bad[x]
	}
	return Series{&series{price: rounded(at, places), weight: at, listed: true, length: uint64(len(list))}}
}

// Func returns the series that has f(x) at x. Prices are rounded to 9 decimal
// places. f must always give the same number for the same x, and be safe for
// concurrent use if the series is used so.
func Func[T Number](f func(x uint64) T) Series {
	at := func(x uint64) (exact.Num, error) {
		if f == nil {
			return exact.Num{}, errors.New("comes from a nil function")
		}
		return convert(f(x))
	}
	return Series{&series{price: rounded(at, exact.Places), weight: at}}
}

func rounded(at func(uint64) (exact.Num, error), places int) func(uint64) (exact.Num, error) {
	return func(x uint64) (exact.Num, error) {
		n, err := at(x)
		if n.Sign() < 0 {
			return n, err // rounding must not hide that
		}
		return n.Round(places), err
	}
}

func convert[T Number](v T) (exact.Num, error) {
	switch v := any(v).(type) {
	case Amount:
		return exact.Num(v), nil
	case time.Duration:
		return exact.Int(int64(v)).Quo(exact.Int(int64(time.Second))), nil
	}
	r := reflect.ValueOf(v)
	switch {
	case r.CanInt():
		return exact.Int(r.Int()), nil
	case r.CanUint():
		return exact.Uint(r.Uint()), nil
	case math.IsNaN(r.Float()) || math.IsInf(r.Float(), 0):
		return exact.Num{}, fmt.Errorf("is %v", r.Float())
	}
	n, _ := exact.Parse(strconv.FormatFloat(r.Float(), 'e', -1, r.Type().Bits()))
	return n, nil
}

// checkRounding reports prices that are so small all over r, judged by its ends and
// its middle, that rounding leaves them under four digits.
func (s Series) checkRounding(role string, r Range) error {
	if s.s == nil || s.s.linear || s.s.listed {
		return nil
	}
	var dearest, lost float64
	var at uint64
	for _, x := range []uint64{r.Lo, r.Lo + (r.Hi-r.Lo)/2, r.Hi} {
		price, err := s.s.price(x)
		value, _ := s.s.weight(x)
		if err != nil {
			return nil // the solver says so, if it needs that price
		}
		if dearest = max(dearest, value.Float64()); math.Abs(value.Sub(price).Float64()) > lost {
			lost, at = math.Abs(value.Sub(price).Float64()), x
		}
	}
	if lost > 1e-4*dearest {
		return &SeriesError{role, at, errors.New("is too small for the decimal places that are kept; multiply all prices by a power of ten")}
	}
	return nil
}

// A SeriesError is a price or a weight that is negative or cannot be computed.
type SeriesError struct {
	Role string // "price", "pass price", "fail price" or "weight"
	X    uint64
	Err  error
}

func (e *SeriesError) Error() string { return fmt.Sprintf("the %s at x = %d %v", e.Role, e.X, e.Err) }

func (e *SeriesError) Unwrap() error { return e.Err }

// A source is a series in one role of a problem, as the solvers take it.
type source struct {
	role string
	at   func(x uint64) (exact.Num, error)
	*series
}

func (s Series) as(role string) *source { return &source{role, s.s.price, s.s} }

func (s *source) At(x uint64) (exact.Num, error) {
	n, err := s.at(x)
	if err == nil && n.Sign() < 0 {
		err = fmt.Errorf("is negative (%.40s); it must be 0 or more", n)
	}
	if err != nil {
		return exact.Num{}, &SeriesError{s.role, x, err}
	}
	return n, nil
}

func (s *source) Slope() (exact.Num, bool) { return s.slope, s.linear }
