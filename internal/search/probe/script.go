package probe

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

// Why a script does not start. The system's own errors for that mislead.

// interpreter returns the words after the #! of the script at path, and whether that
// line ends in a carriage return.
func interpreter(dir, path string) (words []string, crlf bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 256))
	line, _, _ := strings.Cut(string(start), "\n")
	if line, ok := strings.CutPrefix(line, "#!"); ok {
		return strings.Fields(line), strings.HasSuffix(line, "\r")
	}
	return nil, false
}

// checkLineEnds reports a script whose first line cannot work for its Windows line
// end. Some would exit with a status that passes for a fail.
func checkLineEnds(dir, path string) error {
	words, crlf := interpreter(dir, path)
	if !crlf || len(words) == 0 || os.PathSeparator != '/' {
		return nil
	}
	if name := program(words[0]); len(words) == 1 || isShell(name) || name == "env" && len(words) == 2 {
		return fmt.Errorf("%s has Windows line ends (CRLF), which spoil its #! line; convert them, as dos2unix does", path)
	}
	return nil
}

// explainStart adds the likely cause to the error with which a command did not start.
func (c Command) explainStart(path string, err error) error {
	switch words, _ := interpreter(c.Dir, path); {
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%w; a script needs a first line such as #!/bin/sh, with nothing before it", err)
	case errors.Is(err, fs.ErrNotExist) && len(words) > 0:
		return fmt.Errorf("the #! line of %s names %q, which is not there", path, words[0])
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; if it is a script, chmod +x makes it a program", err)
	case len(c.Args) == 1 && strings.Contains(c.Args[0], " "):
		return fmt.Errorf("%w; if that is a line of shell, add --shell", err)
	}
	return err
}

// Files returns the words of c that may name files: those that it would run as scripts,
// and the others.
func (c Command) Files() (scripts, others []string) {
	runs := true // the next word that is no option
	for i, role := range roles(c.Args) {
		parts := c.Args[i : i+1]
		if c.Shell || role.shell != "" {
			parts, runs = regexp.MustCompile(`[;&|(\n]|[^\s;&|()<>'"]+`).FindAllString(c.Args[i], -1), runs || role.shell != ""
		}
		for _, word := range parts {
			switch name := program(word); {
			case strings.Contains(";&|(\n", word):
				runs = true
			case isShell(name) || codeOptions(name) != "" || word == "." || word == "exec":
				runs = true
			case strings.HasPrefix(word, "-"):
			case runs:
				scripts, runs = append(scripts, word), false
			default:
				others = append(others, word)
			}
		}
	}
	return scripts, others
}
