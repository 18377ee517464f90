package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/words"
)

// A Result is a verdict in a word.
type Result string

// These are the results.
const (
	Right        Result = "right"
	WrongAnswer  Result = "wrong-answer"
	NotANumber   Result = "not-a-number"
	NoOutput     Result = "no-output"
	Crash        Result = "crash"
	Timeout      Result = "timeout"
	StateLeak    Result = "state-leak"
	CompileError Result = "compile-error"
)

// A Verdict is what the judge has found.
type Verdict struct {
	Result Result `json:"result"`

	// The solution fails on N. Got is missing if it gave nothing.
	N        uint64       `json:"n,omitempty"`
	Expected *hilo.Amount `json:"expected,omitempty"`
	Got      string       `json:"got,omitempty"`

	// These are IDs of classic mistakes. The answers single out Mistake. If they do not, each of
	// the Candidates would give them, but so might other code.
	Mistake    string   `json:"mistake,omitempty"`
	Candidates []string `json:"candidates,omitempty"`

	// Text is the whole verdict, in paragraphs. One of several lines is already laid out.
	Text []string `json:"text"`
}

// notCompiled returns the verdict on a file that does not build.
func notCompiled(e buildError) Verdict {
	const maxLines = 30
	lines := strings.Split(strings.TrimRight(string(e), "\r\n"), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "…")
	}
	return Verdict{Result: CompileError, Text: []string{"Compile error:" + indented(lines)}}
}

// String lays the verdict out for a terminal, without a last line end. Its first line is never broken,
// so that it can be searched for.
func (v Verdict) String() string {
	paragraphs := slices.Clone(v.Text)
	for i, text := range paragraphs {
		if i > 0 && !strings.Contains(text, "\n") {
			paragraphs[i] = strings.TrimSpace(explain.Wrap(text))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// fail sets the result, and the answer that has led to it.
func (v *Verdict) fail(result Result, a answer) {
	v.Result, v.N, v.Expected, v.Got = result, a.n, &a.cost, a.text
}

// say adds a paragraph.
func (v *Verdict) say(format string, args ...any) {
	v.Text = append(v.Text, fmt.Sprintf(format, args...))
}

// addCrash adds where a run has crashed if that is known, and else the end of its stderr.
func (v *Verdict) addCrash(r run) {
	const maxLines = 12
	lines := strings.Split(strings.TrimSpace(r.Errors), "\n")
	switch {
	case r.Place != "" && r.Cause != "":
		v.say("It stops here:%s", indented([]string{r.Place, r.Cause}))
	case r.Cause != "":
		v.say("It stops with:%s", indented([]string{r.Cause}))
	case lines[0] != "":
		v.say("Its stderr ends with:%s", indented(lines[max(0, len(lines)-maxLines):]))
	}
}

// indented starts a new line for each line of a user's text, and keeps that from steering a terminal.
func indented(lines []string) string {
	const maxWidth = 301 // That is 300 characters, and an ellipsis.
	var b strings.Builder
	for _, line := range lines {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "        ")
		b.WriteString(strings.TrimRight("\n  "+words.Printable(words.Shorten(line, maxWidth)), " "))
	}
	return b.String()
}
