package probe

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// Linux starts a process's peak memory at that of the one that started it, so a child of hilo never seems to
// hold less than hilo. So a small shell runs the probe, and then becomes the scale. That is this program
// again. It is still the same process, and so can ask what the shell's child has held.
const scaleName = "(probe scale)"

// MemoryFloor is the peak memory, in bytes, below which that of the process that starts a probe may hide the probe's own.
const MemoryFloor = 4 << 20

// weigh has cmd write its peak memory to report, in bytes. All of its own output goes to its stderr.
func weigh(cmd *exec.Cmd, report io.Writer) {
	const line = `"$@" >&2; exec /proc/$PPID/exe '` + scaleName + `' $?`
	cmd.Args = append([]string{"sh", "-c", line, "sh", cmd.Path}, cmd.Args[1:]...)
	cmd.Path, cmd.Stdout = "/bin/sh", report
}

func init() {
	if len(os.Args) == 3 && os.Args[1] == scaleName {
		var children syscall.Rusage
		syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children)
		fmt.Println(int64(children.Maxrss) << 10)
		status, _ := strconv.Atoi(os.Args[2])
		os.Exit(status)
	}
}
