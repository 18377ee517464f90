package searches

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
)

// commandLine returns the command that carries out the search afresh. It is made from the table of options,
// so it is whole even if the flags came from a journal. Commits go by their hashes.
func (s *session) commandLine() string {
	setup, test := *s.asked, s.LastTest()
	given := request{Console: new(console.Console), cmd: s.cmd, build: test.Build, shell: test.Shell, interactive: s.interactive}
	setup.Journal = ""
	if !s.Uncertain() && s.Confirm == 0 && test.Command != nil {
		setup.Confirm = -1
	} else if s.Confirm == 1 {
		setup.Confirm = 0
	}
	if setup.Repeat == 1 {
		setup.Repeat = 0
	}

	var lead string
	var args []string
	switch {
	case setup.Commits != nil:
		c := *setup.Commits
		setup.Commits = &c
		args = []string{"git", ".." + c.Bad}
		if len(c.Good) > 0 {
			args[1], c.Good = c.Good[0]+args[1], c.Good[1:]
		}
		// Paths were typed in a folder, but those to carry have been made to start at the top.
		if folder := filepath.Clean(c.Folder); folder != "." && c.Paths != nil {
			lead, c.Carry = shellLine("cd", "./"+c.Folder)+"\n", nil
			for _, path := range s.Commits.Carry {
				relative, _ := filepath.Rel(folder, path)
				c.Carry = append(c.Carry, relative)
			}
		}
	case setup.Values.Subset:
		args = []string{"subset", setup.Values.Candidates.Name}
	case setup.Values.Range != "":
		args = []string{"run", setup.Values.Range}
	default:
		args = []string{"run"}
	}

	for _, o := range given.table(&setup) {
		args = append(args, flagsOf(o)...)
	}
	if test.Placeholder != nil {
		args = append(args, "--placeholder", *test.Placeholder)
	}
	if test.Command != nil {
		args = append(append(args, "--"), test.Command...)
	}
	return lead + "hilo " + shellLine(args...)
}

// flagsOf returns the arguments that give an option its value. It is the inverse of setOption.
func flagsOf(o option) (args []string) {
	flag := "--" + o.Flag
	add := func(isSet bool, text any) {
		if isSet {
			args = append(args, flag, fmt.Sprint(text))
		}
	}
	switch value := o.Value.(type) {
	case *bool:
		if o.Choices != "" {
			add(*value, strings.Fields(o.Choices)[1])
		} else if *value {
			return []string{flag}
		}
	case **bool:
		if *value != nil {
			return []string{fmt.Sprint(flag, "=", **value)}
		}
	case *string:
		if o.Constant == "" {
			add(*value != "", *value)
		} else if *value == o.Constant {
			return []string{flag}
		}
	case *[]string:
		for _, text := range *value {
			add(true, text)
		}
	case *int:
		add(*value != 0, max(*value, 0)) // A negative number stands for a 0 that is not the default.
	case *float64:
		add(*value != 0, *value)
	case **search.File:
		if *value != nil {
			add(true, (*value).Name)
		}
	case *[]search.Patch:
		for i := range *value {
			add(true, patchName(i))
		}
	}
	return args
}

// patchName is the file that a report has its reader save a patch in.
func patchName(i int) string { return fmt.Sprintf("hilo-%d.patch", i+1) }

// shellLine returns the words of a command as one would type them.
func shellLine(args ...string) string {
	plainWord := regexp.MustCompile(`^(\{\}|[\w./:=@%+,-]+)$`)
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		if !plainWord.MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
