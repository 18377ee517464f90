//go:build unix

package probe

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hilo/hilo"
)

func TestLabelsAreNeverRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, label := range []string{"12", "a  b", "$(touch pwned)", "`touch pwned`", "'; touch pwned; '", `"; touch pwned; "`, "*", `\`, "{}", "a\nb"} {
		for _, line := range []string{
			`printf %s {}`, `printf %s "{}"`, `printf %s '{}'`, `printf %s "$(printf %s {})"`, `printf %s "$(printf %s "{}")"`,
			`: "'" \"; printf %s {}`, `printf %s "$HILO_VALUE"`, "# it's {}\nprintf %s {}", "printf %s \"`printf %s {}`\"",
		} {
			if _, out, err := (Command{Args: []string{line}, Shell: true}).Run(t.Context(), label); out != label {
				t.Errorf("%s with %q prints %q, %v", line, label, out, err)
			}
		}
		if _, out, err := (Command{Args: []string{"env", "sh", "-ec", "printf %s {}"}}).Run(t.Context(), label); out != label {
			t.Errorf("%q in the line of a shell prints %q, %v", label, out, err)
		}
		if _, out, err := (Command{Args: []string{"printf", "%s", "<{}>"}}).Run(t.Context(), label); out != "<"+label+">" {
			t.Errorf("%q without a shell prints %q, %v", label, out, err)
		}
	}
	if _, err := os.Stat("pwned"); err == nil {
		t.Error("a label was run")
	}
}

// The probe's child holds a FIFO open, so reading that ends when the child does.
func TestNoChildOutlivesItsProbe(t *testing.T) {
	for how, script := range map[string]string{
		"timeout": `trap "" TERM; sleep 600 >&3 & wait`, "interrupt": "sleep 600 >&3 & wait", "exit": "sleep 600 >&3 &",
	} {
		fifo := filepath.Join(t.TempDir(), "fifo")
		if err := syscall.Mkfifo(fifo, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		c := Command{Args: []string{"exec 3>{};", script}, Shell: true}
		if how == "timeout" {
			c.Timeout = time.Second
		}
		gone := make(chan error)
		go func() {
			f, err := os.Open(fifo)
			if how == "interrupt" {
				cancel()
			}
			if err == nil {
				_, err = io.ReadAll(f)
				f.Close()
			}
			gone <- err
		}()
		exit, _, err := c.Run(ctx, fifo)
		if errors.Is(err, context.Canceled) != (how == "interrupt") || (exit.Timeout > 0) != (how == "timeout") {
			t.Errorf("%s: %v, %v", how, exit, err)
		}
		select {
		case err := <-gone:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(time.Minute):
			t.Errorf("%s: the child still runs", how)
		}
		cancel()
	}
}

func TestRules(t *testing.T) {
	status := func(code int) Exit { return Exit{Status: &code} }
	custom := Rules{OnSignal: hilo.Skip, OnTimeout: hilo.Fail}
	if err := errors.Join(custom.Assign("0, 125-127,137", hilo.Fail), custom.Assign("3..4", hilo.Skip)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		exit          Exit
		plain, custom hilo.Verdict
	}{
		{status(0), hilo.Pass, hilo.Fail}, {status(1), hilo.Fail, hilo.Fail}, {status(4), hilo.Fail, hilo.Skip},
		{status(124), hilo.Fail, hilo.Fail}, {status(125), hilo.Skip, hilo.Fail}, {status(126), Stop, hilo.Fail},
		{status(127), Stop, hilo.Fail}, {status(128), Stop, hilo.Skip}, {Exit{Signal: 9}, Stop, hilo.Fail},
		{Exit{Signal: 11}, Stop, hilo.Skip}, {Exit{Timeout: 1}, Stop, hilo.Fail},
	} {
		plain, err := Rules{}.Judge(c.exit)
		if other, _ := custom.Judge(c.exit); plain != c.plain || other != c.custom || (err != nil) != (plain == Stop) {
			t.Errorf("%v: %v and %v, error %v", c.exit, plain, other, err)
		}
	}
	for list, want := range map[string]string{"256": "not a status", "5-2": "not a status", "1,": "not a status", "137": "both"} {
		if err := custom.Assign(list, hilo.Skip); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", list, err)
		}
	}
}
