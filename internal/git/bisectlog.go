package git

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/words"
)

// A logReader gathers a bisect log line by line.
type logReader struct {
	log      *search.Commits
	repo     *Repo
	terms    map[string]string // It maps each word for a verdict to good, bad or skip.
	verdicts []loggedVerdict
	started  bool
}

// A loggedVerdict is a verdict in the log's own terms.
type loggedVerdict struct{ term, revision string }

// ReadBisectLog adds to the commits of a search what git bisect log prints, also as it is pasted into a mail
// or an issue. It takes the ends that were given at the start from the comments before it, which
// have them as hashes. All later comments are left out, as git bisect replay does.
func (r *Repo) ReadBisectLog(text string, log *search.Commits) error {
	var (
		comment = regexp.MustCompile(`^# (\S+): \[([0-9a-f]+)\]`)
		command = regexp.MustCompile(`^(?:.*?[$%#>❯]\s+)??git(?:\s+|-)bisect\s+(.*)`) // A prompt may come first.
		mention = regexp.MustCompile(`git[ -]bisect +(start|good|bad|old|new|skip)\b`)
		border  = regexp.MustCompile("^(```.*|~~~.*|--+|</.*>|.*[$%#>❯]|)$") // It is a fence, a bare prompt or nothing.
	)
	l := logReader{
		log:   log,
		repo:  r,
		terms: map[string]string{"good": "good", "old": "good", "bad": "bad", "new": "bad", "skip": "skip"},
	}

	// Other text is passed over, such as a greeting or the rest of a wrapped comment. But it may
	// not hold a verdict, nor follow a command directly, since it may be the rest of that.
	firstOther := 0
	afterCommand := -1 // This is the line that follows the last command.
	for i, line := range strings.Split(text, "\n") {
		line = unquoteLine(line)
		switch {
		case strings.HasPrefix(line, "#"):
			if m := comment.FindStringSubmatch(line); m != nil && !l.started {
				l.verdicts = append(l.verdicts, loggedVerdict{m[1], m[2]})
			}
		case command.MatchString(line):
			args := shellWords(command.FindStringSubmatch(line)[1])
			if len(args) == 0 || args[0] == "log" || args[0] == "reset" {
				continue
			}
			switch {
			case args[0] == "start":
				l.readStart(args[1:])
			case len(args) == 1:
				return fmt.Errorf("line %d: %s names no commit; give what git bisect log prints", i+1, words.Quote("git bisect "+args[0]))
			default:
				for _, revision := range args[1:] {
					l.verdicts = append(l.verdicts, loggedVerdict{args[0], revision})
				}
			}
			afterCommand = i + 1
		case border.MatchString(line):
		case i == afterCommand:
			return fmt.Errorf("line %d is not from git bisect log; if it is the rest of line %d, join them", i+1, i)
		case mention.MatchString(line):
			return fmt.Errorf("line %d is not from git bisect log, but may hold a verdict; leave only the command, or remove the line", i+1)
		default:
			firstOther = cmp.Or(firstOther, i+1)
		}
	}
	switch {
	case len(l.verdicts) > 0:
		return l.finish()
	case firstOther > 0:
		return fmt.Errorf("it holds no verdict, and line %d is not from git bisect log", firstOther)
	}
	return errors.New("it holds no verdict")
}

// unquoteLine returns a line without its indentation, the quoting of a mail, and the marks of
// code in Markdown.
func unquoteLine(line string) string {
	line = strings.ReplaceAll(line, "\u00a0", " ")
	line = strings.TrimSpace(strings.TrimLeft(line, " \t>|"))
	if strings.HasPrefix(line, "`") && strings.HasSuffix(line, "`") {
		return strings.Trim(line, "`")
	}
	return line
}

// shellWords returns the words of a command up to any comment. git quotes as a shell does, with
// single quotes only.
func shellWords(command string) (args []string) {
	unquote := strings.NewReplacer(`'\''`, "'", `'\!'`, "!", "'", "")
	word := regexp.MustCompile(`(?:'[^']*'|\\.|[^\s'\\])+`)
	for _, arg := range word.FindAllString(command, -1) {
		if strings.HasPrefix(arg, "#") {
			break
		}
		args = append(args, unquote.Replace(arg))
	}
	return args
}

// readStart reads the arguments of git bisect start: options, revisions, and then paths.
func (l *logReader) readStart(args []string) {
	// Without a --, the paths start at the first operand that is no revision. git has written a
	// comment for each revision, but a paste may lack some, and then the repository has to tell.
	commented := len(l.verdicts)
	allCommented := commented >= 2
	hasDashes := slices.Contains(args, "--")
	l.started = true

	for i := 0; i < len(args); i++ {
		option, term, joined := strings.Cut(args[i], "=")
		if strings.HasPrefix(option, "--term-") && !joined && i+1 < len(args) {
			i++
			term = args[i]
		}
		switch {
		case option == "--term-good", option == "--term-old":
			l.terms[term] = "good"
		case option == "--term-bad", option == "--term-new":
			l.terms[term] = "bad"
		case option == "--first-parent":
			l.log.FirstParent = true
		case option == "--":
			l.addPaths(args[i+1:])
			return
		case strings.HasPrefix(option, "--"), hasDashes:
		case commented > 0:
			commented--
		case allCommented || !l.repo.reader().succeeds("rev-parse", "--verify", args[i]+"^{commit}"):
			l.addPaths(args[i:])
			return
		}
	}
}

// addPaths adds pathspecs of git bisect, which reads them from the top of the work tree, so that
// they mean the same in any folder.
func (l *logReader) addPaths(specs []string) {
	// The groups are the long form of magic, the short form, and the path.
	parts := regexp.MustCompile(`^(?::\((.*?\))|:([/!^]*):?)?(.*)`)
	for _, spec := range specs {
		m := parts.FindStringSubmatch(spec)
		magic := ":/" + strings.ReplaceAll(m[2], "/", "")
		if m[1] != "" {
			magic = ":(top," + m[1]
		} else if path.IsAbs(spec) {
			magic = ""
		}

		// From the top, git does not tidy a path, and would take the start of some for more magic.
		spec = path.Clean(m[3])
		if spec == "." {
			spec = ""
		}
		if strings.IndexAny(spec, "!\"#%&',-:;<=>@^_`~") == 0 && !strings.HasSuffix(magic, ")") {
			magic += ":"
		}
		l.log.Paths = append(l.log.Paths, magic+spec)
	}
}

// finish sorts the verdicts by their terms, which are all known by now.
func (l *logReader) finish() error {
	for _, v := range l.verdicts {
		switch l.terms[v.term] {
		case "good":
			l.log.Good = append(l.log.Good, v.revision)
		case "bad":
			l.log.LoggedBad = v.revision
		case "skip":
			l.log.Skip = append(l.log.Skip, v.revision)
		default:
			return fmt.Errorf("%s is not a verdict of this log", words.Quote(v.term))
		}
	}
	return nil
}
