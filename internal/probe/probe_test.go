//go:build unix

package probe

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// The probe's child holds a FIFO open, so reading that ends when the child does.
func TestNoChildOutlivesItsProbe(t *testing.T) {
	for how, script := range map[string]string{
		"timeout": `trap "" TERM; sleep 600 >&3 & wait`, "interrupt": "sleep 600 >&3 & wait", "exit": "sleep 600 >&3 &",
		"timeout of a nested group": "timeout 600 sleep 600 >&3; :",
	} {
		fifo := filepath.Join(t.TempDir(), "fifo")
		if err := syscall.Mkfifo(fifo, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		c := Command{Args: []string{"exec 3>{};", script}, Shell: true, Placeholder: DefaultPlaceholder}
		if _, err := exec.LookPath("timeout"); err != nil && strings.HasPrefix(script, "timeout") {
			cancel()
			continue
		}
		if strings.HasPrefix(how, "timeout") {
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
		exit, err := c.Run(ctx, fifo)
		if errors.Is(err, context.Canceled) != (how == "interrupt") || (exit.Timeout > 0) != (c.Timeout > 0) {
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
	status := func(code int) evidence.Exit { return evidence.Exit{Status: &code} }
	custom := Rules{OnSignal: evidence.Skip, OnTimeout: evidence.Fail}
	if err := errors.Join(custom.Assign("0, 125-127,137", evidence.Fail), custom.Assign("3..4", evidence.Skip)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		exit          evidence.Exit
		plain, custom evidence.Verdict
	}{
		{status(0), evidence.Pass, evidence.Fail}, {status(1), evidence.Fail, evidence.Fail}, {status(4), evidence.Fail, evidence.Skip},
		{status(124), evidence.Fail, evidence.Fail}, {status(125), evidence.Skip, evidence.Fail}, {status(126), evidence.None, evidence.Fail},
		{status(127), evidence.None, evidence.Fail}, {status(128), evidence.None, evidence.Skip}, {evidence.Exit{Signal: 9}, evidence.None, evidence.Fail},
		{evidence.Exit{Signal: 11}, evidence.None, evidence.Skip}, {evidence.Exit{Timeout: 1}, evidence.None, evidence.Fail},
	} {
		plain, err := Rules{}.Judge(c.exit)
		if other, _ := custom.Judge(c.exit); plain != c.plain || other != c.custom || (err != nil) != (plain == evidence.None) {
			t.Errorf("%v: %v and %v, error %v", c.exit, plain, other, err)
		}
	}
	for list, want := range map[string]string{"256": "not a status", "5-2": "not a status", "1,": "not a status", "137": "both"} {
		if err := custom.Assign(list, evidence.Skip); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", list, err)
		}
	}
}

// A cancellingWriter interrupts the search once the probe is gone, and then fails.
type cancellingWriter struct{ cancel func() }

func (w cancellingWriter) Write([]byte) (int, error) {
	w.cancel()
	return 0, errors.New("the disk is full")
}

func TestAProbeThatHasExitedKeepsItsResult(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip("there is no setsid")
	}
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const line = `mkfifo ready; setsid sh -c 'echo >ready; while kill -0 $0 2>/dev/null; do :; done; echo late; sleep 2' $$ & read r <ready; exit 3`
	r, err := Command{Args: []string{line}, Shell: true, Output: cancellingWriter{cancel}}.Run(ctx, "1")
	if err != nil || r.Exit.String() != "exit 3" || ctx.Err() != nil && r.Lost == nil {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestScriptsThatCannotStartNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"exit 0\n": "needs a first line such as #!", "\uFEFF#!/bin/sh\n": "nothing before it", "#!/absent/sh\n": `names "/absent/sh"`,
		"#!/bin/sh\r\n": "CRLF", "#!/usr/bin/env sh\r\n": "CRLF", "#!/bin/sh -e\r\n": "CRLF",
	} {
		if err := os.WriteFile("script", []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
		if _, err := (Command{Args: []string{"./script"}}).Run(t.Context(), "1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestOnlyAKillIsTakenForALackOfMemory(t *testing.T) {
	for code, want := range map[int]bool{137: true, 128: false, 139: false, 255: false} {
		if _, err := (Rules{}).Judge(evidence.Exit{Status: &code}); strings.Contains(err.Error(), "memory") != want || code == 255 && strings.Contains(err.Error(), "--on-signal") {
			t.Errorf("exit %d: %v", code, err)
		}
	}
}
