//go:build !windows && (!unix || aix || solaris)

package journal

import (
	"errors"
	"io"
	"os"
)

func lock(*os.File) (io.Closer, error) { return nil, errors.New("this system cannot lock a journal") }
