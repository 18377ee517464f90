package probe

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// This file holds what no argument shows by its looks, and so has to be known of a program.

// program returns the name of a program without its folder, version and ".exe".
func program(arg string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(arg, `\`, "/")))
	return strings.TrimRight(strings.TrimSuffix(name, ".exe"), "0123456789.-")
}

// isAmong reports whether a name is one of the words of a list.
func isAmong(name, list string) bool { return slices.Contains(strings.Fields(list), name) }

// isShell reports whether a program reads the language of sh.
func isShell(name string) bool {
	return isAmong(name, "sh bash rbash dash ash ksh mksh pdksh yash posh zsh")
}

// isInterpreter reports whether a program other than sh runs the script that it is given, or
// else its input.
func isInterpreter(name string) bool {
	return isAmong(name, "fish csh tcsh nu python pypy perl ruby node nodejs lua rscript julia osascript php")
}

// isWrapper reports whether a program runs the command that follows its own arguments.
func isWrapper(name string) bool {
	return isAmong(name, "env sudo doas timeout time nice ionice nohup setsid stdbuf taskset chrt flock chroot nsenter "+
		"unshare xargs busybox exec command builtin docker podman kubectl srun sshpass uv poetry pipenv conda npx bundle")
}

// joinsArguments reports whether a program hands its arguments to a shell as one line.
func joinsArguments(name string) bool {
	return isAmong(name, "ssh rsh mosh eval trap watch parallel sg cmd powershell pwsh")
}

// A role is what an argument is to the program that gets it. The zero role is unknown.
type role struct {
	program string // This program reads the argument as code.
	isLine  bool   // The program is a shell, and the argument is its whole line.
}

// hasLine reports whether any of the arguments is known to be a line of shell, or part of one.
func hasLine(args []string) bool {
	return slices.ContainsFunc(roles(args), func(r role) bool { return r != role{} })
}

// roles returns the role of each argument. After a wrapper such as env, sudo or docker, a
// program may stand anywhere. So may a shell or ssh after any script, which may be a wrapper.
func roles(args []string) []role {
	all := make([]role, len(args))
	for i, arg := range args {
		name := program(arg)
		rest := args[i+1:]
		mayRun := i == 0 || isWrapper(program(args[0]))
		switch {
		case all[i] != role{}:
		case joinsArguments(name) && mayRun, name == "ssh" && len(rest) > 1:
			for k := range rest {
				all[i+1+k].program = name
			}
		case isAmong(name, "sed gsed") && mayRun: // Its script may look like a path, and can run commands.
			for k := range rest {
				if k == slices.IndexFunc(rest, isOperand) || args[i+k] == "-e" {
					all[i+1+k].program = name
				}
			}
		case isShell(name):
			k, isLine, _ := operand(rest)
			if isLine && k < len(rest) {
				// A single word may also be data for a program that takes a shell's name.
				all[i+1+k] = role{name, i == 0 || strings.ContainsFunc(rest[k], unicode.IsSpace)}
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
			isLine = isLine || strings.Contains(option, "c")
			readsInput = readsInput || strings.Contains(option, "s")
			i += strings.Count(strings.ToLower(option), "o") // Each of them takes a name.
		} else if isAmong(option, "--rcfile --init-file --emulate") {
			i++
		}
	}
	return min(i, len(args)), isLine, !isLine && (readsInput || i >= len(args))
}

// isOperand reports whether an argument is no option.
func isOperand(arg string) bool { return !strings.HasPrefix(arg, "-") }

// doubtAboutInput says which program of a command takes its input as code, or is empty.
func doubtAboutInput(args []string) string {
	for i, arg := range args {
		name := program(arg)
		rest := args[i+1:]
		_, _, shellReadsInput := operand(rest)
		switch {
		case joinsArguments(name), name == "xargs",
			isShell(name) && shellReadsInput,
			(isInterpreter(name) || name == "su") && !slices.ContainsFunc(rest, isOperand):
			return name + readsAsCode
		case !isWrapper(program(args[0])):
			return ""
		}
	}
	return ""
}
