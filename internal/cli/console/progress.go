package console

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rivo/uniseg"
)

// Progress shows on a terminal how far long work has come. It returns the function
// that takes the share done, and the one that clears the line.
func (c *Console) Progress(what string) (report func(float64), stop func()) {
	if !IsTerminal(c.Stderr) {
		return nil, func() {}
	}
	var share atomic.Uint64
	done := make(chan struct{})
	start := time.Now()
	var wg sync.WaitGroup
	wg.Go(func() {
		// The line never gets shorter, so each one covers the last.
		line, percent := "", ""
		for wait := 500 * time.Millisecond; ; wait = 200 * time.Millisecond {
			select {
			case <-done:
				if line != "" {
					fmt.Fprintf(c.Stderr, "\r%*s\r", uniseg.StringWidth(line+"^C"), "")
				}
				return
			case <-time.After(wait):
				if f := math.Float64frombits(share.Load()); f > 0 {
					percent = fmt.Sprintf(" %3.0f%%", 100*f)
				}
				line = fmt.Sprintf("%.50s%s, %.0fs (Ctrl-C stops)", what, percent, time.Since(start).Seconds())
				fmt.Fprint(c.Stderr, "\r", line)
			}
		}
	})
	return func(f float64) { share.Store(math.Float64bits(f)) }, sync.OnceFunc(func() {
		close(done)
		wg.Wait()
	})
}
