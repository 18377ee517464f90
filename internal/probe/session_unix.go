//go:build unix

package probe

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// kill sends a signal. Tests replace it, since a real refusal takes a second user.
var kill = syscall.Kill

// signalSession signals each process group of a session once, and returns the processes that
// it saw there. Programs such as timeout and shells with job control make groups of their own.
func signalSession(session int, signal syscall.Signal) (members []int) {
	kill(-session, signal)
	signalled := map[int]bool{session: true}

	// A group may be made while the list is read, so a kill goes on until it finds no new one.
	for again := true; again; {
		again = false
		members = membersOf(session)
		for _, pid := range members {
			group, err := unix.Getpgid(pid)
			if err != nil || signalled[group] {
				continue
			}
			kill(-group, signal)
			signalled[group] = true
			again = signal == syscall.SIGKILL
		}
	}
	return members
}

// survivorAmong reports a process that hilo may not kill, and that does not end by itself
// within the grace. Each is asked singly, because the kill of a group succeeds if it reaches
// any one member. A zombie refuses signals too if it is another user's, or on macOS.
func survivorAmong(pids []int) error {
	deadline := time.Now().Add(grace)
	for _, pid := range pids {
		for kill(pid, 0) == syscall.EPERM {
			name, zombie := describe(pid)
			if zombie {
				break
			}
			if time.Now().After(deadline) {
				return stillRuns(pid, name)
			}
			time.Sleep(grace / 50)
		}
	}
	return nil
}

// membersOf lists the processes of a session.
func membersOf(session int) (pids []int) {
	var names []string
	if dir, err := os.Open("/proc/self/.."); err == nil {
		names, _ = dir.Readdirnames(0)
		dir.Close()
	} else {
		list, _ := exec.Command("ps", "-A", "-o", "pid=").Output()
		names = strings.Fields(string(list))
	}
	for _, name := range names {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		if sid, _ := unix.Getsid(pid); sid == session {
			pids = append(pids, pid)
		}
	}
	return pids
}

// describe returns the name of a process, and whether it has ended and is yet to be waited for.
func describe(pid int) (name string, zombie bool) {
	// Linux writes "PID (NAME) STATE ...", where the name may itself hold brackets.
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if m := regexp.MustCompile(`(?s)\((.*)\) (.)`).FindStringSubmatch(string(stat)); m != nil {
		return m[1], m[2] == "Z"
	}
	line, _ := exec.Command("ps", "-o", "stat=", "-o", "comm=", "-p", strconv.Itoa(pid)).Output()
	state, name, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
	return cmp.Or(strings.TrimSpace(name), "name unknown"), strings.HasPrefix(state, "Z")
}
