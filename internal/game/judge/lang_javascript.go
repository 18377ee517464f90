package judge

import "strings"

var javascript = Language{
	name:       "JavaScript",
	extensions: []string{".js", ".mjs", ".cjs"},
	literals:   slashComments + `|` + doubleQuoted + `|` + singleQuoted + `|` + backQuoted,
	function:   `(?:(?P<type>\w+)\.prototype\.)?` + functionName + `\s*(?:=[^=]|\(` + oneParameter + `\)\s*\{)`,
	scope:      `\bclass\s+(?P<type>\w+)`,
	stdin:      `\bprocess\.stdin\b|\breadFileSync\b`,
	noise:      `\s+at .*node:|Node\.js v|\(node:\d+\)|\(Use `,
	cause:      `(?m)^(\w*Error\b.*)`,
	recipe:     javascriptRecipe,
}

// importStatement matches one import of an ES module.
const importStatement = `(?m)^[ \t]*(import\b[^"(;]*"[^"]*";?)`

func javascriptRecipe(s Source, o buildOptions) recipe {
	file := copyName + ".cjs"
	if o.Call == nil {
		if s.has(importStatement) || strings.HasSuffix(s.path, ".mjs") {
			file = copyName + ".mjs"
		}
		return recipe{
			Files: map[string]string{file: s.text},
			Build: []string{"node", "--check", file},
			Run:   []string{"node", file},
		}
	}

	// The driver runs the file as a script, which can neither import nor export.
	s.overwrite(importStatement, "")
	s.overwrite(`(?m)^[ \t]*(export\s*\{[^}]*\}|export\s+default\b|export\b)`, "")
	// A demo of one line is left out, since it could be slow or leave state behind.
	s.overwrite(`(?m)^((?:console\.\w+|assert[.\w]*)\(.*\b`+o.Call.Name+`\(.*\);?)[ \t]*$`, "")
	return recipe{
		Files:  map[string]string{file: s.text, "hilo_driver.cjs": template("driver.cjs")},
		Build:  []string{"node", "--check", file},
		Run:    []string{"node", "hilo_driver.cjs", s.dir, o.Call.String()},
		Driven: true,
	}
}
