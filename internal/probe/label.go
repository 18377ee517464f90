package probe

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"unicode"
)

// This file puts a label into the arguments of a command. Most arguments are data, and take it
// as it is. In a line for sh it can be given safely. Where it may be read as any other code, a
// label with special characters is refused.

// specialCharacters returns the characters of a label that may mean more than themselves to a shell.
func specialCharacters(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-+/:@", r) {
			return -1
		}
		return r
	}, label)
}

// isPlain reports whether a label means only itself to a shell, in any quotes or none.
func isPlain(label string) bool { return label != "" && specialCharacters(label) == "" }

// mayBecomeCode reports whether a label might be run if it is put into an argument whose other
// text is given. That is so if the text looks like code, whichever program gets it, and the
// label could end a string, a word or a statement there. Paths, options, URLs and patterns do
// not look like code.
func mayBecomeCode(label, text string) bool {
	isCode := strings.ContainsAny(text, " \t\r\n'\"`({;|")
	return isCode && strings.Trim(specialCharacters(label), "~,=%") != ""
}

// looksLikeCode is why a label is refused if it may become code.
const looksLikeCode = "the argument that holds it looks like code"

// readsAsCode follows the name of a program that would get a label as code.
const readsAsCode = " would read it as code"

// refuse returns the error for a label that a command might not get just as it is.
func refuse(label, why string) error {
	return fmt.Errorf("the label %.60q has special characters, and %s; give it to a script as an argument of its own, or read %s", label, why, Variable)
}

// expand returns the command with a label in place of each placeholder. It may not be run if there is an error.
func (c Command) expand(label string) (_ *exec.Cmd, refused error) {
	args := slices.Clone(c.Args)
	for i, role := range roles(c.Args) {
		parts := c.split(c.Args[i])
		switch {
		case len(parts) == 1 || refused != nil:
		case role.isLine:
			args[i], refused = expandLine(parts, role.program, label)
		case role.program != "" && !isPlain(label):
			refused = refuse(label, role.program+readsAsCode)
		case i > 0 && mayBecomeCode(label, strings.Join(parts, "")):
			refused = refuse(label, looksLikeCode)
		default:
			args[i] = strings.Join(parts, label)
		}
	}
	return exec.Command(args[0], args[1:]...), refused
}
