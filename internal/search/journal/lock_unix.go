//go:build unix && !aix && !solaris

package journal

import (
	"io"
	"os"
	"syscall"
)

// lock takes the journal for this search, until its file or the result is closed.
func lock(f *os.File) (io.Closer, error) {
	err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == syscall.EWOULDBLOCK {
		err = errInUse
	}
	return io.NopCloser(nil), err
}
