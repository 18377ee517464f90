package probe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// labelVariable holds the label within a line for sh. The line sets it first of all,
// where nothing can change what quotes mean, so the label is never code and needs no
// environment.
const labelVariable = "hilo_label"

// marker stands for a placeholder while a line is parsed. It ends any name before it.
const marker = "%%"

// unreadable is why a label is refused in a line that hilo does not understand.
const unreadable = "hilo cannot tell how the shell reads the line"

// expandLine joins the parts of a line for a shell, so that it has the label between them.
func expandLine(parts []string, shell, label string) (string, error) {
	language := syntax.LangBash
	if shell == "zsh" {
		language = syntax.LangZsh
	}
	parser := syntax.NewParser(syntax.Variant(language), syntax.KeepComments(true))
	file, err := parser.Parse(strings.NewReader(strings.Join(parts, marker)), "")

	var line strings.Builder
	offset := 0
	usesVariable := false
	for i, part := range parts[:len(parts)-1] {
		offset += len(part)
		text, doubt := "", unreadable
		if err == nil && !strings.HasSuffix(part, `\`) && !strings.HasSuffix(part, "$") {
			text, doubt = reference(enclosing(file, uint(offset)), label)
		}
		switch {
		case isPlain(label) && (doubt != "" || !merges(part, parts[i+1])):
			text = label
		case doubt != "":
			return "", refuse(label, doubt)
		default:
			usesVariable = true
		}
		line.WriteString(part + text)
		offset += len(marker)
	}
	line.WriteString(parts[len(parts)-1])
	if !usesVariable {
		return line.String(), nil
	}
	return labelVariable + "='" + strings.ReplaceAll(label, "'", `'\''`) + "'; " + line.String(), nil
}

// merges reports whether even a plain label could become part of a variable's name
// before it, or of a redirection after it.
func merges(before, after string) bool {
	return regexp.MustCompile(`\$\w*$`).MatchString(before) || strings.IndexAny(after, "<>") == 0
}

// enclosing returns the text at an offset and the nodes around it, outermost first.
func enclosing(file *syntax.File, offset uint) (found []syntax.Node) {
	var path []syntax.Node
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			path = path[:len(path)-1]
			return true
		}
		path = append(path, n)
		switch n.(type) {
		case *syntax.Lit, *syntax.SglQuoted, *syntax.Comment:
			if n.Pos().Offset() <= offset && offset < n.End().Offset() {
				found = slices.Clone(path)
			}
		}
		return true
	})
	return found
}

// reference returns what gives the label at the end of path, or else why that is in doubt.
func reference(path []syntax.Node, label string) (text, doubt string) {
	const bare = "${" + labelVariable + "}"
	const quoted = `"` + bare + `"`

	// Quoting starts afresh in each command, so only that of the innermost one counts.
	innermost := true
	for _, n := range slices.Backward(path) {
		switch n := n.(type) {
		case *syntax.Comment:
			return bare, ""
		case *syntax.SglQuoted:
			text = "'" + quoted + "'"
			if n.Dollar {
				text = "'" + quoted + "$'"
			}
		case *syntax.DblQuoted:
			text = cmp.Or(text, bare)
		case *syntax.Redirect:
			if !innermost || n.Hdoc == nil || !slices.Contains(path, syntax.Node(n.Hdoc)) {
				continue
			}
			if n.Word.Lit() == "" || strings.Contains(n.Word.Lit(), `\`) {
				return "", "nothing is filled in within a here-document whose marker is quoted"
			}
			text = bare
		case *syntax.ParamExp, *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop, *syntax.ExtGlob:
			return "", "the shell would compute with it"
		case *syntax.Stmt:
			if doubt := doubtAbout(label, n, path); doubt != "" {
				return "", doubt
			}
			text = cmp.Or(text, quoted)
			innermost = false
		}
	}
	if text == "" {
		return "", unreadable
	}
	return text, ""
}

// doubtAbout says how the statement s may take a label at the end of path as code, or is empty.
func doubtAbout(label string, s *syntax.Stmt, path []syntax.Node) string {
	holds := func(n syntax.Node) bool { return slices.Contains(path, n) }
	switch cmd := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		isPipe := cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll
		call, isCall := cmd.Y.Cmd.(*syntax.CallExpr)
		if isPipe && isCall && holds(cmd.X) {
			return doubtAboutInput(literals(call))
		}
	case *syntax.CallExpr:
		args := literals(cmd)
		for i, role := range roles(args) {
			switch {
			case !holds(cmd.Args[i]):
			case role.program != "":
				return role.program + readsAsCode
			case i > 0 && !isAmong(args[0], "echo printf test [ :") && mayBecomeCode(label, args[i]): // Those run nothing.
				return looksLikeCode
			}
		}
		for _, r := range s.Redirs {
			if (r.Hdoc != nil || r.Op == syntax.WordHdoc) && holds(r) {
				return doubtAboutInput(args)
			}
		}
	}
	return ""
}

// literals returns the literal text of each argument of a call.
func literals(call *syntax.CallExpr) (args []string) {
	for _, word := range call.Args {
		args = append(args, literal(word.Parts))
	}
	return args
}

// literal returns a word without its quotes. A variable that names a shell stands for sh, and
// anything else that is not literal for a question mark.
func literal(parts []syntax.WordPart) (text string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text += part.Value
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			text += literal(part.Parts)
		case *syntax.ParamExp:
			if p := part.Param; p != nil && (strings.HasSuffix(p.Value, "SHELL") || p.Value == "BASH") {
				text += "sh"
			} else {
				text += "?"
			}
		default:
			text += "?"
		}
	}
	return text
}
