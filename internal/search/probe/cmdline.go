package probe

import (
	"slices"
	"strings"
)

// Lines for cmd.exe. Its documentation says that double quotes protect its special
// characters. They do not protect %, nor ! under delayed expansion, nor a quote; and a
// program reads a backslash before the closing quote as an escape.

// expandCmdLine returns a line for cmd.exe in which each placeholder gives the label.
func expandCmdLine(line, label string) (string, error) {
	if isPlain(label) || !strings.Contains(line, Placeholder) {
		return strings.ReplaceAll(line, Placeholder, label), nil
	}
	if strings.ContainsAny(label, "\"%!^\r\n") || strings.HasSuffix(label, `\`) {
		return "", &UnsafeError{label, "no quotes keep cmd.exe from changing it"}
	}
	nested := slices.ContainsFunc(roles(strings.Fields(line)), func(r role) bool { return r != role{} })
	if nested || strings.Contains(line, "^") || strings.Contains(line, `\"`) || strings.Contains(line, `\`+Placeholder) {
		return "", &UnsafeError{label, "hilo cannot tell how cmd.exe reads the line"}
	}
	var b strings.Builder
	for i, part := range strings.Split(line, Placeholder) {
		if i > 0 && strings.Count(b.String(), `"`)%2 == 1 {
			b.WriteString(label)
		} else if i > 0 {
			b.WriteString(`"` + label + `"`)
		}
		b.WriteString(part)
	}
	return b.String(), nil
}

// firstProgram returns the program with which a line for cmd.exe starts, or "" if it
// starts with a built-in command or with something that is not simply a name.
func firstProgram(line string) string {
	const builtIn = "assoc break call cd chdir cls color copy date del dir echo endlocal erase exit for ftype goto if md " +
		"mkdir mklink move path pause popd prompt pushd rd rem ren rename rmdir set setlocal shift start time title type ver verify vol"
	name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	if strings.ContainsAny(name, "\"%!^&|<>()@{/,;=") || strings.HasSuffix(name, ":") || slices.Contains(strings.Fields(builtIn), stem) {
		return ""
	}
	return name
}
