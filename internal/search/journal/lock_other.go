//go:build !windows && (!unix || aix || solaris)

package journal

import (
	"errors"
	"io"
	"os"
)

// Lock fails.
func Lock(*os.File) (io.Closer, error) { return nil, errors.New("this system cannot lock a journal") }
