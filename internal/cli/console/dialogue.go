package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/words"
)

// A Dialogue asks the user, one line at a time.
type Dialogue struct {
	// AtKeyboard says that the answers are typed, and that the terminal shows them.
	AtKeyboard bool

	ctx    context.Context
	lines  *bufio.Reader
	prompt io.Writer
}

// NewDialogue returns a dialogue that writes its questions to prompt.
func (c *Console) NewDialogue(ctx context.Context, prompt io.Writer) (*Dialogue, error) {
	in, err := c.ClaimKeyboard("the answers")
	if err != nil {
		return nil, err
	}
	return &Dialogue{IsTerminal(in), ctx, bufio.NewReader(in), prompt}, nil
}

// Ask returns the next line that is not blank, or io.EOF.
func (d *Dialogue) Ask(format string, args ...any) (string, error) {
	for {
		fmt.Fprintf(d.prompt, format+" ", args...)
		if w, ok := d.prompt.(*bufio.Writer); ok && w.Flush() != nil {
			return "", io.EOF
		}
		line, err := d.read()
		if !d.AtKeyboard || err != nil {
			fmt.Fprintln(d.prompt, words.Printable(line))
		}
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, input.ErrTooLong) {
			err = Failed(err)
		}
		if line != "" || err != nil {
			return line, err
		}
	}
}

// read returns the next line, unless the context ends first.
func (d *Dialogue) read() (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = input.ReadLine(d.lines)
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-d.ctx.Done():
		return "", d.ctx.Err()
	}
}

// Correct is the reply to a right guess.
const Correct = "correct"

// Choose asks until the reply is one of the words or a synonym, or the start of one. It returns
// io.EOF if the user leaves.
func (d *Dialogue) Choose(question string, replies ...string) (string, error) {
	synonyms := map[string][]string{Correct: {"yes", "="}, "lower": {"<"}, "higher": {">"}, "pass": {"good"}, "fail": {"bad"}}
	for {
		line, err := d.Ask("%s [%s]", question, strings.Join(replies, "/"))
		if err != nil {
			return "", err
		}
		if IsQuit(line) {
			return "", io.EOF
		}
		isMeant := func(word string) bool { return strings.HasPrefix(word, strings.ToLower(line)) }
		for _, reply := range replies {
			if isMeant(reply) || slices.ContainsFunc(synonyms[reply], isMeant) {
				return reply, nil
			}
		}
		fmt.Fprintf(d.prompt, "Answer %s or quit; the first letter will do.\n", strings.Join(replies, ", "))
	}
}

// IsQuit reports whether a reply asks to leave.
func IsQuit(word string) bool {
	return slices.Contains([]string{"quit", "q", "exit"}, strings.ToLower(word))
}
