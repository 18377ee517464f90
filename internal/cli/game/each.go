package game

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/solve/core"
)

const (
	maxBlankLines = 10_000 // So many may stand before a range on stdin.

	// patience is how long results are held back to see whether stdin ends where a count of cases would have it end.
	patience = 200 * time.Millisecond
)

// cases are the ranges on stdin.
type cases struct {
	*app
	stdin io.Reader // It is nil once no more is to be read.
	lines *bufio.Reader

	line    int // The last range was on this line.
	count   int // This is the first range if that is only digits, and else 0.
	ordinal int // So many ranges have been read.
}

func (a *app) casesOn(stdin io.Reader) *cases {
	c := &cases{app: a, stdin: stdin}
	c.lines = bufio.NewReaderSize(c, 1<<16)
	return c
}

// next returns the next line that is not blank, or io.EOF.
func (c *cases) next() (string, error) {
	for range maxBlankLines {
		c.line++
		line, err := input.ReadLine(c.lines)
		switch {
		case err == io.EOF || errors.Is(err, input.ErrTooLong):
			return "", err
		case err != nil:
			return "", console.Failed(err)
		case line != "":
			if c.ordinal == 0 {
				c.count, _ = strconv.Atoi(line)
			}
			c.ordinal++
			return line, nil
		}
	}
	return "", fmt.Errorf("the run of blank lines is %w", input.ErrTooLong)
}

// counted returns an error if the first line is the number of those that have followed it. That is how
// contest input starts, but it is a range too, and nothing tells the two apart.
func (c *cases) counted() error {
	if c.count < 1 || c.count != c.ordinal-1 {
		return nil
	}
	return fmt.Errorf("stdin: the first line, %d, may count the lines after it or be a range; "+
		"if it is a count, leave it out (tail -n +2 | hilo --each), and if it is a range, write it as 1..%[1]d", c.count)
}

// Read writes the results out before it waits for stdin, since the writer may be waiting for them.
func (c *cases) Read(p []byte) (int, error) {
	switch {
	case c.stdin == nil:
		return 0, io.EOF
	case c.counted() != nil:
		flushed := make(chan error)
		timer := time.AfterFunc(patience, func() { flushed <- c.Out.Flush() })
		defer func() {
			if !timer.Stop() {
				<-flushed // Out keeps any error.
			}
		}()
	default:
		if err := c.Out.Flush(); err != nil {
			return 0, err
		}
	}
	return c.stdin.Read(p)
}

// firstRange returns the first line of stdin that is not blank. Of the others, it looks only at
// those that came with it.
func (a *app) firstRange() string {
	ranges := a.casesOn(a.Stdin)
	line, err := ranges.next()
	if err == io.EOF {
		refuse("stdin is empty; give a whole number there or as an argument")
	}
	if err != nil {
		refuse("stdin: %w; it must hold one whole number", err)
	}
	ranges.stdin = nil
	for err == nil {
		_, err = ranges.next()
	}
	check(ranges.counted())
	return line
}

// costOfEach prints the cost of each range on stdin. It stops at the first that is bad.
func (a *app) costOfEach() {
	ranges := a.casesOn(core.Must(a.ClaimStdin("--each")))
	p := a.build()
	err := core.Catch(func() {
		for {
			a.printCostOf(p, core.Must(ranges.next()))
		}
	})
	if err != io.EOF {
		refuse("stdin, line %d: %w", ranges.line, err)
	}
	if err := ranges.counted(); err != nil {
		a.Out.Reset(io.Discard) // The results that are held back may be for the wrong lines.
		core.Fail(err)
	}
}
