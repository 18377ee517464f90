package probe

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A Terminal is where an interactive probe talks to a person.
//
// Such a probe stays in hilo's session and process group, since only there can it open
// /dev/tty. So Ctrl-C reaches it as well as hilo, and only the probe itself is ever killed,
// not what it leaves running. It writes straight to Out, unless [Command.Output] wants a copy.
type Terminal struct{ In, Out *os.File }

// signalDelay is how long a signal that has already ended the probe may take to reach hilo.
const signalDelay = 100 * time.Millisecond

// watchForInterrupt returns a function to call once, when the probe is gone. That returns an error if
// the search was interrupted in the meantime. The probe's exit alone does not tell, because
// a script may catch Ctrl-C and exit 1 before ctx is cancelled.
func watchForInterrupt(ctx context.Context) (interruption func(evidence.Exit) error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGQUIT)
	return func(exit evidence.Exit) error {
		closesWithin(ctx.Done(), signalDelay)
		signal.Stop(signals) // Stop first delivers any signal that is on its way.
		switch {
		case len(signals) > 0 || ctx.Err() != nil:
			return context.Canceled
		case statusOf(exit) == 128+int(syscall.SIGINT): // A program such as ssh -t gets Ctrl-C all to itself.
			return errors.New("the probe was interrupted, and so gave no verdict")
		}
		return nil
	}
}
