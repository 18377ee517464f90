package input

import (
	"bufio"
	"errors"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hilo/hilo/internal/input/spec"
)

func TestEncodings(t *testing.T) {
	for _, data := range []string{
		"é\n1\n", "\uFEFFé\r\n1\r\n", "é\r1\r", "\xff\xfe\xe9\x00\n\x001\x00\n\x00", "\xfe\xff\x00\xe9\x00\n\x001\x00\n",
	} {
		if text, err := ReadText(strings.NewReader(data), 100); text != "é\n1\n" {
			t.Errorf("%q reads as %q, %v", data, text, err)
		}
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	const advice = " is not UTF-8 text; save the file as UTF-8"
	for data, want := range map[string]string{
		"café\n\nna\xefve\n\xff":        "line 3" + advice,
		"café\r\n\r\nna\xefve":          "line 3" + advice,
		"\uFEFFcafé\r\rna\xefve":        "line 3" + advice,
		"1\n2\x00":                      "line 2" + advice,
		"1\x00\n\x00":                   "line 1" + advice, // This is UTF-16 without a byte order mark.
		"\xff\xfe\x00\x001\x00\x00\x00": "line 1" + advice, // This is UTF-32.
		"PK\x03\x04\x00":                "save it as CSV",
	} {
		if _, err := ReadText(strings.NewReader(data), 100); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func TestAnEndlessFileIsRefused(t *testing.T) {
	for text, most := range map[string]int{"\x00": 1 << 17, "1\n": 60 << 20, "12345678": 101 << 20} {
		r := &endless{text: text}
		if _, err := ReadText(r, 100<<20); err == nil || r.read > most {
			t.Errorf("endless %q: %v after %d bytes", text, err, r.read)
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
