package probe

import (
	"path"
	"slices"
	"strings"
)

// isPlain reports whether a value means only itself to a shell, in any quotes or none.
func isPlain(value string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-+/:@"
	return value != "" && strings.Trim(value, plain) == ""
}

// isScript reports whether args[i] is the line of a command such as "sh -c LINE".
func isScript(args []string, i int) bool {
	isShell := func(arg string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(arg))
	}
	if i < 2 || !slices.ContainsFunc(args[:i-1], isShell) {
		return false
	}
	option := args[i-1]
	return strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "--") && strings.Contains(option, "c")
}

// substitute puts a value in place of each placeholder in a line for sh.
//
// The value never enters the line, unless it is plain: the placeholder becomes a
// reference to the variable, quoted to suit the quotes around it. So even a line
// that this misreads can at worst split a label into words.
func substitute(line, value string) string {
	if isPlain(value) {
		return strings.ReplaceAll(line, Placeholder, value)
	}
	reference := map[byte]string{0: `"${` + Variable + `}"`, '"': `${` + Variable + `}`, '\'': `'"${` + Variable + `}"'`}
	var b strings.Builder
	quotes := []byte{0} // the open quote, on each level of $( ) or backticks
	ticked := false
	for i := 0; i < len(line); i++ {
		c, quote := line[i], &quotes[len(quotes)-1]
		switch rest := line[i:]; {
		case strings.HasPrefix(rest, Placeholder):
			b.WriteString(reference[*quote])
			i++
			continue
		case *quote != 0 && c == *quote:
			*quote = 0
		case *quote == '\'':
		case c == '\\' && len(rest) > 1:
			b.WriteByte(c)
			i++
		case strings.HasPrefix(rest, "$("):
			quotes = append(quotes, 0)
		case c == '`' && ticked && len(quotes) > 1:
			quotes, ticked = quotes[:len(quotes)-1], false
		case c == '`':
			quotes, ticked = append(quotes, 0), true
		case *quote == '"':
		case c == '#' && (i == 0 || strings.IndexByte(" \t\n;", line[i-1]) >= 0):
			comment, _, _ := strings.Cut(rest, "\n")
			b.WriteString(comment)
			i += len(comment) - 1
			continue
		case c == '"' || c == '\'':
			*quote = c
		case c == ')' && len(quotes) > 1:
			quotes = quotes[:len(quotes)-1]
		}
		b.WriteByte(line[i])
	}
	return b.String()
}
