package git

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// A BisectLog is the verdicts of a search by git bisect, as revisions.
type BisectLog struct {
	Good, Skip  []string
	Bad         string // the last
	Paths       []string
	FirstParent bool
}

// ParseBisectLog reads what git bisect log prints. It takes the ends that were given at the
// start from the comments before it, which have them as hashes. All later comments are
// left out, as git bisect replay does.
func ParseBisectLog(text string) (log BisectLog, err error) {
	comment := regexp.MustCompile(`^# (\S+): \[([0-9a-f]+)\]`)
	word := regexp.MustCompile(`(?:'[^']*'|\\.|[^\s'\\])+`) // git quotes as a shell does, with single quotes only
	unquote := strings.NewReplacer(`'\''`, "'", `'\!'`, "!", "'", "")
	terms := map[string]string{"good": "good", "old": "good", "bad": "bad", "new": "bad", "skip": "skip"}
	var verdicts [][2]string
	number, started := 0, false
	for line := range strings.Lines(text) {
		number++
		fields := word.FindAllString(line, -1)
		for i, field := range fields {
			fields[i] = unquote.Replace(field)
		}
		switch m := comment.FindStringSubmatch(line); {
		case m != nil && !started:
			verdicts = append(verdicts, [2]string{m[1], m[2]})
		case strings.HasPrefix(line, "#") || strings.TrimSpace(line) == "":
		case len(fields) < 3 || fields[0] != "git" || fields[1] != "bisect":
			return log, fmt.Errorf("line %d is not from git bisect log", number)
		case fields[2] == "start":
			started = true
			log.readStart(fields[3:], terms)
		default:
			for _, revision := range fields[3:] {
				verdicts = append(verdicts, [2]string{fields[2], revision})
			}
		}
	}
	for _, v := range verdicts {
		switch terms[v[0]] {
		case "good":
			log.Good = append(log.Good, v[1])
		case "bad":
			log.Bad = v[1]
		case "skip":
			log.Skip = append(log.Skip, v[1])
		default:
			return log, fmt.Errorf("%s is not a verdict of this log", words.Quote(v[0]))
		}
	}
	if len(verdicts) == 0 {
		return log, errors.New("it holds no verdict")
	}
	return log, nil
}

// readStart reads the options of git bisect start, and adds the terms that they give.
func (log *BisectLog) readStart(args []string, terms map[string]string) {
	for i, arg := range args {
		option, term, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			term = args[i+1]
		}
		switch option {
		case "--term-good", "--term-old":
			terms[term] = "good"
		case "--term-bad", "--term-new":
			terms[term] = "bad"
		case "--first-parent":
			log.FirstParent = true
		case "--":
			log.Paths = append(log.Paths, args[i+1:]...)
			return
		}
	}
}
