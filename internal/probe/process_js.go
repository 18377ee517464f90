package probe

import (
	"errors"
	"os"
	"os/exec"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A browser has no processes. This file lets the page link a package that can also run probes.
// No command is ever built there, so none of the other functions is reached.

func (Command) build(string) (*exec.Cmd, error) { return nil, errors.ErrUnsupported }

const knowsUsage = false

var startDetached = (*exec.Cmd).Start

func (Command) checkProgram() error         { return nil }
func (*process) terminate()                 {}
func (*process) killSession() error         { return nil }
func (*process) refusesKill() bool          { return false }
func (*process) name() string               { return "" }
func exitOf(*os.ProcessState) evidence.Exit { return evidence.Exit{} }
func peakMemory(*os.ProcessState) float64   { return 0 }
