package probe

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"unicode"
)

// Of a probe's output, at most its last tailBytes are kept. An observation shows the last tailLines
// of those, within shownBytes.
const (
	tailBytes  = 16 << 10
	shownBytes = 2000
	tailLines  = 10
)

// A sink passes output on and keeps the end of it. It never blocks a probe by failing.
type sink struct {
	to   io.Writer
	tail []byte
	err  error

	// The probe writes to pipe, if there is one. When drained is closed, all has been read.
	pipe, reader *os.File
	drained      chan struct{}
}

// connect gives cmd its streams. The sink has to be closed once the probe is gone.
func (c Command) connect(cmd *exec.Cmd) (*sink, error) {
	s := &sink{to: cmp.Or(c.Output, io.Discard)}
	cmd.Stdin = c.Input
	if c.Terminal != nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Terminal.In, c.Terminal.Out, c.Terminal.Out
		if c.Output == nil {
			return s, nil
		}
		s.to = io.MultiWriter(c.Terminal.Out, c.Output)
	}

	// With a pipe of hilo's own, a process that the probe leaves behind cannot hold up Wait.
	var err error
	s.reader, s.pipe, err = os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = cmp.Or[io.Writer](c.Stdout, s.pipe), s.pipe
	if c.Capture != nil {
		cmd.Stdout = io.MultiWriter(c.Capture, cmd.Stdout)
	}
	cmd.WaitDelay = grace
	s.drained = make(chan struct{})
	go func() {
		defer close(s.drained)
		io.Copy(s, s.reader) // The sink keeps its own error.
	}()
	return s, nil
}

// close takes the rest of the output, and ends its last line.
func (s *sink) close() {
	if s.pipe == nil {
		return
	}
	s.pipe.Close()
	closesWithin(s.drained, grace) // A daemon may have left the session, and kept the pipe.
	s.reader.Close()
	<-s.drained
	if len(s.tail) > 0 && !bytes.HasSuffix(s.tail, []byte("\n")) {
		io.WriteString(s.to, "\n")
	}
}

func (s *sink) Write(p []byte) (int, error) {
	if s.err == nil {
		if _, err := s.to.Write(p); err != nil {
			s.err = fmt.Errorf("the probe's output cannot be written: %w", err)
		}
	}
	s.tail = append(s.tail, p...)
	s.tail = s.tail[max(0, len(s.tail)-tailBytes):]
	return len(p), nil
}

// lastLines returns the last lines of a tail as valid UTF-8, without blank ones around them.
func lastLines(tail string) string {
	text := strings.ReplaceAll(strings.ToValidUTF8(tail[max(0, len(tail)-shownBytes):], "\uFFFD"), "\r\n", "\n")
	lines := strings.Split(strings.TrimRightFunc(text, unicode.IsSpace), "\n")
	lines = lines[max(0, len(lines)-tailLines):]
	return strings.TrimLeft(strings.Join(lines, "\n"), "\n")
}
