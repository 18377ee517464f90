package probe

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// shellCommand uses delayed expansion, which cmd.exe does after it has parsed the line.
func shellCommand(line, value string) *exec.Cmd {
	if !isPlain(value) {
		value = `"!` + Variable + `!"`
	}
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /D /V:ON /S /C "` + strings.ReplaceAll(line, Placeholder, value) + `"`}
	return cmd
}

// checkArguments refuses to hand a label to a batch file, whose arguments cmd.exe would parse.
func checkArguments(cmd *exec.Cmd, value string) error {
	ext := strings.ToLower(filepath.Ext(cmd.Path))
	if (ext == ".bat" || ext == ".cmd") && !isPlain(value) && strings.Contains(strings.Join(cmd.Args, " "), value) {
		return fmt.Errorf("%q is not safe as an argument of a batch file; read %s in the file instead", value, Variable)
	}
	return nil
}

func isolate(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
}

// watch does nothing: a probe outlives a hilo that is killed.
func watch(*exec.Cmd) (release func()) { return func() {} }

// endGroup ends the tree of a probe that still runs. Windows has no gentle way.
func endGroup(cmd *exec.Cmd, force bool) {
	if force {
		cmd.Process.Kill()
	} else {
		exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

func exitOf(state *os.ProcessState) Exit { return Exit{Status: new(state.ExitCode())} }
