package probe

import "syscall"

// dieWithParent has the probe killed if hilo is.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
