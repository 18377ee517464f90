package probe

import (
	"context"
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
		case standsAlone && roles[i-1].isLine:
			return fmt.Errorf(`the first member would become $0, which "$@" leaves out; write: %s -c '… "$@"' %[1]s %s`, roles[i-1].program, c.Placeholder)
		}
	}
	return c.Check(members)
}

// runOnSet is [Command.Run] with the members in place of each placeholder, and their lines in a file.
func (c Command) runOnSet(ctx context.Context, label string, members, lines []string) (Result, error) {
	dir, _ := filepath.Abs(os.TempDir()) // The command may change its folder.
	file, err := os.CreateTemp(dir, "hilo-set-")
	if err != nil {
		return Result{}, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(strings.Join(append(slices.Clip(lines), ""), "\n"))
	if err := errors.Join(err, file.Close()); err != nil {
		return Result{}, err
	}
	for i, arg := range slices.Backward(c.Args) {
		if arg == c.Placeholder && arg != "" {
			c.Args = slices.Concat(c.Args[:i], members, c.Args[i+1:])
		}
	}
	c.Placeholder = "" // A member that has one stays as it is.
	c.added = append(c.added, FileVariable+"="+file.Name())
	return c.Run(ctx, label)
}
