package typed

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ErrTooLong marks input that passes a limit of size.
var ErrTooLong = errors.New("too long")

// ReadText reads a whole text of at most limit bytes. It may be UTF-8, UTF-16 or
// UTF-32, with or without a byte order mark, or Windows-1252, with any line ends;
// the result is UTF-8 with "\n".
func ReadText(r io.Reader, limit int64) (string, error) {
	var buffer bytes.Buffer
	if _, err := buffer.ReadFrom(io.LimitReader(r, limit+1)); err != nil {
		return "", err
	}
	data := buffer.Bytes()
	if int64(len(data)) > limit {
		return "", fmt.Errorf("%w: the limit is %d MiB", ErrTooLong, limit>>20)
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("this is a spreadsheet or an archive, not text; save it as CSV")
	}
	if e := detect(data); e != nil {
		var err error
		if data, err = e.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is binary data, not text")
	}
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\uFEFF"), "\x1a")
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, nil
}

// detect returns the encoding of data, or nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	starts := func(s string) bool { return bytes.HasPrefix(data, []byte(s)) }
	switch wide := len(data) >= 2 && len(data)%2 == 0; {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), wide && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), wide && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.Valid(data):
		return charmap.Windows1252
	}
	return nil
}

// ReadLine returns the next line of r as soon as it has arrived, or io.EOF. A line
// of more than [MaxLength] bytes gives ErrTooLong, and the rest of it stays unread.
//
// A line that a Windows shell has sent as UTF-16 reads as its ASCII text.
func ReadLine(r *bufio.Reader) (string, error) {
	var line []byte
	for count := 0; count <= MaxLength; count++ {
		c, err := r.ReadByte()
		switch {
		case c == '\n' || err == io.EOF && len(line) > 0:
			return trim(strings.TrimPrefix(strings.TrimPrefix(string(line), "\xff\xfe"), "\xfe\xff")), nil
		case err != nil:
			return "", err
		case c != 0:
			line = append(line, c)
		}
	}
	return "", fmt.Errorf("the line is %w: the limit is %d bytes", ErrTooLong, MaxLength)
}
