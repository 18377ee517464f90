package probe

import (
	"errors"
	"os/exec"
)

// A browser has no processes. This file lets the page link a package that can also run probes.

func (Command) build(string) (*exec.Cmd, error) { return nil, errors.ErrUnsupported }

// Detach is never reached, since no command is built.
func Detach(*exec.Cmd) {}
