package console

import (
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// A statusLine is a stream whose last line is drawn again and again. Whatever is written takes that line's place.
type statusLine struct {
	mu     sync.Mutex
	stream io.Writer
	width  int // The line that is shown takes so many columns.
}

func (l *statusLine) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clear()
	return l.stream.Write(text)
}

// draw replaces the line by what text returns.
func (l *statusLine) draw(text func() string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clear()
	if line := text(); line != "" {
		io.WriteString(l.stream, line)
		l.width = uniseg.StringWidth(line)
	}
}

func (l *statusLine) clear() {
	if l.width > 0 {
		fmt.Fprintf(l.stream, "\r%*s\r", l.width+len("^C"), "")
		l.width = 0
	}
}

// Messages returns stderr for whole lines, which do not run into the line of [Console.Status].
func (c *Console) Messages() io.Writer { return &c.status }

// Status shows on a terminal what long work is doing, and how long it has taken. what is called from another
// goroutine, and may return "" for no line. stop clears the line for good.
func (c *Console) Status(what func() string) (stop func()) {
	if c.Quiet || !IsTerminal(c.Stderr) {
		return func() {}
	}
	start := time.Now()
	var stopped atomic.Bool
	line := func() string {
		if stopped.Load() {
			return ""
		}
		text := what()
		if text == "" {
			return ""
		}
		columns, _, _ := term.GetSize(int(c.Stderr.(*os.File).Fd()))
		if columns <= 0 {
			columns = 80
		}
		// A line that wraps could not be cleared, so it leaves room even for a ^C.
		room := columns - len("^C ")
		tail := fmt.Sprintf("; %v so far (Ctrl-C stops)", time.Since(start).Round(time.Second))
		return cut(cut(text, room-len(tail))+tail, room)
	}
	go func() {
		time.Sleep(500 * time.Millisecond)
		for !stopped.Load() {
			c.status.draw(line)
			time.Sleep(200 * time.Millisecond)
		}
	}()
	return func() {
		stopped.Store(true)
		c.status.Write(nil) // This waits for a line that is being drawn.
	}
}

// cut returns the start of a text that fits in so many columns.
func cut(text string, columns int) string {
	for g := uniseg.NewGraphemes(text); g.Next(); {
		if columns -= g.Width(); columns < 0 {
			from, _ := g.Positions()
			return text[:from]
		}
	}
	return text
}

// Progress shows on a terminal how far long work has come. It returns the function
// that takes the share done, and the one that clears the line.
func (c *Console) Progress(what string) (report func(float64), stop func()) {
	if !IsTerminal(c.Stderr) {
		return nil, func() {}
	}
	var share atomic.Uint64
	return func(f float64) { share.Store(math.Float64bits(f)) }, c.Status(func() string {
		if f := math.Float64frombits(share.Load()); f > 0 {
			return fmt.Sprintf("%s %3.0f%%", what, 100*f)
		}
		return what
	})
}
