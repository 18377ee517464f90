package probe

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FileVariable names the file that has the members of a set, one a line.
const FileVariable = "HILO_FILE"

// CheckForSets reports a placeholder that cannot become one argument for each member, and a member
// that c might not get just as it is.
func (c Command) CheckForSets(members []string) error {
	if !c.UsesPlaceholder() {
		return nil
	}
	roles := roles(c.Args)
	for i, arg := range c.Args {
		standsAlone := arg == c.Placeholder && i > 0 && roles[i] == role{}
		switch {
		case c.Shell || strings.Contains(arg, c.Placeholder) && !standsAlone:
			return fmt.Errorf(`%s becomes one argument for each member, so it must stand alone, and outside any line of shell; `+
				`read the file that %s names, or write: sh -c '… "$@"' sh %[1]s`, c.Placeholder, FileVariable)
		case standsAlone && roles[i-1].shell != "":
			return fmt.Errorf(`the first member would become $0, which "$@" leaves out; write: %s -c '… "$@"' %[1]s %s`, roles[i-1].shell, c.Placeholder)
		}
	}
	return c.Check(members)
}

// withMembers returns c with the members in place of each placeholder, and in a file that remove removes.
func (c Command) withMembers(members []string) (_ Command, remove func(), err error) {
	dir, err := filepath.Abs(os.TempDir()) // The command may change its folder.
	if err != nil {
		return c, nil, err
	}
	file, err := os.CreateTemp(dir, "hilo-set-")
	if err != nil {
		return c, nil, err
	}
	remove = func() { os.Remove(file.Name()) }
	var text strings.Builder
	for _, member := range members {
		text.WriteString(member + "\n")
	}
	_, err = file.WriteString(text.String())
	if err := errors.Join(err, file.Close()); err != nil {
		remove()
		return c, nil, err
	}

	var args []string
	for _, arg := range c.Args {
		if arg == c.Placeholder && arg != "" {
			args = append(args, members...)
		} else {
			args = append(args, arg)
		}
	}
	c.Args = args
	c.Placeholder = "" // A member that has one stays as it is.
	c.Env = append(slices.Clip(c.Env), FileVariable+"="+file.Name())
	return c, remove, nil
}
