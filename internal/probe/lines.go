package probe

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/hilo/hilo/internal/words"
)

// Lines is where the output of all probes goes. A heading says whose output follows.
type Lines struct {
	To    io.Writer
	Whole bool // Several probes may write at once, so only whole lines are passed on.

	mu   sync.Mutex
	last *probeLines // This probe wrote last.
}

// maxLine is the length at which a line that is held back is ended.
const maxLine = 16 << 20

// probeLines is the writer of one probe.
type probeLines struct {
	*Lines
	name string
	held []byte // This is the start of a line that has not ended yet.
}

// of returns the writer for one probe, which has to end its last line.
func (l *Lines) of(doing, label string) io.Writer {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last = &probeLines{Lines: l, name: words.Printable(label)}
	fmt.Fprintf(l.To, "== hilo: %s %s\n", doing, l.last.name)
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
	p.held = slices.Clone(data[end:])
	if end == 0 {
		text = append(text, '\n')
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last != p {
		text = append(fmt.Appendf(nil, "== hilo: more from %s\n", p.name), text...)
		p.last = p
	}
	_, err := p.To.Write(text)
	return len(data), err
}
