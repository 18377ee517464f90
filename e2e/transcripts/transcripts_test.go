//go:build unix

// Package transcripts runs the sessions of the command that are written down in testdata.
package transcripts

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hilo/hilo/internal/cli"
)

// TestMain puts hilo on the PATH of the tests.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hilo": func() { os.Exit(cli.Main()) }})
}

// TestTranscripts runs the sessions. Besides the usual commands they have
//
//	status N COMMAND...   run it, and expect that exit status
//	refuse PATTERN ARG... expect hilo to exit 2 with one such line on stderr, and no stdout
//	await FILE            wait until the file is there and not empty
//
// They also have the conditions [root], and [reftable] for a git that has that format.
func TestTranscripts(t *testing.T) {
	status := func(ts *testscript.TestScript, _ bool, args []string) {
		got := 0
		var exit *exec.ExitError
		if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
			got = exit.ExitCode()
		} else {
			ts.Check(err)
		}
		if strconv.Itoa(got) != args[0] {
			ts.Fatalf("exit status %d, want %s", got, args[0])
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("HILO_UPDATE") != "",
		Condition: func(name string) (bool, error) {
			switch name {
			case "root":
				return os.Geteuid() == 0, nil
			case "reftable":
				return exec.Command("git", "init", "--ref-format=reftable", t.TempDir()).Run() == nil, nil
			}
			return false, errors.New("there is no such condition")
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status,
			"refuse": func(ts *testscript.TestScript, _ bool, args []string) {
				status(ts, false, append([]string{"2", "hilo"}, args[1:]...))
				if !regexp.MustCompile(`^hilo: .*`+args[0]+`.*\n$`).MatchString(ts.ReadFile("stderr")) || ts.ReadFile("stdout") != "" {
					ts.Fatalf("want one line about %q on stderr, and nothing on stdout", args[0])
				}
			},
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
					if info, err := os.Stat(ts.MkAbs(args[0])); err == nil && info.Size() > 0 {
						return
					}
				}
				ts.Fatalf("%s never appeared", args[0])
			},
		},
	})
}
