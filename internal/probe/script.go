package probe

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// This file finds the script of a command, and says why one does not start. The system's own
// errors for that mislead.

// interpreter returns the words after the #! of the script at path, and whether that
// line ends in a carriage return.
func interpreter(dir, path string) (words []string, crlf bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	f, _ := os.Open(path) // Nothing can be read from a nil file.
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
	name := program(words[0])
	if len(words) == 1 || isShell(name) || name == "env" && len(words) == 2 {
		return fmt.Errorf("the command cannot start: %s has Windows line ends (CRLF), which spoil its #! line; convert them, as dos2unix does", path)
	}
	return nil
}

// explainStart adds the likely cause to the error with which a command did not start.
func (c Command) explainStart(path string, err error) error {
	words, _ := interpreter(c.Dir, path)
	isWholeLine := !c.Shell && len(c.Args) == 1 && strings.Contains(c.Args[0], " ")
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%w; a script needs a first line such as #!/bin/sh, with nothing before it", err)
	case errors.Is(err, fs.ErrNotExist) && len(words) > 0:
		return fmt.Errorf("the #! line of %s names %q, which is not there", path, words[0])
	case errors.Is(err, syscall.E2BIG):
		return fmt.Errorf("%w; hilo subset also lists the members in the file that %s names", err, FileVariable)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; if it is a script, chmod +x makes it a program", err)
	case isWholeLine && c.Placeholder == "":
		return fmt.Errorf("%w; leave out the quotes around the command", err)
	case isWholeLine:
		return fmt.Errorf("%w; if that is a line of shell, add --shell", err)
	}
	return err
}

// Script returns which argument of c names the script or the program that it runs by its
// path, or -1.
func (c Command) Script() int {
	name := program(c.Args[0])
	switch {
	case c.Shell || hasLine(c.Args):
	case isShell(name) || isInterpreter(name):
		if i := slices.IndexFunc(c.Args[1:], isOperand); i >= 0 {
			return i + 1
		}
	case strings.ContainsAny(c.Args[0], `/\`):
		return 0
	}
	return -1
}

// Words returns the words of c, with those of any line of shell in it.
func (c Command) Words() (all []string) {
	for i, role := range roles(c.Args) {
		if !c.Shell && !role.isLine {
			all = append(all, c.Args[i])
			continue
		}
		all = append(all, regexp.MustCompile(`[^\s;&|()<>'"]+`).FindAllString(c.Args[i], -1)...)
	}
	return all
}
