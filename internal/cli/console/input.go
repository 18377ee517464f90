package console

import (
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/hilo/hilo/internal/input"
)

// ClaimStdin hands stdin to its one user.
func (c *Console) ClaimStdin(user string) (*os.File, error) {
	if c.stdinUsedBy != "" {
		return nil, fmt.Errorf("stdin cannot serve both %s and %s; give one of them a file", c.stdinUsedBy, user)
	}
	c.stdinUsedBy = user
	return c.Stdin, nil
}

// ClaimKeyboard returns where a person's answers come from. That is stdin, or the terminal
// if stdin has served as a file.
func (c *Console) ClaimKeyboard(user string) (*os.File, error) {
	stdin, taken := c.ClaimStdin(user)
	if taken == nil {
		return stdin, nil
	}
	name := "/dev/tty"
	if runtime.GOOS == "windows" {
		name = "CONIN$"
	}
	terminal, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("there is no terminal to ask, and %w", taken)
	}
	return terminal, nil
}

// FileName returns what messages call the file at path.
func FileName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// ReadText reads a text file of at most limit bytes, or stdin for "-". user is what needs it.
func (c *Console) ReadText(user, path string, limit int64) (string, error) {
	return ReadFile(c, user, path, limit, func(text string) (string, error) { return text, nil })
}

// ReadFile reads a file as [Console.ReadText] does, and parses it.
func ReadFile[T any](c *Console, user, path string, limit int64, parse func(string) (T, error)) (result T, err error) {
	r, err := c.open(user, path)
	if err != nil {
		return result, err
	}
	defer r.Close()
	text, err := input.ReadText(r, limit)
	if err == nil {
		result, err = parse(text)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", FileName(path), err)
	}
	return result, err
}

// ReadBytes is [Console.ReadText] for a file whose bytes must stay as they are.
func (c *Console) ReadBytes(user, path string, limit int64) ([]byte, error) {
	r, err := c.open(user, path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is longer than %d MiB", FileName(path), limit>>20)
	}
	return data, err
}

func (c *Console) open(user, path string) (io.ReadCloser, error) {
	if path != "-" {
		return os.Open(path)
	}
	r, err := c.ClaimStdin(user)
	return io.NopCloser(r), err
}
