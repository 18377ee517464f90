// Package cli is the hilo command: one file for each subcommand, which reads its
// flags, calls the library and prints.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hilo/hilo/internal/words"
)

// Exit statuses other than 0.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitNoBoundary  = 3
	exitBracket     = 4
	exitInterrupted = 130
)

// version is set when a release is built.
var version string

// An app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	out            *bufio.Writer // for results; its first error stays

	mark   *mark               // for hilo mark
	status bool                // for hilo status
	remade bool                // the search is made from its journal
	inputs map[string][]string // of that search, as a journal remembers them

	stdinUsedBy string
	busy        sync.Mutex // held while there is something to clean up before an exit
}

// An exitError gives an error a status other than exitUsage. Without an error,
// all has been said already.
type exitError struct {
	status int
	err    error
}

func (e exitError) Error() string { return fmt.Sprint(e.err) }
func (e exitError) Unwrap() error { return e.err }

// Main runs the command on the arguments and streams of the process, and returns
// its exit status.
func Main() int {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	if onlyARange(os.Args[1:]) {
		signal.Ignore(syscall.SIGPIPE)
		return a.main(context.Background(), os.Args[1:])
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGPIPE) // a closed pipe becomes a write error
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		for <-signals == syscall.SIGPIPE {
		}
		cancel()
		// Work stops by itself, but a blocked read or write does not.
		a.busy.Lock()
		time.Sleep(300 * time.Millisecond)
		os.Exit(exitInterrupted)
	}()
	return a.main(ctx, os.Args[1:])
}

func (a *app) main(ctx context.Context, args []string) int {
	a.out, a.inputs = bufio.NewWriterSize(a.stdout, 1<<14), map[string][]string{}
	root := a.rootCommand()
	cobra.EnableCommandSorting = false
	if !onlyARange(args) {
		addGroup(root, "The game:", a.tableCommand(), a.reachCommand(), a.treeCommand(), a.whyCommand(), a.checkCommand(), a.playCommand(), a.judgeCommand(), a.serveCommand())
		addGroup(root, "Real searches:", a.runCommand(), a.gitCommand(), a.markCommand(), a.statusCommand())
	}
	root.Version = versionText()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.PersistentPreRunE = refuseEmptyFlags

	err := root.ExecuteContext(ctx)
	exit := exitError{exitUsage, err}
	switch written := a.out.Flush(); {
	case isClosedPipe(written):
		exit = exitError{}
		errors.As(err, &exit)
		return exit.status
	case written != nil:
		exit = exitError{exitFailed, fmt.Errorf("the result cannot be written: %w", written)}
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	default:
		errors.As(err, &exit)
	}
	if exit.err != nil {
		a.note("%v", exit.err)
	}
	return exit.status
}

// onlyARange reports whether args ask for the classic game. That is solved in less time than it
// takes to make the other commands, or to watch for signals.
func onlyARange(args []string) bool {
	return len(args) == 1 && strings.IndexAny(args[0], "0123456789") == 0
}

// isClosedPipe reports whether err says that the reader has gone; Windows has two
// numbers for that.
func isClosedPipe(err error) bool {
	var errno syscall.Errno
	return errors.As(err, &errno) && (errno == syscall.EPIPE || os.PathSeparator == '\\' && (errno == 109 || errno == 232))
}

// note writes one line to stderr.
func (a *app) note(format string, args ...any) {
	fmt.Fprintln(a.stderr, "hilo: "+words.Printable(fmt.Sprintf(format, args...)))
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}

// flagError explains a negative number, which reads as a flag, and points to help.
func flagError(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return err
	}
	if short := unknown.GetSpecifiedShortnames(); strings.IndexAny(short, "0123456789.") == 0 {
		return fmt.Errorf("%.40q is negative; n is a whole number from 1 to 2^63-1, and a range or a budget starts at 0 or more", "-"+short)
	}
	return fmt.Errorf("%w; see %s --help for the flags that it can use", err, cmd.CommandPath())
}

// refuseEmptyFlags keeps an unset shell variable from passing for a default.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if strings.TrimSpace(f.Value.String()) == "" {
			err = fmt.Errorf("--%s is empty; give it a value or leave it out", f.Name)
		}
	})
	return err
}
