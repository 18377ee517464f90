//go:build unix

package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 20, "how often TestKillLosesNoVerdictAndLeavesNoChild kills a search")

// Every probe holds a pipe open, so reading that ends only when all of them are gone.
func TestKillLosesNoVerdictAndLeavesNoChild(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	dir, err := os.MkdirTemp("", "hilo-kill")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir) // may fail: a probe that began with the last kill can make its fifo anew before it dies
	announced := regexp.MustCompile(`(?m)^probe \d+: (\d+) (pass|fail)`)
	for i := range *kills {
		journal, fifo := filepath.Join(dir, fmt.Sprint("journal", i)), filepath.Join(dir, fmt.Sprint("fifo", i))
		if err := syscall.Mkfifo(fifo, 0o600); err != nil {
			t.Fatal(err)
		}
		held, _ := os.OpenFile(fifo, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		own, _ := os.OpenFile(fifo, os.O_WRONLY, 0)
		var said strings.Builder
		cmd := exec.Command("hilo", "run", "1..1e18", "--jobs", "3", "--journal", journal, "--", "sh", "-c", `exec 3<>"$0"; sleep 60 & test {} -lt 77777`, fifo)
		cmd.Stderr = &said
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(r.IntN(100_000)) * time.Microsecond)
		cmd.Process.Kill()
		cmd.Wait()
		own.Close()
		held.SetReadDeadline(time.Now().Add(30 * time.Second))
		if _, err := io.ReadAll(held); err != nil {
			t.Fatalf("kill %d leaves a child: %v", i, err)
		}
		held.Close()
		kept, _ := os.ReadFile(journal)
		for _, m := range announced.FindAllStringSubmatch(said.String(), -1) {
			if !strings.Contains(string(kept), fmt.Sprintf(`{"value":%s,"verdict":%q`, m[1], m[2])) {
				t.Fatalf("kill %d loses %q", i, m[0])
			}
		}
	}
}
