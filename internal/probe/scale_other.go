//go:build !linux

package probe

import "os/exec"

// MemoryFloor is the peak memory, in bytes, below which that of the process that starts a probe may hide the probe's own.
const MemoryFloor = 32 << 20

// weigh leaves cmd as it is, and takes the peak memory that the system reports.
func weigh(*exec.Cmd) (peak func(reported float64) float64, err error) {
	return func(reported float64) float64 { return reported }, nil
}
