//go:build !unix

package probe

import (
	"os"
	"os/exec"
	"strconv"
)

// startDetached has no watcher, so a probe outlives a hilo that is killed.
func startDetached(cmd *exec.Cmd) error { return cmd.Start() }

// CreateAtDeath does nothing, for the same reason.
func CreateAtDeath(string) {}

// terminate ends the tree of a probe that still runs. Windows has no gentle way.
func (p *process) terminate() {
	exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Process.Pid)).Run()
}

// killSession does nothing, since Windows has no sessions that would hold what a probe left.
func killSession(int) error { return nil }

// Windows does not tell how much memory a process held once it has ended, nor what its children have used.
const knowsUsage = false

func peakMemory(*os.ProcessState) float64 { return 0 }
