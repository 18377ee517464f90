package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLines is more than the rows of any file, with room for blank lines between them.
const maxLines = 25_000_000

// ReadText reads a whole text of at most limit bytes. It must be UTF-8, or UTF-16 with a byte
// order mark, and may have any line ends. The result is UTF-8 with "\n".
func ReadText(r io.Reader, limit int64) (string, error) {
	data, err := decode(r, limit)
	if err != nil {
		return "", err
	}
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\uFEFF"), "\x1a")
	if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "\xd0\xcf\x11\xe0") {
		return "", errors.New("this is a spreadsheet or an archive, not text; save it as CSV")
	}
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	if !isText(text) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if !isText(line) {
				return "", fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", number)
			}
		}
	}
	return text, nil
}

// isText reports whether s is valid UTF-8 without a zero byte. Such a byte is the sign of
// binary data, or of UTF-16 without a byte order mark.
func isText(s string) bool { return utf8.ValidString(s) && !strings.Contains(s, "\x00") }

// decode reads r in pieces, up to its end or the first piece with a zero byte. So an endless
// file takes no more memory than the limit, and most take far less.
func decode(r io.Reader, limit int64) ([]byte, error) {
	tooLong := fmt.Errorf("%w: the limit is %d MiB", ErrTooLong, limit>>20)
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > limit {
			return nil, tooLong
		}
	}
	const pieceSize = 1 << 16
	r = transform.NewReader(bufio.NewReaderSize(r, pieceSize), unicode.BOMOverride(transform.Nop))
	var pieces [][]byte
	lineCount := 0
	for {
		piece := make([]byte, pieceSize)
		n, err := io.ReadFull(r, piece)
		piece = piece[:n]
		pieces = append(pieces, piece)
		limit -= int64(n)
		lineCount += bytes.Count(piece, []byte("\n"))
		switch {
		case limit < 0:
			return nil, tooLong
		case lineCount > maxLines:
			return nil, fmt.Errorf("%w: the limit is 25,000,000 lines", ErrTooLong)
		case err == io.EOF || err == io.ErrUnexpectedEOF || bytes.IndexByte(piece, 0) >= 0:
			return bytes.Join(pieces, nil), nil
		case err != nil:
			return nil, err
		}
	}
}
