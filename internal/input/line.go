package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
)

// ErrTooLong marks input that passes a limit of size.
var ErrTooLong = errors.New("too long")

// ReadLine returns the next line of r as soon as it has arrived, or io.EOF. A line
// of more than [spec.MaxLength] bytes gives ErrTooLong, and the rest of it stays unread.
//
// A line that a Windows shell has sent as UTF-16 reads as its ASCII text.
func ReadLine(r *bufio.Reader) (string, error) {
	var line []byte
	for range spec.MaxLength + 1 {
		c, err := r.ReadByte()
		switch {
		case c == '\n' || c == '\r' && !lineFeedFollows(r) || err == io.EOF && len(line) > 0:
			return spec.Trim(strings.TrimPrefix(strings.TrimPrefix(string(line), "\xff\xfe"), "\xfe\xff")), nil
		case err != nil:
			return "", err
		case c != 0:
			line = append(line, c)
		}
	}
	return "", fmt.Errorf("the line is %w: the limit is %d bytes", ErrTooLong, spec.MaxLength)
}

// lineFeedFollows reports whether a carriage return may be the first half of a line end.
func lineFeedFollows(r *bufio.Reader) bool {
	next, _ := r.Peek(1)
	return strings.Trim(string(next), "\n\r\x00") == ""
}
