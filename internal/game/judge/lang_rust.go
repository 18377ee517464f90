package judge

import (
	"strings"
)

var rust = Language{
	name:       "Rust",
	extensions: []string{".rs"},
	literals:   slashComments + `|"(?:\\(?s:.)|[^"\\])*"|` + character,
	function:   `\bfn\s+` + functionName + `\s*\(` + oneParameter + `\)`,
	scope:      `\bmod\s+(?P<module>\w+)\s*$|\bimpl\b(?s:.*)\b(?P<type>\w+)\s*$`,
	stdin:      `\bstdin\b`,
	noise:      `error: aborting|For more information|Some errors have`,
	cause:      `(?:panicked at (?:.*:\n|')|fatal runtime error: )(.*)`,
	recipe:     rustRecipe,
}

func rustRecipe(s Source, o buildOptions) recipe {
	const file = copyName + ".rs"
	r := recipe{
		Files: map[string]string{file: s.text},
		Build: []string{"rustc", "--edition=2021", "--crate-name=solution", "--cap-lints=allow", "-O", "-o", executable, file},
		Run:   []string{executable},
	}
	if o.Call == nil || s.isUnclosed() {
		return r
	}

	s.overwrite(`\bfn\s+(main)\s*\(`, "_mn")
	// A file from a larger crate takes Solution, and helpers for other problems, from there.
	s.overwrite(`(?m)^(use\s+(?:crate|super)::[^;]*;)`, "")
	supplied := ""
	if !s.has(`\b(?:struct|enum|type)\s+Solution\b`) {
		supplied += "struct Solution;\n"
	}
	if !o.Bare {
		supplied += "use std::collections::*;\n"
	}
	function := strings.ReplaceAll(o.Call.String(), ".", "::")
	// The order of items does not matter in Rust, so all of this can follow the user's lines.
	r.Files[file] = s.text + "\n" + supplied + strings.ReplaceAll(template("driver.rs"), "HILO_FUNCTION", function)
	r.Driven = true
	return r
}
