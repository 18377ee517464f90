package judge

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	c   = cFamily("C", []string{".c"}, "-std=gnu11", "cc", "gcc", "clang")
	cpp = cFamily("C++", []string{".cpp", ".cc", ".cxx", ".c++", ".hpp", ".h"}, "-std=gnu++2a", "c++", "g++", "clang++")
)

// cFamily returns C or C++, which share their patterns and their driver.
func cFamily(name string, extensions []string, standard string, compilers ...string) Language {
	return Language{
		name:       name,
		extensions: extensions,
		literals:   slashComments + `|` + doubleQuoted + `|` + character,
		function:   `(?:(?P<type>\w+)\s*::\s*)?` + functionName + `\s*\(` + oneParameter + `\)[\w\s>-]*\{`,
		scope:      `\b(?:class|struct)\s+(?P<type>\w+)|\bnamespace\b\s*(?P<module>[\w:]*)\s*$|\bextern\s*"`,
		stdin:      `\b(?:cin|scanf|scanf_s|getchar|stdin)\b`,
		noise:      `In file included from hilo_driver`,
		cause:      `(runtime error: .*|Assertion .* failed|what\(\): .*|ERROR: AddressSanitizer: (?:SEGV|FPE|[a-z-]+))`,
		recipe: func(s Source, o buildOptions) recipe {
			return cRecipe(s, o, extensions[0], firstInstalled(compilers...), standard)
		},
	}
}

func cRecipe(s Source, o buildOptions, extension, compiler, standard string) recipe {
	file := copyName + extension
	r := recipe{
		// Only GCC has bits/stdc++.h. For other compilers, the usual headers stand in for it.
		Files: map[string]string{file: s.text, "fallback/bits/stdc++.h": template("headers.h")},
		Build: []string{compiler, standard, "-w", "-iquote", s.dir, "-idirafter", "fallback", "-o", executable},
		Run:   []string{executable},
		Env:   []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1"},
	}
	if o.Checked {
		r.Build = append(r.Build, "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
	} else {
		r.Build = append(r.Build, "-O2")
	}
	// With this, an index outside a vector stops even the fast build.
	r.Build = append(r.Build, "-D_GLIBCXX_ASSERTIONS")
	if o.Call == nil {
		r.Build = append(r.Build, file, "-lm")
		return r
	}

	owner := strings.Join(slices.Concat(o.Call.Modules, o.Call.Types), "::")
	function := o.Call.Name
	if len(o.Call.Types) > 0 {
		function = "std::make_unique<" + owner + ">()->" + function
	} else if owner != "" {
		function = owner + "::" + function
	}
	if !o.Bare {
		r.Build = append(r.Build, "-DHILO_SUPPLY")
		// A header of the user's that is not there is usually a helper for other problems.
		for _, match := range regexp.MustCompile(`(?m)^\s*#\s*include\s*"([\w/]+\.h\w*)"`).FindAllStringSubmatch(s.text, -1) {
			r.Files[path.Join("fallback", match[1])] = ""
		}
	}
	if s.isUnclosed() {
		r.Build = append(r.Build, "-DHILO_UNCLOSED")
	}
	driver := "hilo_driver" + extension
	r.Files[driver] = strings.NewReplacer("HILO_FILE", `"`+file+`"`, "HILO_FUNCTION", function).Replace(template("driver.c"))
	r.Build = append(r.Build, driver, "-lm")
	r.Driven = true
	return r
}
