package core

import (
	"errors"
	"fmt"
)

// MaxWalk is the size of the largest range whose plan is followed to every outcome.
const MaxWalk = 1_000_000

// ErrTooLarge is wrapped by every error for work that passes a limit of size, time or memory.
var ErrTooLarge = errors.New("too large")

type limitError string

func (e limitError) Error() string { return string(e) }
func (limitError) Unwrap() error   { return ErrTooLarge }

// TooLarge returns an error with just the given text that wraps ErrTooLarge.
func TooLarge(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }
