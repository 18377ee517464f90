package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/hilo/hilo/internal/spec"
	"github.com/hilo/hilo/internal/typed"
)

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// colour reports whether results may be coloured. Of Windows consoles, only
// Windows Terminal is sure to understand that.
func (a *app) colour() bool {
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}

func (a *app) printJSON(v any) error {
	e := json.NewEncoder(a.out)
	e.SetEscapeHTML(false)
	return e.Encode(v)
}

// claimStdin hands stdin to its one user.
func (a *app) claimStdin(user string) (io.Reader, error) {
	if a.stdinUsedBy != "" {
		return nil, fmt.Errorf("stdin cannot serve both %s and %s; give one of them a file", a.stdinUsedBy, user)
	}
	a.stdinUsedBy = user
	return a.stdin, nil
}

// readFile reads a text file, or stdin for "-", and parses it.
func readFile[T any](a *app, user, path string, limit int64, parse func(string) (T, error)) (result T, err error) {
	var r io.Reader
	if path == "-" {
		path = "stdin"
		r, err = a.claimStdin(user)
	} else {
		var f *os.File
		if f, err = os.Open(path); err == nil {
			defer f.Close()
		}
		r = f
	}
	if err != nil {
		return result, err
	}
	text, err := typed.ReadText(r, limit)
	if err == nil {
		result, err = parse(text)
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// A dialogue asks the user, one line at a time.
type dialogue struct {
	lines  *bufio.Reader
	prompt io.Writer
	echo   bool // no terminal shows what was answered
}

// newDialogue reads answers from stdin, or from the terminal if stdin is a file.
func (a *app) newDialogue(prompt io.Writer) (*dialogue, error) {
	in, err := a.claimStdin("the answers")
	if err != nil {
		name := "/dev/tty"
		if runtime.GOOS == "windows" {
			name = "CONIN$"
		}
		tty, openErr := os.Open(name)
		if openErr != nil {
			return nil, fmt.Errorf("there is no terminal to ask, and %w", err)
		}
		in = tty
	}
	return &dialogue{bufio.NewReader(in), prompt, !isTerminal(in)}, nil
}

// ask returns the next line that is not blank, or io.EOF.
func (d *dialogue) ask(format string, args ...any) (string, error) {
	for {
		fmt.Fprintf(d.prompt, format+" ", args...)
		if w, ok := d.prompt.(*bufio.Writer); ok && w.Flush() != nil {
			return "", io.EOF
		}
		line, err := typed.ReadLine(d.lines)
		if d.echo || err != nil {
			fmt.Fprintln(d.prompt, spec.Printable(line))
		}
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, typed.ErrTooLong) {
			err = exitError{exitFailed, err}
		}
		if line != "" || err != nil {
			return line, err
		}
	}
}

// progress shows on a terminal how far long work has come. It returns the function
// that takes the share done, and the one that clears the line.
func (a *app) progress(what string) (report func(float64), stop func()) {
	if !isTerminal(a.stderr) {
		return nil, func() {}
	}
	var share atomic.Uint64
	done, start := make(chan struct{}), time.Now()
	var wg sync.WaitGroup
	wg.Go(func() {
		shown := 0
		for wait := 500 * time.Millisecond; ; wait = 200 * time.Millisecond {
			select {
			case <-done:
				if shown > 0 {
					fmt.Fprintf(a.stderr, "\r%*s\r", shown, "")
				}
				return
			case <-time.After(wait):
				percent := ""
				if f := math.Float64frombits(share.Load()); f > 0 {
					percent = fmt.Sprintf(" %3.0f%%", 100*f)
				}
				line := fmt.Sprintf("%.50s%s, %.0fs (Ctrl-C stops)", what, percent, time.Since(start).Seconds())
				shown = max(shown, len(line))
				fmt.Fprintf(a.stderr, "\r%-*s", shown, line)
			}
		}
	})
	return func(f float64) { share.Store(math.Float64bits(f)) }, sync.OnceFunc(func() {
		close(done)
		wg.Wait()
	})
}
