package judge

import (
	"path"
	"regexp"
	"strings"
)

var golang = Language{
	name:       "Go",
	extensions: []string{".go"},
	literals:   slashComments + `|` + doubleQuoted + `|` + character + `|` + backQuoted,
	function:   `\bfunc\s*(?:\([\w\s]*?\*?\s*(?P<type>\w+)\s*\)\s*)?` + functionName + `\s*\(` + oneParameter + `\)`,
	stdin:      `\bfmt\.Scan|\bos\.Stdin\b`,
	noise:      `# command-line-arguments`,
	cause:      `(?m)^((?:panic|fatal error): .*)`,
	recipe:     goRecipe,
}

// goImports are the packages that a solution may use without importing them.
var goImports = []string{
	"bytes", "cmp", "container/heap", "container/list", "fmt", "maps", "math", "math/big", "math/bits",
	"math/rand", "slices", "sort", "strconv", "strings",
}

func goRecipe(s Source, o buildOptions) recipe {
	const file = copyName + ".go"
	r := recipe{
		Files: map[string]string{},
		Build: []string{"go", "build", "-o", executable, file},
		Run:   []string{executable},
		Env:   []string{"GOFLAGS=-buildvcs=false", "GOWORK=off"}, // The settings of a project do not apply.
	}
	clause := "package main;"
	if o.Call != nil {
		s.overwrite(`\bfunc\s+(main)\s*\(`, "_")
		function := o.Call.Name
		if len(o.Call.Types) > 0 {
			function = "new(" + o.Call.Types[0] + ")." + function
		}
		r.Files["hilo_driver.go"] = strings.ReplaceAll(template("driver.go"), "HILO_FUNCTION", function)
		r.Build = append(r.Build, "hilo_driver.go")
		r.Driven = true
	}
	if o.Call != nil && !o.Bare {
		for _, name := range goImports {
			if s.has(`\b`+path.Base(name)+`\.[A-Z]`) && !strings.Contains(s.text, `"`+name+`"`) {
				clause += ` import "` + name + `";`
			}
		}
	}

	// The clause takes the place of the file's own, or else goes at the start of the first line.
	own := regexp.MustCompile(`\bpackage[ \t]+[\pL\w]+;?`).FindStringIndex(s.code)
	if own == nil {
		own = []int{0, 0}
	}
	r.Files[file] = s.text[:own[0]] + clause + s.text[own[1]:]
	return r
}
