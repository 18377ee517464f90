package game

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input"
)

// maxBlankLines is how many may stand before a range on stdin.
const maxBlankLines = 10_000

// cases are the ranges on stdin.
type cases struct {
	*bufio.Reader
	line int // The last range was on this line.
}

// next returns the next line that is not blank, or io.EOF.
func (c *cases) next() (string, error) {
	for range maxBlankLines {
		c.line++
		line, err := input.ReadLine(c.Reader)
		if err != nil && err != io.EOF && !errors.Is(err, input.ErrTooLong) {
			return "", console.Failed(err)
		}
		if line != "" || err != nil {
			return line, err
		}
	}
	return "", fmt.Errorf("the run of blank lines is %w", input.ErrTooLong)
}

// costOfEach prints the cost of each range on stdin. It stops at the first that is bad.
func (a *app) costOfEach() error {
	stdin, err := a.ClaimStdin("--each")
	if err != nil {
		return err
	}
	p, err := a.build()
	if err != nil {
		return err
	}
	// What is due is printed before each wait for input, since the writer may be waiting for it.
	ranges := &cases{Reader: bufio.NewReader(flushFirst{stdin, a.Out})}
	for {
		line, err := ranges.next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = a.printCostOf(p, line)
		}
		if err != nil {
			return fmt.Errorf("stdin, line %d: %w", ranges.line, err)
		}
	}
}

// A flushFirst is a reader that writes the results out before each read.
type flushFirst struct {
	io.Reader
	out *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.Reader.Read(p)
}
