package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input/typed"
	"github.com/hilo/hilo/internal/words"
)

// A dialogue asks the user, one line at a time.
type dialogue struct {
	ctx    context.Context
	lines  *bufio.Reader
	prompt io.Writer
	echo   bool // no terminal shows what was answered
}

// newDialogue reads answers from stdin, or from the terminal if stdin is a file.
func (a *app) newDialogue(ctx context.Context, prompt io.Writer) (*dialogue, error) {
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
	return &dialogue{ctx, bufio.NewReader(in), prompt, !isTerminal(in)}, nil
}

// ask returns the next line that is not blank, or io.EOF.
func (d *dialogue) ask(format string, args ...any) (string, error) {
	for {
		fmt.Fprintf(d.prompt, format+" ", args...)
		if w, ok := d.prompt.(*bufio.Writer); ok && w.Flush() != nil {
			return "", io.EOF
		}
		line, err := d.read()
		if d.echo || err != nil {
			fmt.Fprintln(d.prompt, words.Printable(line))
		}
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, typed.ErrTooLong) {
			err = exitError{exitFailed, err}
		}
		if line != "" || err != nil {
			return line, err
		}
	}
}

// read returns the next line, unless the context ends first.
func (d *dialogue) read() (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = typed.ReadLine(d.lines)
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-d.ctx.Done():
		return "", d.ctx.Err()
	}
}

const correct = "correct"

// choose asks until the reply is one of the words, or the start of one. It returns
// io.EOF if the user leaves.
func (d *dialogue) choose(question string, replies ...string) (string, error) {
	synonyms := map[string]string{"yes": correct, "y": correct, "=": correct, "<": "lower", ">": "higher", "good": "pass", "bad": "fail"}
	for {
		line, err := d.ask("%s [%s]", question, strings.Join(replies, "/"))
		if err == nil && isQuit(line) {
			err = io.EOF
		}
		if err != nil {
			return "", err
		}
		line = strings.ToLower(line)
		if i := slices.IndexFunc(replies, func(w string) bool { return strings.HasPrefix(w, line) || synonyms[line] == w }); i >= 0 {
			return replies[i], nil
		}
		fmt.Fprintf(d.prompt, "Answer %s or quit; the first letter will do.\n", strings.Join(replies, ", "))
	}
}

func isQuit(word string) bool {
	return slices.Contains([]string{"quit", "q", "exit"}, strings.ToLower(word))
}
