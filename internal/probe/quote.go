package probe

import "strings"

// isPlain reports whether a value means only itself to a shell, in any quotes or none.
func isPlain(value string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-+/:@"
	return value != "" && strings.Trim(value, plain) == ""
}

// substitute puts a value in place of each placeholder in a line for sh.
//
// The value never enters the line, unless it is a number: the placeholder becomes a
// reference to the variable, quoted to suit the quotes around it. So even a line
// that this misreads can at worst split a label into words.
func substitute(line, value string) string {
	if isPlain(value) && strings.Trim(value, "0123456789") == "" {
		return strings.ReplaceAll(line, Placeholder, value)
	}
	reference := map[byte]string{0: `"${` + Variable + `}"`, '"': `${` + Variable + `}`, '\'': `'"${` + Variable + `}"'`}
	var b strings.Builder
	quotes := []byte{0} // the open quote, on each level of $( )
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
		case *quote == '"':
		case c == '"' || c == '\'':
			*quote = c
		case c == ')' && len(quotes) > 1:
			quotes = quotes[:len(quotes)-1]
		}
		b.WriteByte(line[i])
	}
	return b.String()
}
