package hilo

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/formula"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Series gives a number for each value x: its price, or its weight in a prior.
// Make one with [Formula], [List] or [Func]. The zero Series is not set.
//
// A number that is negative or cannot be computed gives a [SeriesError],
// from the call that needs it.
type Series core.Series

// numbers returns what s holds, or nil if s is not set.
func (s Series) numbers() *core.Numbers { return core.Series(s).Numbers() }

func seriesOf(n core.Numbers) Series {
	n.Fault = func(role string, x uint64, cause error) error { return &SeriesError{role, x, cause} }
	return Series(n.Series())
}

// A SeriesError is a price or a weight that is negative or cannot be computed.
type SeriesError struct {
	Role string // "price", "pass price", "fail price" or "weight"
	X    uint64
	Err  error
}

func (e *SeriesError) Error() string { return fmt.Sprintf("the %s at x = %d %v", e.Role, e.X, e.Err) }

func (e *SeriesError) Unwrap() error { return e.Err }

// A Number is a type that a [List] or a [Func] can give. A [time.Duration] counts
// in seconds, and a float as the shortest decimal that reads back as it.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | Amount
}

// Formula reads a formula in x. It may hold numbers, durations such as 1h30m, which
// count in seconds, + - * / % ^, brackets, min,
// max, abs, floor, ceil, sqrt, log2, the comparisons < <= > >= == != (which give 1
// or 0), && and ||, and a conditional written as c ? a : b or if(c, a, b).
//
// A formula that is linear by sums and constant factors, such as 7*(x+100), is
// exact, and its worst case is solved at once on any range. Other prices are
// rounded to 9 decimal places, or to as many as the formula's constants bring
// about, up to 18. A root, a logarithm or a long power keeps at most 15 digits as a
// price and 50 as a weight. Those digits are right, or there is a [SeriesError].
func Formula(text string) (Series, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return Series{}, err
	}
	if a, b, ok := f.Linear(); ok {
		return linear(text, a, b), nil
	}
	return seriesOf(core.Numbers{Text: text, Price: f.Price, Value: f.Value, Quick: !f.Slow}), nil
}

func linear(text string, a, b exact.Num) Series {
	at := func(x uint64) (exact.Num, error) { return a.Add(b.Mul(exact.Uint(x))), nil }
	return seriesOf(core.Numbers{Text: text, Price: at, Value: at, Slope: b, Linear: true, Quick: true})
}

// List returns the series that has numbers[0] at x = 1, and so on. It copies them.
//
// Prices keep 9 to 18 decimal places: the larger the dearest price, the fewer, so that it has
// 16 digits where that is possible.
func List[T Number](numbers []T) Series {
	list := exact.NewList(len(numbers))
	bad := map[uint64]error{}
	var dearest exact.Num
	for i, v := range numbers {
		n, err := convert(v)
		if err != nil {
			bad[uint64(i+1)] = err
		}
		list.Set(i, n)
		dearest = exact.Max(dearest, n)
	}
	places := 18
	length := uint64(len(numbers))
	for places > exact.Places && dearest.Cmp(exact.Pow10(16-places)) >= 0 {
		places--
	}
	at := func(x uint64) (exact.Num, error) {
		if x-1 >= length {
			return exact.Num{}, errors.New("is not in the list")
		}
		return list.At(int(x - 1)), bad[x]
	}
	n := core.Numbers{Price: at, Value: at, Listed: true, Length: length, Quick: true}
	if !list.Whole() {
		n.Price = rounded(at, places)
	}
	return seriesOf(n)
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
	return seriesOf(core.Numbers{Price: rounded(at, exact.Places), Value: at})
}

func rounded(at func(uint64) (exact.Num, error), places int) func(uint64) (exact.Num, error) {
	return func(x uint64) (exact.Num, error) {
		n, err := at(x)
		if n.Sign() < 0 {
			return n, err // Rounding must not hide that it is negative.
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

// MarshalJSON writes a [Formula] as its text, a [List] as an array, and a Series that
// is not set as null. A [Func], and a number that has no exact decimal form, give an error.
func (s Series) MarshalJSON() ([]byte, error) {
	held := s.numbers()
	switch {
	case held == nil:
		return []byte("null"), nil
	case held.Text != "":
		return json.Marshal(held.Text)
	case !held.Listed:
		return nil, errors.New("a series made by Func cannot be written; use a List or a Formula")
	}
	numbers := make([]Amount, held.Length)
	for i := range numbers {
		n, err := held.Value(uint64(i + 1))
		if back, ok := exact.Parse(n.String()); err == nil && (!ok || back.Cmp(n) != 0) {
			err = errors.New("has no exact decimal form")
		}
		if err != nil {
			return nil, fmt.Errorf("number %d of the list %w", i+1, err)
		}
		numbers[i] = Amount(n)
	}
	return json.Marshal(numbers)
}

// UnmarshalJSON reads what [Series.MarshalJSON] writes.
func (s *Series) UnmarshalJSON(data []byte) error {
	var text string
	var numbers []Amount
	switch {
	case string(data) == "null":
	case json.Unmarshal(data, &text) == nil:
		formula, err := Formula(text)
		*s = formula
		return err
	case json.Unmarshal(data, &numbers) == nil && !bytes.Contains(data, []byte("null")):
		*s = List(numbers)
	default:
		return fmt.Errorf("%.40s is not a formula in a string, or a list of numbers", data)
	}
	return nil
}
