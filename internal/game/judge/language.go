package judge

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// A Language is what the judge knows of one language.
//
// Its patterns are regular expressions. They are kept as text until they are needed, so that they
// do not slow the start of every command.
//
// To add a language:
//
//  1. Write a driver in templates. It takes values of n as its arguments, calls the solution on each,
//     and prints each answer at once, as in <hilo-answer>16</hilo-answer>. Rust's is the shortest.
//  2. Add a row to languages.go: patterns that find the function, and the layers of its builds.
//  3. Add sample solutions to testdata, and the toolchain and its linter to .ci.
type Language struct {
	name       string
	extensions string // Spaces part them, and the first is the usual one.

	literals   string // It matches a comment or a string. The other patterns of code never see those.
	definition string // It matches the start of a function, with functionName and perhaps the group "type".
	scope      string // It matches the head of a block that may hold one, with "type" or "module".
	indented   bool   // Blocks are told by their indentation, and a later definition replaces an earlier one.
	method     string // This format makes {callee} of a type and its method.

	cause         string // Its first group is what a crash report says has gone wrong.
	innermostLast bool   // A crash report ends with the innermost call, and does not start with it.

	// sample is a function that returns 0. A toolchain that cannot run it is broken.
	sample string

	// A build is the first toolchain that works, followed by program or by function.
	toolchains, program []layer
	function            layer

	// leetCode follows function. It takes out a demo and its imports, and adds what LeetCode supplies.
	// A file that does not build with it is built without.
	leetCode []layer

	// checks are the flags, if any, for a slow build that stops at the first undefined behaviour.
	checks string
}

// A layer is a part of a build. The build takes place in a folder with all the templates, and with a
// copy of the source in which every line is in its place.
//
// In after, build and run, {file} is that copy, {folder} is the folder of the source, {function} is
// the full name of the function or of main, and {callee} is that function as an expression.
type layer struct {
	when string // The layer counts only if the code matches this pattern.

	// word takes the place of each match of the pattern erase, or of its group if it has one. A match
	// that ends with an opening brace reaches to the end of that block.
	erase, word string

	// These go at the start of the copy's first line, after its last line, and at the end of its name.
	before, after, extension string

	// These are words that are added to the two commands.
	build, run string

	// perN says that run is no driver, but reads one n from stdin and prints the answer.
	perN bool
}

// LanguageOf returns the language of the file at path.
func LanguageOf(path string) (Language, error) {
	extension := filepath.Ext(path)
	var known []string
	for _, l := range languages {
		own := strings.Fields(l.extensions)
		if slices.Contains(own, extension) || slices.Contains(own, strings.ToLower(extension)) {
			return l, nil
		}
		known = append(known, own[0])
	}
	return Language{}, fmt.Errorf("the language of %s is not known: its name must end in one of %s. "+
		"In any other language, write a program that reads n from stdin and prints the cost alone, "+
		"and give its command after --, as in: hilo judge -- php solution.php",
		words.Quote(filepath.Base(path)), strings.Join(known, " "))
}
