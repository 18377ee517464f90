package probe

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// Linux starts a process's peak memory at that of the one that started it, so a child of hilo never seems to
// hold less than hilo. The scale is this program again, under another name. It has a small shell start the probe,
// takes the probe over as its own child, and reports what that has held.
const scaleName = "(probe scale)"

// MemoryFloor is the peak memory, in bytes, below which that of the process that starts a probe may hide the probe's own.
const MemoryFloor = 4 << 20

// weigh has cmd run on the scale. It returns a function for the peak memory, to be called once cmd has ended.
func weigh(cmd *exec.Cmd) (peak func(reported float64) float64, err error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	// A probe has no stdin, so that is free for the scale to answer on.
	cmd.Path, cmd.Args, cmd.Stdin = self(), append([]string{scaleName, cmd.Path}, cmd.Args[1:]...), w
	return func(float64) (bytes float64) {
		defer r.Close()
		w.Close()
		fmt.Fscan(r, &bytes)
		return bytes
	}, nil
}

func init() {
	if os.Args[0] == scaleName {
		os.Exit(scale(os.Args[1:]))
	}
}

// scale runs a probe, and returns its exit status as a shell would.
func scale(args []string) int {
	const setChildSubreaper, cannotRun = 36, 126
	// The inner shell tells its number, waits until the outer one is gone, and becomes the probe.
	const outer, inner = `"$@"; :`, `echo $$ >&3; read _ <&3; exec "$@" 3>&-`
	_, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0)
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if errno != 0 || err != nil {
		return cannotRun
	}
	own, theirs := os.NewFile(uintptr(ends[0]), "own"), os.NewFile(uintptr(ends[1]), "theirs")
	shell := exec.Command("/bin/sh", append([]string{"-c", outer, "sh", "/bin/sh", "-c", inner, "sh"}, args...)...)
	shell.Stdout, shell.Stderr, shell.ExtraFiles = os.Stdout, os.Stderr, []*os.File{theirs}
	if shell.Start() != nil {
		return cannotRun
	}
	theirs.Close()
	var pid int
	if _, err := fmt.Fscanln(own, &pid); err != nil {
		return cannotRun
	}
	shell.Process.Kill()
	shell.Wait()
	own.Close()
	probe, _ := os.FindProcess(pid)
	state, err := probe.Wait()
	if err != nil {
		return cannotRun
	}
	fmt.Fprintln(os.Stdin, peakMemory(state))
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
