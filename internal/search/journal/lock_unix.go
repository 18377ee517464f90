//go:build unix && !aix && !solaris

package journal

import (
	"io"
	"os"
	"syscall"
)

// Lock takes a file for this search, until that or the result is closed.
func Lock(f *os.File) (io.Closer, error) {
	err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == syscall.EWOULDBLOCK {
		err = errInUse
	}
	return io.NopCloser(nil), err
}
