package judge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Function is a definition that can be called on n from outside the file.
type Function struct {
	owner    string // This has the names of the types and modules around it, each followed by a dot.
	name     string
	isMethod bool
	isHelper bool  // Its name only starts like LeetCode's, and its parameter is not n or num.
	starts   []int // The declarations around it start at these offsets, and its own at the last.
}

// String returns the name of f, after those of all that is around it.
func (f Function) String() string { return f.owner + f.name }

// Attempts returns the functions that may be judged, in the order of the file. If name is empty, they are
// those named as on LeetCode. If not, name is that of the function, or of its class, or both with a dot between.
func (s Source) Attempts(name string) []Function {
	own := name[strings.LastIndex(name, ".")+1:]
	return slices.DeleteFunc(s.functions(leetCodeName+"|"+cmp.Or(regexp.QuoteMeta(own), nothing)), func(f Function) bool {
		if name == "" {
			return f.isHelper
		}
		return !strings.Contains("."+f.String()+".", "."+name+".")
	})
}

// main returns where a program starts.
func (s Source) main() *Function {
	return &append(s.functions("main"), Function{name: "main"})[0]
}

// dropRivals takes out the other functions that have the same full name as f, since no compiler takes two.
// Each goes with the outermost declaration that does not also hold f.
func (s *Source) dropRivals(f Function) {
	for _, rival := range s.Attempts(f.String()) {
		own := slices.DeleteFunc(rival.starts, func(start int) bool { return slices.Contains(f.starts, start) })
		if len(own) > 0 && rival.owner == f.owner && !s.indented {
			s.overwrite(own[0], s.declarationEnd(own[0]), "")
		}
	}
}

// callee returns f as an expression, for the languages that do not look it up by name.
func (s Source) callee(f Function) string {
	owner := strings.ReplaceAll(f.owner, ".", "::")
	if f.isMethod {
		return fmt.Sprintf(s.method, strings.TrimSuffix(owner, "::"), f.name)
	}
	return owner + f.name
}

// functions returns the functions whose names match a pattern. It leaves out those within any block
// that is no type or module.
func (s Source) functions(name string) (all []Function) {
	const maxFunctions = 100
	definition := regexp.MustCompile(strings.ReplaceAll(s.definition, leetCodeName, name))
	scope := regexp.MustCompile(s.scope)
	attempt := regexp.MustCompile(`^(?:[^(=]*(?:\([^)]*\)\s*)?\w*(?i:amount)\b|(?:.*\(self,)?[^,\n]*\b(?i:n|num)\b)`)
	open := openBraces
	if s.indented {
		open = openIndents
	}

definitions:
	for _, match := range definition.FindAllStringSubmatchIndex(s.code, maxFunctions) {
		before := s.code[:match[0]]
		f := Function{name: group(definition, "$name", s.code, match), isHelper: !attempt.MatchString(s.code[match[0]:])}
		add := func(at int, module, class string) {
			f.starts = append(f.starts, strings.LastIndexAny(s.code[:at], "\n;{}")+1)
			f.isMethod = f.isMethod || class != ""
			if module+class != "" {
				f.owner += module + class + "."
			}
		}
		for _, head := range open(before) {
			names := scope.FindStringSubmatchIndex(head)
			if names == nil {
				continue definitions
			}
			add(strings.LastIndex(before, head)+names[0], group(scope, "$module", head, names), group(scope, "$type", head, names))
		}
		add(match[0], "", group(definition, "$type", s.code, match))
		all = append(all, f)
	}
	return all
}

// group returns a named group of a match in text, or "" if there is none.
func group(pattern *regexp.Regexp, name, text string, match []int) string {
	return string(pattern.ExpandString(nil, name, text, match))
}
