package input

import (
	"bufio"
	"errors"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hilo/hilo/internal/input/spec"
)

func TestEncodingsAndLimits(t *testing.T) {
	for _, data := range []string{
		"é\n1\n", "\uFEFFé\r\n1\r\n", "\xe9\r1\r", "\xff\xfe\xe9\x00\n\x001\x00\n\x00", "\x00\xe9\x00\n\x001\x00\n", "\xfe\xff\x00\xe9\x00\n\x001\x00\n",
	} {
		text, note, err := ReadText(strings.NewReader(data), 100)
		if text != "é\n1\n" || (note != "") != (data[0] == '\xe9') {
			t.Errorf("%q reads as %q, %q, %v", data, text, note, err)
		}
	}
	for text, most := range map[string]int{"\x00": 1 << 16, "1\n": 60 << 20, "12345678": 101 << 20} {
		r := &endless{text: text}
		if _, _, err := ReadText(r, 100<<20); err == nil || r.read > most {
			t.Errorf("endless %q: %v after %d bytes", text, err, r.read)
		}
	}
}

func TestTheFallbackNamesItsLine(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		_, note, err := ReadText(strings.NewReader(strings.Join([]string{"café", "", "na\xefve", "\xff"}, end)), 100)
		if !strings.HasPrefix(note, "line 3 is not UTF-8") || !strings.HasSuffix(note, `"naïve"`) {
			t.Errorf("%q: %q, %v", end, note, err)
		}
	}
}

func TestReadLine(t *testing.T) {
	for _, data := range []string{"10", "10\n", " 10\r\nmore", "\xff\xfe1\x000\x00\r\x00\n\x00"} {
		if line, err := ReadLine(bufio.NewReader(iotest.OneByteReader(strings.NewReader(data)))); line != "10" {
			t.Errorf("%q reads as %q, %v", data, line, err)
		}
	}
	if _, err := ReadLine(bufio.NewReader(strings.NewReader(strings.Repeat("\x00", 2*spec.MaxLength)))); !errors.Is(err, ErrTooLong) {
		t.Errorf("an endless line: %v", err)
	}
}

type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return copy(p, strings.Repeat(e.text, len(p)/len(e.text))), nil
}
