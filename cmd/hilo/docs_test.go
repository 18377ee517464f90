//go:build unix

package main

// These tests hold the pages of the manual to the program. Those of the reference have their own file.

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

func pages() []string {
	inDocs, _ := filepath.Glob(root + "/docs/*.md")
	return append(inDocs, root+"/README.md", root+"/CHANGELOG.md")
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// expectPage fails unless a page holds the text that was made for it. HILO_UPDATE=1 writes that text instead.
func expectPage(t *testing.T, path, made string) {
	t.Helper()
	if os.Getenv("HILO_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(made), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if readText(t, path) != made {
		t.Errorf("%s is out of date; run this test with HILO_UPDATE=1", path)
	}
}

// A shell runs one command after another, and keeps the folder that each leaves it in.
type shell struct{ dir string }

// run returns the stdout and stderr of a command, and its exit status.
func (s *shell) run(t *testing.T, command string) (output string, status int) {
	lastDir := filepath.Join(t.TempDir(), "dir")
	cmd := exec.Command("bash", "-o", "pipefail", "-c", `trap 'printf %s "$PWD" >"$0"' EXIT; `+command, lastDir)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL=/dev/null")
	got, _ := cmd.CombinedOutput()
	s.dir = readText(t, lastDir)
	return string(got), cmd.ProcessState.ExitCode()
}

// TestDocsExamples runs the console blocks of each page in one shell. A line with "$ " is a command,
// and those up to the next are its stdout and stderr. A line "..." stands for any lines, and times and
// the hashes of commits may differ. A command exits 0, unless it ends in "# exits N". A block that
// follows a line ending in a file name in backticks and a colon is that file.
func TestDocsExamples(t *testing.T) {
	blocks := regexp.MustCompile("(?:`([\\w.]+)`:\n\n)?```(\\w*)\n((?s:.*?))```\n")
	varying := regexp.MustCompile(`, [\d.]+m?s\)|\b[0-9a-f]{40}\b|\b[0-9a-f]{7} "`)
	tidy := func(s string) string { return varying.ReplaceAllString(strings.TrimRight(s, "\n")+"\n", "~") }
	ran := 0
	for _, page := range pages() {
		sh := shell{t.TempDir()}
		for _, block := range blocks.FindAllStringSubmatch(readText(t, page), -1) {
			file, language, text := block[1], block[2], block[3]
			if language != "console" {
				if file != "" {
					os.WriteFile(filepath.Join(sh.dir, file), []byte(text), 0o777)
				}
				continue
			}
			for _, example := range strings.Split("\n"+text, "\n$ ")[1:] {
				ran++
				command, want, _ := strings.Cut(example, "\n")
				got, status := sh.run(t, command)
				if _, wantStatus, _ := strings.Cut(command, "# exits "); fmt.Sprint(status) != cmp.Or(wantStatus, "0") {
					t.Errorf("%s: %s exits %d", page, command, status)
				}
				pattern := strings.ReplaceAll(regexp.QuoteMeta(tidy(want)), "\\.\\.\\.\n", `(?s:.*)`)
				if !regexp.MustCompile("^" + pattern + "$").MatchString(tidy(got)) {
					t.Errorf("%s: %s prints\n%s\nbut the page has\n%s", page, command, got, want)
				}
			}
		}
	}
	if ran < 30 {
		t.Errorf("only %d examples were found", ran)
	}
}

// A block of Go below a comment such as <!-- ExampleFirst --> is the body of that example, which
// go test runs. Any other is a program that prints 16.
func TestDocsGoExamples(t *testing.T) {
	const page = root + "/docs/library.md"
	files, _ := filepath.Glob(root + "/example*_test.go")
	var examples string
	for _, file := range files {
		examples += readText(t, file)
	}
	block := regexp.MustCompile("(?:<!-- (\\w+) -->\n)?```go\n((?s:.*?))```\n")
	expectPage(t, page, block.ReplaceAllStringFunc(readText(t, page), func(old string) string {
		match := block.FindStringSubmatch(old)
		name, code := match[1], match[2]
		if name == "" {
			program := filepath.Join(t.TempDir(), "main.go")
			os.WriteFile(program, []byte(code), 0o666)
			if got, err := exec.Command("go", "run", program).CombinedOutput(); string(got) != "16\n" {
				t.Errorf("the program prints %s (%v)", got, err)
			}
			return old
		}
		_, body, _ := strings.Cut(examples, "\nfunc "+name+"() {")
		body, _, _ = strings.Cut(body, "\n}\n")
		if !strings.Contains(body, "// Output:") {
			t.Fatalf("%s is not an example that runs", name)
		}
		return fmt.Sprintf("<!-- %s -->\n```go%s\n```\n", name, strings.ReplaceAll(body, "\n\t", "\n"))
	}))
}

func TestDocsPicture(t *testing.T) {
	svg, err := exec.Command("hilo", "tree", "10", "--format", "svg").Output()
	if err != nil {
		t.Fatal(err)
	}
	expectPage(t, root+"/docs/plan-10.svg", string(svg))
}

// anchors returns what a link may name in a page: each heading in lower case, with hyphens for spaces.
func anchors(text string) (all []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(heading[1], "")), " ", "-"))
	}
	return all
}

func TestDocsLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]*)(?:#([^)]*))?\)`)
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(readText(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if text := readText(t, target); match[2] != "" && !slices.Contains(anchors(text), match[2]) {
				t.Errorf("%s links to #%s, which %s lacks", page, match[2], target)
			}
		}
	}
	named := regexp.MustCompile(`docs/\w+\.md`)
	for _, file := range sourceFiles(t, ".") {
		for _, page := range named.FindAllString(readText(t, file), -1) {
			if !slices.Contains(pages(), root+"/"+page) {
				t.Errorf("%s names %s, which does not exist", file, page)
			}
		}
	}
}

// sourceFiles returns the Go files, other than tests, in and below some folders.
func sourceFiles(t *testing.T, dirs ...string) (files []string) {
	for _, dir := range dirs {
		err := filepath.WalkDir(filepath.Join(root, dir), func(path string, _ os.DirEntry, err error) error {
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}
