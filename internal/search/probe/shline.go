package probe

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// labelVariable holds the label within a line for sh. The line sets it first of all,
// where nothing can change what quotes mean, so the label is never code and needs no
// environment.
const labelVariable = "hilo_label"

// marker stands for a placeholder while a line is parsed. It is as long, and ends
// any name before it.
const marker = "%%"

// expandLine returns a line for a shell in which each placeholder gives the label.
func expandLine(line, shell, label string) (string, error) {
	parts := strings.Split(line, Placeholder)
	language := syntax.LangBash
	if shell == "zsh" {
		language = syntax.LangZsh
	}
	file, err := syntax.NewParser(syntax.Variant(language), syntax.KeepComments(true)).Parse(strings.NewReader(strings.Join(parts, marker)), "")

	var b strings.Builder
	offset, referred := 0, false
	for i, part := range parts[:len(parts)-1] {
		offset += len(part)
		text, doubt := "", "hilo cannot tell how the shell reads the line"
		if err == nil && !strings.HasSuffix(part, `\`) && !strings.HasSuffix(part, "$") {
			text, doubt = reference(enclosing(file, uint(offset)))
		}
		switch {
		case isPlain(label) && (doubt != "" || !merges(part, parts[i+1])):
			text = label
		case doubt != "":
			return "", &UnsafeError{label, doubt}
		default:
			referred = true
		}
		b.WriteString(part + text)
		offset += len(marker)
	}
	if b.WriteString(parts[len(parts)-1]); !referred {
		return b.String(), nil
	}
	return labelVariable + "='" + strings.ReplaceAll(label, "'", `'\''`) + "'; " + b.String(), nil
}

// merges reports whether even a plain label could become part of a variable's name
// before it, or of a redirection after it.
func merges(before, after string) bool {
	name := strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	return strings.HasSuffix(name, "$") || strings.IndexAny(after, "<>") == 0
}

// enclosing returns the text at an offset and the nodes around it, outermost first.
func enclosing(file *syntax.File, offset uint) (found []syntax.Node) {
	var path []syntax.Node
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			path = path[:len(path)-1]
			return true
		}
		switch path = append(path, n); n.(type) {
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
func reference(path []syntax.Node) (text, doubt string) {
	const bare, quoted = "${" + labelVariable + "}", `"${` + labelVariable + `}"`
	within := true // the innermost command, whose quoting starts afresh
	for _, n := range slices.Backward(path) {
		switch n := n.(type) {
		case *syntax.Comment:
			return Placeholder, ""
		case *syntax.SglQuoted:
			if text = "'" + quoted + "'"; n.Dollar {
				text = "'" + quoted + "$'"
			}
		case *syntax.DblQuoted:
			text = cmp.Or(text, bare)
		case *syntax.Redirect:
			if within && n.Hdoc != nil && slices.Contains(path, syntax.Node(n.Hdoc)) {
				if text = bare; n.Word.Lit() == "" || strings.Contains(n.Word.Lit(), `\`) {
					return "", "nothing is filled in within a here-document whose marker is quoted"
				}
			}
		case *syntax.ParamExp, *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop, *syntax.ExtGlob:
			return "", "the shell would compute with it"
		case *syntax.Stmt:
			if reader := readerOf(n, path); reader != "" {
				return "", reader + " would read it as code"
			}
			text, within = cmp.Or(text, quoted), false
		}
	}
	if text == "" {
		doubt = "hilo cannot tell how the shell reads the line"
	}
	return text, doubt
}

// readerOf returns the program in s that takes what is on path as code, if any.
func readerOf(s *syntax.Stmt, path []syntax.Node) string {
	switch cmd := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			if call, ok := cmd.Y.Cmd.(*syntax.CallExpr); ok && slices.Contains(path, syntax.Node(cmd.X)) {
				return readerOfInput(literals(call))
			}
		}
	case *syntax.CallExpr:
		for i, role := range roles(literals(cmd)) {
			if slices.Contains(path, syntax.Node(cmd.Args[i])) {
				return cmp.Or(role.shell, role.reader)
			}
		}
		for _, r := range s.Redirs {
			if (r.Hdoc != nil || r.Op == syntax.WordHdoc) && slices.Contains(path, syntax.Node(r)) {
				return readerOfInput(literals(cmd))
			}
		}
	}
	return ""
}

// readerOfInput returns the program of a command that takes its input as code, if any.
func readerOfInput(args []string) string {
	for i, arg := range args {
		name := program(arg)
		noScript := !slices.ContainsFunc(args[i+1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
		if _, _, reads := operand(args[i+1:]); joinsArguments(name) || name == "xargs" || reads && isShell(name) || noScript && codeOptions(name) != "" {
			return name
		} else if !isWrapper(program(args[0])) {
			break
		}
	}
	return ""
}

// literals returns the arguments of a call without their quotes. A variable whose name ends
// in SHELL stands for sh, and anything else that is not literal for a space.
func literals(call *syntax.CallExpr) (args []string) {
	var text func(parts []syntax.WordPart) string
	text = func(parts []syntax.WordPart) (all string) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				all += part.Value
			case *syntax.SglQuoted:
				all += part.Value
			case *syntax.DblQuoted:
				all += text(part.Parts)
			default:
				if p, ok := part.(*syntax.ParamExp); ok && p.Param != nil && (strings.HasSuffix(p.Param.Value, "SHELL") || p.Param.Value == "BASH") {
					all += "sh"
				} else {
					all += " "
				}
			}
		}
		return all
	}
	for _, word := range call.Args {
		args = append(args, strings.ReplaceAll(text(word.Parts), marker, Placeholder))
	}
	return args
}
