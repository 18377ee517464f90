package probe

import (
	"hash/crc32"
	"slices"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/search/evidence"
)

// comparedLines is how many of the last lines of an output are compared with those of another.
const comparedLines = 100

// HashLines returns a hash of each different line in the tail of an output. It leaves out what differs from
// one run of a failure to the next: the probe's label, all but letters, and each word with a digit or a
// temporary folder in it. Times, addresses and hashes go with those.
func HashLines(tail, label string) []evidence.LineHash {
	hashes := []evidence.LineHash{}
	lines := strings.Split(tail, "\n")
	for _, line := range lines[max(0, len(lines)-comparedLines):] {
		var kept []string
		for word := range strings.FieldsSeq(line) {
			if !strings.ContainsAny(word, "0123456789") && !strings.Contains(word, "tmp") && word != label {
				kept = append(kept, strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })...)
			}
		}
		if kept != nil {
			hashes = append(hashes, evidence.LineHash(crc32.ChecksumIEEE([]byte(strings.Join(kept, " ")))))
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
