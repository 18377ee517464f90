package searches

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
)

// The first error ends a command, by [core.Fail]. So whatever has to be put back is deferred.

// runs returns the command, which then does the work with its arguments. A [search.Failure] has the exit status 1.
func (r *request) runs(work func(args []string)) *cobra.Command {
	r.cmd.RunE = func(_ *cobra.Command, args []string) error {
		err := core.Catch(func() { work(args) })
		if _, failed := errors.AsType[search.Failure](err); failed {
			return console.Failed(err)
		}
		return err
	}
	return r.cmd
}

// refuse ends the command with an error.
func refuse(format string, args ...any) { core.Fail(fmt.Errorf(format, args...)) }

// check ends the command with err, unless that is nil.
func check(err error) {
	if err != nil {
		core.Fail(err)
	}
}

// checkIn is check for an error in a flag or a file.
func checkIn(source string, err error) {
	if err != nil {
		refuse("%s: %w", source, err)
	}
}
