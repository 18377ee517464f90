package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"

	"golang.org/x/term"

	"github.com/hilo/hilo/internal/input/textfile"
)

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// colour reports whether results may be coloured. Of Windows consoles, only
// Windows Terminal is sure to understand that.
func (a *app) colour() bool {
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}

func (a *app) printJSON(v any) error {
	e := json.NewEncoder(a.out)
	e.SetEscapeHTML(false)
	return e.Encode(v)
}

// claimStdin hands stdin to its one user.
func (a *app) claimStdin(user string) (io.Reader, error) {
	if a.stdinUsedBy != "" {
		return nil, fmt.Errorf("stdin cannot serve both %s and %s; give one of them a file", a.stdinUsedBy, user)
	}
	a.stdinUsedBy = user
	return a.stdin, nil
}

// readFile reads a text file, or stdin for "-", and parses it.
func readFile[T any](a *app, user, path string, limit int64, parse func(string) (T, error)) (result T, err error) {
	name := path
	if path == "-" {
		name = "stdin"
	}
	text, err := a.remembered(user+" "+path, func() ([]string, error) {
		r, err := a.open(user, path)
		if err != nil {
			return nil, err
		}
		defer r.Close()
		text, err := textfile.Read(r, limit)
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return []string{text}, err
	})
	if err != nil {
		return result, err
	} else if result, err = parse(text[0]); err != nil {
		return result, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

func (a *app) open(user, path string) (io.ReadCloser, error) {
	if path != "-" {
		return os.Open(path)
	}
	r, err := a.claimStdin(user)
	return io.NopCloser(r), err
}
