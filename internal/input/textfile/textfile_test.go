package textfile

import (
	"strings"
	"testing"
)

func TestEncodingsAndLimits(t *testing.T) {
	for _, data := range []string{
		"é\n1\n", "\uFEFFé\r\n1\r\n", "\xe9\r1\r", "\xff\xfe\xe9\x00\n\x001\x00\n\x00", "\x00\xe9\x00\n\x001\x00\n", "\xfe\xff\x00\xe9\x00\n\x001\x00\n",
	} {
		if text, err := Read(strings.NewReader(data), 100); text != "é\n1\n" {
			t.Errorf("%q reads as %q, %v", data, text, err)
		}
	}
	for text, most := range map[string]int{"\x00": 1 << 16, "1\n": 60 << 20, "12345678": 101 << 20} {
		r := &endless{text: text}
		if _, err := Read(r, 100<<20); err == nil || r.read > most {
			t.Errorf("endless %q: %v after %d bytes", text, err, r.read)
		}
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
