package judge

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Rename puts the user's name for the file in place of that of its copy, in a tool's output.
func (s Source) Rename(output string) string {
	return regexp.MustCompile(`(?:\.[/\\])?`+copyName+`\.[a-z]+`).ReplaceAllLiteralString(output, s.Path)
}

// CompileErrors returns what the output of a failed build says about the solution.
func (s Source) CompileErrors(output string) string {
	if s.noise != "" {
		output = regexp.MustCompile(`(?m)^(?:`+s.noise+`).*\n?`).ReplaceAllString(output, "")
	}
	return s.Rename(output)
}

// Crash finds two things in the stderr of a crash: what went wrong, and the innermost of the user's
// own lines that it names, with the text of that line. Either is empty if it is not there.
func (s Source) Crash(stderr string) (cause, place string) {
	// The report is the last thing on stderr, and what comes before it may be debugging.
	causes := regexp.MustCompile(s.cause).FindAllStringSubmatch(stderr, -1)
	if causes != nil {
		cause = s.Rename(causes[len(causes)-1][1])
	}

	places := regexp.MustCompile(copyName+`\.[a-z]+(?::|", line )(\d+)`).FindAllStringSubmatch(stderr, -1)
	lines := strings.Split(s.text, "\n")
	for _, match := range places {
		number, _ := strconv.Atoi(match[1])
		if number < 1 || number > len(lines) { // It is in a driver that follows the user's text.
			continue
		}
		place = fmt.Sprintf("%s:%d: %s", s.Path, number, strings.TrimSpace(lines[number-1]))
		if !s.innermostLast {
			break
		}
	}
	return cause, place
}
