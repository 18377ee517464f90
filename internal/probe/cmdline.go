package probe

import "strings"

// This file makes lines for cmd.exe. Its documentation says that double quotes protect its
// special characters. They do not protect %, nor ! under delayed expansion, nor a quote; and a
// program reads a backslash before the closing quote as an escape.

// expandCmdLine joins the parts of a line for cmd.exe, so that it has the label between them.
func expandCmdLine(parts []string, label string) (string, error) {
	if isPlain(label) || len(parts) == 1 {
		return strings.Join(parts, label), nil
	}
	if strings.ContainsAny(label, "\"%!^\r\n") || strings.HasSuffix(label, `\`) {
		return "", refuse(label, "no quotes keep cmd.exe from changing it")
	}

	// A placeholder may become a quote, so a backslash before one is an escape too.
	withQuotes := strings.Join(parts, `"`)
	if hasLine(strings.Fields(withQuotes)) || strings.Contains(withQuotes, "^") || strings.Contains(withQuotes, `\"`) {
		return "", refuse(label, "hilo cannot tell how cmd.exe reads the line")
	}

	// The pieces between quotes are by turns outside and inside of them.
	const hole = "\x00"
	pieces := strings.Split(strings.Join(parts, hole), `"`)
	for i, piece := range pieces {
		switch {
		case i%2 == 0:
			pieces[i] = strings.ReplaceAll(piece, hole, `"`+label+`"`)
		case strings.Contains(piece, hole) && mayBecomeCode(label, piece):
			return "", refuse(label, looksLikeCode)
		default:
			pieces[i] = strings.ReplaceAll(piece, hole, label)
		}
	}
	return strings.Join(pieces, `"`), nil
}

// firstProgram returns the program with which a line for cmd.exe starts, or "" if it
// starts with a built-in command or with something that is not simply a name.
func firstProgram(line string) string {
	const builtIn = "assoc break call cd chdir cls color copy date del dir echo endlocal erase exit for ftype goto if md " +
		"mkdir mklink move path pause popd prompt pushd rd rem ren rename rmdir set setlocal shift start time title type ver verify vol"
	name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	if strings.ContainsAny(name, "\"%!^&|<>()@{/,;=") || strings.HasSuffix(name, ":") || isAmong(stem, builtIn) {
		return ""
	}
	return name
}
