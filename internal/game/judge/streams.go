package judge

import "bytes"

// maxKept is how many bytes of one stream are kept. A Java stack trace must fit.
const maxKept = 1 << 20

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-maxKept):]
	return len(p), nil
}

// An answerFinder picks the answers out of a driver's stdout, and drops the rest.
type answerFinder struct {
	found   chan<- string
	pending tail // This has been written since the last answer.
	printed int  // So many bytes have, though pending does not keep them all.
}

func (f *answerFinder) Write(p []byte) (int, error) {
	f.pending.Write(p)
	f.printed += len(p)
	for {
		_, rest, started := bytes.Cut(f.pending, []byte(answerStart))
		if !started {
			// Only the last few bytes can be the beginning of a mark.
			f.pending = f.pending[max(0, len(f.pending)-len(answerStart)):]
			return len(p), nil
		}
		answer, rest, ended := bytes.Cut(rest, []byte(answerEnd))
		if !ended {
			return len(p), nil
		}
		select {
		case f.found <- string(answer):
		default: // There is room for every n, so the solution itself has printed the marks.
		}
		f.pending, f.printed = rest, len(rest)
	}
}

// These marks tell a driver's answers from whatever else a solution prints.
const (
	answerStart = "<hilo-answer>"
	answerEnd   = "</hilo-answer>"
)
