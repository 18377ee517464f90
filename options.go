package hilo

import "github.com/hilo/hilo/internal/solve"

// An Option changes how a problem is solved.
type Option struct{ apply func(*solve.Options) }

// Approximate lets [Solve] return a good plan, marked by its [Certainty], where it
// would return [ErrTooLarge]. That plan turns optimal once 256 values are left.
func Approximate() Option { return Option{func(o *solve.Options) { o.Approximate = true }} }

// Quick lowers the limits of exact solving from about a minute's work to about a
// second's, for a caller with someone waiting.
func Quick() Option { return Option{func(o *solve.Options) { o.Limits = solve.Quick }} }

// Progress has a long solve call report now and then, from the calling goroutine,
// with the share of its current stage that is done, from 0 to 1.
func Progress(report func(done float64)) Option {
	return Option{func(o *solve.Options) { o.Progress = report }}
}

func settings(options []Option) solve.Options {
	o := solve.Options{Limits: solve.Full}
	for _, option := range options {
		if option.apply != nil {
			option.apply(&o)
		}
	}
	return o
}
