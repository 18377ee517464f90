package judge

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// rename puts the user's name for the file in place of that of its copy in dir, in a tool's output. It
// also takes dir off the front of other paths.
func (s Source) rename(output, dir string) string {
	output = strings.NewReplacer("file://"+dir+"/", "", dir+string(filepath.Separator), "").Replace(output)
	return regexp.MustCompile(`(?:\.[/\\])?`+copyName+`\.[a-z]+`).ReplaceAllLiteralString(output, s.path)
}

// compileErrors returns what the output of a failed build in dir says about the solution.
func (s Source) compileErrors(output, dir string) buildError {
	return buildError(s.rename(regexp.MustCompile(noise).ReplaceAllString(output, ""), dir))
}

// placeCrash puts the stderr of a run in dir in terms of the user's own file. After a crash it looks there
// for two things: what went wrong, and the innermost of the user's own lines, with the text of that line.
func (s Source) placeCrash(r *run, dir string) {
	stderr := r.Errors
	r.Errors = s.rename(stderr, dir)
	if r.Crash == "" {
		return
	}
	// The report is the last thing on stderr, and what comes before it may be debugging.
	for _, match := range regexp.MustCompile(s.cause).FindAllStringSubmatch(r.Errors, -1) {
		r.Cause = match[1]
	}

	lines := strings.Split(s.text, "\n")
	for _, match := range regexp.MustCompile(copyName+`\.[a-z]+(?::|:line |", line )(\d+)`).FindAllStringSubmatch(stderr, -1) {
		number, _ := strconv.Atoi(match[1])
		isOwn := 1 <= number && number <= len(lines) // A later line is in a driver that follows the user's text.
		if isOwn && (r.Place == "" || s.innermostLast) {
			r.Place = fmt.Sprintf("%s:%d: %s", s.path, number, strings.TrimSpace(lines[number-1]))
		}
	}
}
