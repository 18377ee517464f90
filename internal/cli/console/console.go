// Package console is what the two halves of the command share: the streams, exit statuses,
// files, progress, questions to the user, and the kinds of flag.
package console

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"golang.org/x/term"

	"github.com/hilo/hilo/internal/words"
)

// A Console is the streams of one run of the command.
type Console struct {
	Stdin          *os.File
	Stdout, Stderr io.Writer

	// Out is Stdout with a buffer, for results. It keeps its first error.
	Out *bufio.Writer

	// Busy is held while there is something to clean up before the process may exit.
	Busy sync.Mutex

	// Quiet leaves out advice and the status line.
	Quiet bool

	stdinUsedBy string
	status      statusLine
}

// New returns a console on the given streams.
func New(stdin *os.File, stdout, stderr io.Writer) *Console {
	return &Console{Stdin: stdin, Stdout: stdout, Stderr: stderr, Out: bufio.NewWriterSize(stdout, 1<<14), status: statusLine{stream: stderr}}
}

// The exit statuses other than 0.
const (
	ExitFailed      = 1
	ExitUsage       = 2
	ExitNoBoundary  = 3
	ExitNarrowed    = 4
	ExitInterrupted = 130
)

// An ExitError gives an error another status than [ExitUsage]. Without an error, all has
// been said already.
type ExitError struct {
	Status int
	Err    error
}

func (e ExitError) Error() string { return fmt.Sprint(e.Err) }
func (e ExitError) Unwrap() error { return e.Err }

// Failed returns err with the status [ExitFailed]. err may be nil.
func Failed(err error) error { return ExitError{ExitFailed, err} }

// Note writes one line to stderr.
func (c *Console) Note(format string, args ...any) {
	fmt.Fprintln(c.Messages(), "hilo: "+words.Printable(fmt.Sprintf(format, args...)))
}

// Advise is [Console.Note] for what concerns neither an error nor the user's files, so that Quiet leaves it out.
func (c *Console) Advise(format string, args ...any) {
	if !c.Quiet {
		c.Note(format, args...)
	}
}

// PrintJSON writes v as one line of the result.
func (c *Console) PrintJSON(v any) error {
	e := json.NewEncoder(c.Out)
	e.SetEscapeHTML(false)
	return e.Encode(v)
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Colour reports whether results may be coloured. Of Windows consoles, only Windows
// Terminal is sure to understand that.
func (c *Console) Colour() bool {
	return IsTerminal(c.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}
