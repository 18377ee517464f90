// Package limit is the error for work that passes a limit of size, time or memory.
package limit

import (
	"errors"
	"fmt"
)

// Walk is the size of the largest range whose plan is followed to every outcome.
const Walk = 1_000_000

// ErrTooLarge is wrapped by every such error.
var ErrTooLarge = errors.New("too large")

type limitError string

func (e limitError) Error() string { return string(e) }
func (limitError) Unwrap() error   { return ErrTooLarge }

// Errorf returns an error with just the given text that wraps ErrTooLarge.
func Errorf(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }
