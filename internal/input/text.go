package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/hilo/hilo/internal/words"
)

var errBinary = errors.New("this is binary data, not text")

// maxLines is more than the rows of any file, with room for blank lines between them.
const maxLines = 25_000_000

// ReadText reads a whole text of at most limit bytes. It may be UTF-8, UTF-16 or
// UTF-32, with or without a byte order mark, or Windows-1252, with any line ends;
// the result is UTF-8 with "\n".
//
// Windows-1252 is only a guess, which one stray byte can cause. So then there is a note for the user.
func ReadText(r io.Reader, limit int64) (text, note string, err error) {
	saved, err := readAll(r, limit)
	if err != nil {
		return "", "", err
	}
	data := saved
	e := detect(saved)
	if e != nil {
		data, err = e.NewDecoder().Bytes(saved)
		if err != nil {
			return "", "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", "", errBinary
	}
	text = strings.TrimSuffix(strings.TrimLeft(string(data), "\uFEFF"), "\x1a")
	if e == charmap.Windows1252 {
		note = fallbackNote(string(saved))
	}
	return withLineFeeds(text), note, nil
}

// withLineFeeds returns text with "\n" for each of its line ends.
func withLineFeeds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// fallbackNote names the first line that is not UTF-8.
func fallbackNote(saved string) string {
	number := 0
	for line := range strings.SplitSeq(withLineFeeds(saved), "\n") {
		number++
		if !utf8.ValidString(line) {
			read, _ := charmap.Windows1252.NewDecoder().String(line) // Any bytes can be decoded.
			return fmt.Sprintf("line %d is not UTF-8, so the whole file is read as Windows-1252, and that line as %s", number, words.Quote(read))
		}
	}
	return ""
}

// readAll reads in pieces, and stops at the first sign that r is no text within the
// limit. So an endless file takes no more memory than the limit, and most take far less.
func readAll(r io.Reader, limit int64) ([]byte, error) {
	tooLong := fmt.Errorf("%w: the limit is %d MiB", ErrTooLong, limit>>20)
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > limit {
			return nil, tooLong
		}
	}
	var pieces [][]byte
	var size int64
	lines := 0
	for {
		piece := make([]byte, min(max(size, 1<<16), 1<<20))
		n, err := io.ReadFull(r, piece)
		piece = piece[:n]
		if size == 0 {
			if err := checkStart(piece); err != nil {
				return nil, err
			}
		}
		pieces = append(pieces, piece)
		size += int64(n)
		lines += bytes.Count(piece, []byte("\n"))
		switch {
		case size > limit:
			return nil, tooLong
		case lines > maxLines:
			return nil, fmt.Errorf("%w: the limit is 25,000,000 lines", ErrTooLong)
		case err == io.EOF || err == io.ErrUnexpectedEOF:
			return bytes.Join(pieces, nil), nil
		case err != nil:
			return nil, err
		}
	}
}

// checkStart reports a file whose start shows that it is no text.
func checkStart(start []byte) error {
	if bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("\xd0\xcf\x11\xe0")) {
		return errors.New("this is a spreadsheet or an archive, not text; save it as CSV")
	}
	e := detect(start)
	if bytes.IndexByte(start, 0) >= 0 && (e == nil || e == charmap.Windows1252) {
		return errBinary
	}
	return nil
}

// detect returns the encoding of data, or nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	starts := func(s string) bool { return bytes.HasPrefix(data, []byte(s)) }
	wide := len(data) >= 2 && len(data)%2 == 0
	switch {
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
