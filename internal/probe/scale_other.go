//go:build !linux

package probe

import (
	"io"
	"os/exec"
)

// MemoryFloor is the peak memory, in bytes, below which that of the process that starts a probe may hide the probe's own.
const MemoryFloor = 32 << 20

// weigh leaves cmd as it is, so the peak memory is what the system reports.
func weigh(*exec.Cmd, io.Writer) {}
