package probe

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
)

// How a label gets into a command. Most arguments are data, and take it as it is.
// Some are code for an interpreter. In a line for sh the label can be given safely;
// anywhere else only a plain one is let through.

// isPlain reports whether a value means only itself to a shell, in any quotes or none.
func isPlain(value string) bool {
	return value != "" && !strings.ContainsFunc(value, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-+/:@", r)
	})
}

// A role is what an argument is to the program that gets it.
type role struct {
	shell  string // it is a line for this shell
	reader string // it is code for this program, whose quoting is not known
}

// program returns the name of a program without its folder, version and ".exe".
func program(arg string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(arg, `\`, "/")))
	return strings.TrimRight(strings.TrimSuffix(name, ".exe"), "0123456789.-")
}

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "rbash", "dash", "ash", "ksh", "mksh", "pdksh", "yash", "posh", "zsh"}, name)
}

// isWrapper reports whether a program runs the command that follows its own arguments.
func isWrapper(name string) bool {
	return slices.Contains(strings.Fields("env sudo doas timeout time nice ionice nohup setsid stdbuf taskset chrt flock chroot nsenter "+
		"unshare xargs busybox exec command builtin docker podman kubectl srun sshpass uv poetry pipenv conda npx bundle"), name)
}

// joinsArguments reports whether a program hands its arguments to a shell as one line.
func joinsArguments(name string) bool {
	return slices.Contains([]string{"ssh", "rsh", "mosh", "eval", "trap", "watch", "parallel", "sg", "cmd", "powershell", "pwsh"}, name)
}

// codeOptions returns the letters of the options after which a program takes code.
func codeOptions(name string) string {
	switch name {
	case "su", "runuser", "flock", "script", "fish", "csh", "tcsh", "nu", "python", "pypy", "vagrant":
		return "c"
	case "perl", "ruby", "node", "nodejs", "lua", "rscript", "julia", "osascript":
		return "eEp"
	case "php":
		return "r"
	case "env":
		return "S"
	}
	return ""
}

// roles returns the role of each argument. After a wrapper such as env, sudo or docker, a
// program may stand anywhere. So may a shell or ssh after any script, which may be a wrapper.
func roles(args []string) []role {
	all := make([]role, len(args))
	for i, arg := range args {
		name, rest := program(arg), args[i+1:]
		switch runs := i == 0 || isWrapper(program(args[0])); {
		case all[i] != role{}:
		case joinsArguments(name) && runs || name == "ssh" && len(rest) > 1:
			for k := range rest {
				all[i+1+k].reader = name
			}
		case isShell(name):
			k, isLine, _ := operand(rest)
			if !isLine || k == len(rest) {
				continue
			}
			if i == 0 || strings.ContainsFunc(rest[k], unicode.IsSpace) {
				all[i+1+k].shell = name
			} else {
				all[i+1+k].reader = name // or data for a program that takes a shell's name
			}
		case codeOptions(name) != "" && runs:
			if k := codeAmong(rest, codeOptions(name)); k >= 0 {
				all[i+1+k].reader = name
			}
		}
	}
	return all
}

// operand returns where the options among a shell's arguments end. What stands there is a
// line if -c is among them, and else a script, unless -s has the shell read its input.
func operand(args []string) (i int, isLine, readsInput bool) {
	for ; i < len(args) && strings.IndexAny(args[i], "-+") == 0; i++ {
		option := args[i]
		if option == "-" || option == "--" {
			i++
			break
		}
		if !strings.HasPrefix(option, "--") {
			isLine, readsInput = isLine || strings.Contains(option, "c"), readsInput || strings.Contains(option, "s")
			i += strings.Count(strings.ToLower(option), "o") // each takes a name
		} else if option == "--rcfile" || option == "--init-file" || option == "--emulate" {
			i++
		}
	}
	return min(i, len(args)), isLine, !isLine && (readsInput || i >= len(args))
}

// codeAmong returns the argument that follows, or holds, an option with one of the
// given letters, or -1. It stops at the name of a script, whose options are its own.
func codeAmong(args []string, letters string) int {
	for i, arg := range args {
		long, _, joined := strings.Cut(arg, "=")
		switch isLong := long == "--command" || long == "--eval" || long == "--split-string"; {
		case isLong && joined, len(arg) > 2 && arg[0] == '-' && strings.Contains(letters, arg[1:2]) && strings.Contains(arg, Placeholder):
			return i
		case i+1 < len(args) && (isLong || len(arg) > 1 && len(arg) < 6 && arg[0] == '-' && arg[1] != '-' && strings.ContainsAny(arg[len(arg)-1:], letters)):
			return i + 1
		case arg == "-m" || strings.HasSuffix(arg, ".py"):
			return -1
		case letters != "c" && !strings.HasPrefix(arg, "-"): // su and flock take a name before -c
			return -1
		}
	}
	return -1
}

// An UnsafeError is a label that a command might not get just as it is.
type UnsafeError struct {
	Label string
	Why   string
}

func (e *UnsafeError) Error() string {
	return fmt.Sprintf("the label %.60q has special characters, and %s; give {} to a script as an argument, or read %s", e.Label, e.Why, Variable)
}

// expand returns the arguments with a label in place of each placeholder.
func expand(args []string, label string) (expanded []string, err error) {
	expanded = slices.Clone(args)
	for i, role := range roles(args) {
		switch {
		case !strings.Contains(args[i], Placeholder):
		case role.shell != "":
			if expanded[i], err = expandLine(args[i], role.shell, label); err != nil {
				return nil, err
			}
		case role.reader != "" && !isPlain(label):
			return nil, &UnsafeError{label, role.reader + " would read it as code"}
		default:
			expanded[i] = strings.ReplaceAll(args[i], Placeholder, label)
		}
	}
	return expanded, nil
}
