package probe

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/hilo/hilo/internal/words"
)

const tailBytes = 2000

// A sink passes output on and keeps the end of it. It never blocks a probe by failing.
type sink struct {
	to   io.Writer
	tail []byte
	err  error
}

func (s *sink) Write(p []byte) (int, error) {
	if s.to != nil && s.err == nil {
		if _, err := s.to.Write(p); err != nil {
			s.err = fmt.Errorf("the probe's output cannot be written: %w", err)
		}
	}
	s.tail = append(s.tail, p[max(0, len(p)-tailBytes):]...)
	s.tail = s.tail[max(0, len(s.tail)-tailBytes):]
	return len(p), nil
}

// Lines is where the output of all probes goes. A heading says whose output follows.
type Lines struct {
	To    io.Writer
	Whole bool // several probes may write at once, so only whole lines are passed on

	mu   sync.Mutex
	last *probeLines // that wrote
}

// maxLine is the length at which a line that is held back is ended.
const maxLine = 16 << 20

type probeLines struct {
	*Lines
	name string
	held []byte
}

// of returns the writer for one probe, which has to end its last line.
func (l *Lines) of(label string) io.Writer {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last = &probeLines{Lines: l, name: words.Printable(label)}
	fmt.Fprintf(l.To, "== hilo: probing %s\n", l.last.name)
	return l.last
}

func (p *probeLines) Write(data []byte) (int, error) {
	end := len(data)
	if p.Whole {
		end = bytes.LastIndexByte(data, '\n') + 1
	}
	if end == 0 && len(p.held) < maxLine {
		p.held = append(p.held, data...)
		return len(data), nil
	}
	text := append(p.held, data[:end]...)
	if p.held = slices.Clone(data[end:]); end == 0 {
		text = append(text, '\n')
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last != p {
		text, p.last = append(fmt.Appendf(nil, "== hilo: more from %s\n", p.name), text...), p
	}
	_, err := p.To.Write(text)
	return len(data), err
}
