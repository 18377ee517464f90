//go:build unix

package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/hilo/hilo/internal/search/evidence"
)

// proberOf returns a prober that runs a line of shell.
func proberOf(line string) *Prober {
	return &Prober{Test: &Command{Args: []string{line}, Shell: true}, Label: func(uint64) string { return "1" }}
}

// refuseKills has the system treat every process as another user's, for the rest of a test.
func refuseKills(t *testing.T) {
	kill = func(pid int, _ syscall.Signal) error {
		if err := syscall.Kill(pid, 0); err != nil {
			return err
		}
		return syscall.EPERM
	}
	killProcess = func(p *os.Process) error { return kill(p.Pid, syscall.SIGKILL) }
	t.Cleanup(func() { kill, killProcess = syscall.Kill, (*os.Process).Kill })
}

func TestARefusedKillIsReportedAndKeepsTheVerdict(t *testing.T) {
	refuseKills(t)
	stuck := proberOf("exec sleep 600")
	stuck.Test.Timeout = time.Millisecond
	stuck.OnTimeout = evidence.Fail
	for _, p := range []*Prober{proberOf("sleep 600 >/dev/null 2>&1 & exit 1"), stuck} {
		o, err := p.Probe(t.Context(), 1, 1)
		named := regexp.MustCompile(`process (\d+) \(sleep\)`).FindStringSubmatch(fmt.Sprint(err))
		if named == nil || !errors.Is(err, evidence.ErrStillRunning) {
			t.Fatalf("%q: %v", p.Test.Args, err)
		}
		pid, _ := strconv.Atoi(named[1])
		syscall.Kill(pid, syscall.SIGKILL)
		if o.Verdict != evidence.Fail {
			t.Errorf("%q: %v, %v", p.Test.Args, o.Verdict, err)
		}
	}
}

func TestAProcessThatEndsByItselfIsNoSurvivor(t *testing.T) {
	refuseKills(t)
	cmd := exec.Command("sleep", "0.05")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait() // Until then it is a zombie.
	if err := survivorAmong([]int{cmd.Process.Pid}); err != nil {
		t.Error(err)
	}
}

func TestAnObservationHasTheLastLines(t *testing.T) {
	o, err := proberOf(`printf '%s\r\n' 1 2 3 4 5 6 7 8 9 10 11; echo ' 12' >&2; echo`).Probe(t.Context(), 1, 1)
	if want := "3\n4\n5\n6\n7\n8\n9\n10\n11\n 12"; o.Output != want {
		t.Errorf("%q, %v", o.Output, err)
	}
}

// fileTerminal returns a terminal of two files, at which the given text is typed.
func fileTerminal(t *testing.T, typed string) *Terminal {
	dir := t.TempDir()
	errWrite := os.WriteFile(filepath.Join(dir, "in"), []byte(typed), 0o666)
	in, errIn := os.Open(filepath.Join(dir, "in"))
	out, errOut := os.Create(filepath.Join(dir, "out"))
	if err := errors.Join(errWrite, errIn, errOut); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		in.Close()
		out.Close()
	})
	return &Terminal{in, out}
}

func TestAnInteractiveProbeHasTheTerminal(t *testing.T) {
	var log strings.Builder
	p := proberOf(`read answer; test -p /dev/stdout && echo piped; echo "got $answer" >&2; exit $answer`)
	p.Test.Terminal = fileTerminal(t, "0\n1\n")
	first, err1 := p.Probe(t.Context(), 1, 1)
	p.Test.Output = &log
	second, err2 := p.Probe(t.Context(), 1, 1)
	if first.Verdict != evidence.Pass || second.Verdict != evidence.Fail {
		t.Errorf("%v, %v and %v, %v", first.Verdict, err1, second.Verdict, err2)
	}
	shown, _ := os.ReadFile(p.Test.Terminal.Out.Name())
	if string(shown) != "got 0\npiped\ngot 1\n" || log.String() != "piped\ngot 1\n" {
		t.Errorf("%q is shown, and %q logged", shown, log.String())
	}
}

func TestAnInteractiveProbeStaysInTheProcessGroup(t *testing.T) {
	p, err := Command{Terminal: new(Terminal)}.start(exec.Command("sleep", "600"))
	if err != nil {
		t.Fatal(err)
	}
	group, _ := unix.Getpgid(p.Process.Pid)
	own, _ := unix.Getpgid(0)
	if err := p.finish(); err != nil || group != own {
		t.Errorf("it is in the group %d, not %d: %v", group, own, err)
	}
}

func TestAnInterruptedInteractiveProbeGivesNoVerdict(t *testing.T) {
	for _, line := range []string{`trap 'exit 1' INT; kill -INT $PPID $$`, "exit 130"} {
		p := proberOf(line)
		p.Test.Terminal = fileTerminal(t, "")
		p.OnSignal = evidence.Fail
		o, err := p.Probe(t.Context(), 1, 1)
		if o.Verdict != evidence.None || err == nil || errors.Is(err, context.Canceled) == (line == "exit 130") {
			t.Errorf("%s: %v, %v", line, o.Verdict, err)
		}
	}
}
