package judge

import (
	"embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// Every recipe saves the user's text under the name copyName, with every line in its place.
const (
	copyName   = "hilo_solution"
	executable = "./program.exe" // Windows needs the ending, and nothing else minds it.
)

// languages lists the languages.
var languages = []*Language{&python, &java, &cpp, &c, &javascript, &golang, &rust}

// A Language is what the judge knows of one language.
//
// Its patterns are regular expressions. They are kept as text until they are needed, so that they
// do not slow the start of every command.
//
// Each language has a file lang_*.go, and a driver in templates. A driver takes values of n as its
// arguments, calls the solution on each, and writes each answer to stdout. Its stdin is empty.
//
// To add a language:
//
//  1. Write a driver in templates. It must print each answer at once, as in
//     <hilo-answer>16</hilo-answer>. Rust's is the shortest.
//  2. Add a Language to languages, as in lang_rust.go: patterns that find the function, and a recipe
//     of files and commands. Keep each of the user's lines in its place, so that errors point at it.
//  3. Add sample solutions to testdata, and the toolchain and its linter to .ci.
type Language struct {
	name       string
	extensions []string

	literals string // It matches a comment or a string. The next three patterns never see those.
	function string // It matches the start of a definition, with the groups "name" and perhaps "type".
	scope    string // It matches the head of a block that may hold one, with "type" or "module".
	stdin    string // It matches a way to read stdin.
	indented bool   // Blocks are marked by indentation, not by braces.

	noise         string // It matches the lines of a compiler's output that say nothing of the solution.
	cause         string // Its first group is what a crash report says has gone wrong.
	innermostLast bool   // A crash report ends with the innermost call, and does not start with it.

	recipe func(s Source, o buildOptions) recipe
}

// buildOptions choose among the ways to build a source.
type buildOptions struct {
	// Call is the function to call. If it is nil, the source is a program that reads n from stdin.
	Call *Function

	// Bare leaves out what LeetCode supplies, which may clash with the names in a file.
	Bare bool

	// Checked asks for a slow build that stops at the first undefined behaviour.
	Checked bool
}

// A recipe is the files to write into an empty folder, and the commands to run there.
type recipe struct {
	Files      map[string]string
	Build, Run []string
	Env        []string // These are added to the environment of both commands.
	Driven     bool     // Run is a driver. If not, it reads one n from stdin and prints the answer.
}

// LanguageOf returns the language of the file at path.
func LanguageOf(path string) (*Language, error) {
	extension := filepath.Ext(path)
	if extension == ".C" { // Compilers take this one capital to mean C++.
		return &cpp, nil
	}
	var known []string
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(extension)) {
			return l, nil
		}
		known = append(known, l.extensions[0])
	}
	return nil, fmt.Errorf("the language of %s is not known: its name must end in one of %s",
		words.Quote(filepath.Base(path)), strings.Join(known, " "))
}

//go:embed templates
var templates embed.FS

// template returns the text of a file in templates.
func template(name string) string {
	text, _ := templates.ReadFile("templates/" + name) // The tests build with every template.
	return string(text)
}

// firstInstalled returns the first of a tool's names that is on the PATH, or else the first of all.
func firstInstalled(names ...string) string {
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	return names[0]
}
