// Package cli is the hilo command. It puts the two halves together, packages game and
// searches, and turns what they return into an exit status.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/cli/game"
	"github.com/hilo/hilo/internal/cli/searches"
	"github.com/hilo/hilo/internal/input/spec"
)

// version is set when a release is built.
var version string

// Main runs the command on the arguments and streams of the process, and returns
// its exit status.
func Main() int {
	c := console.New(os.Stdin, os.Stdout, os.Stderr)
	args := os.Args[1:]
	ctx := context.Background()
	root := game.Root(c)
	if onlyARange(args) {
		signal.Ignore(syscall.SIGPIPE)
	} else {
		ctx = watchSignals(c)
		root.Version = versionText()
		cobra.EnableCommandSorting = false
		addGroup(root, "The game:", game.Commands(c))
		addGroup(root, "Real searches:", searches.Commands(c))
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(args)
	root.SetOut(c.Out)
	root.SetErr(c.Stderr)
	root.SetFlagErrorFunc(console.FlagError)
	root.PersistentPreRunE = console.RefuseEmptyFlags
	return finish(ctx, c, root.ExecuteContext(ctx))
}

// onlyARange reports whether args ask for the classic game within 64 bits. That is solved in less
// time than it takes to make the other commands, or to watch for signals.
func onlyARange(args []string) bool {
	if len(args) != 1 || strings.IndexAny(args[0], "0123456789") != 0 {
		return false
	}
	_, err := spec.ParseRange(args[0])
	return err == nil
}

// watchSignals returns a context that ends when the process is asked to. A closed pipe
// becomes a write error.
func watchSignals(c *console.Console) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		for <-signals == syscall.SIGPIPE {
		}
		cancel()
		// Work stops by itself, but a blocked read or write does not.
		c.Busy.Lock()
		time.Sleep(300 * time.Millisecond)
		os.Exit(console.ExitInterrupted)
	}()
	return ctx
}

// addGroup adds commands under a heading of the help.
func addGroup(root *cobra.Command, title string, commands []*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		cmd.SetUsageFunc(console.Usage)
		root.AddCommand(cmd)
	}
}

// finish writes the result out, reports the error of the command, and returns the exit status.
func finish(ctx context.Context, c *console.Console, err error) int {
	exit, hasStatus := errors.AsType[console.ExitError](err)
	written := c.Out.Flush()
	switch {
	case isClosedPipe(written):
		return exit.Status
	case written != nil:
		exit = console.ExitError{Status: console.ExitFailed, Err: fmt.Errorf("the result cannot be written: %w", written)}
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return console.ExitInterrupted
	case !hasStatus:
		exit = console.ExitError{Status: console.ExitUsage, Err: err}
	}
	if exit.Err != nil {
		c.Note("%v", exit.Err)
	}
	return exit.Status
}

// isClosedPipe reports whether err says that the reader has gone. Windows has two
// numbers for that.
func isClosedPipe(err error) bool {
	errno, _ := errors.AsType[syscall.Errno](err)
	return errno == syscall.EPIPE || os.PathSeparator == '\\' && (errno == 109 || errno == 232)
}

func versionText() string {
	info, ok := debug.ReadBuildInfo()
	if ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}
