package spec

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on its first use, so that it adds nothing to the
// program's start.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
