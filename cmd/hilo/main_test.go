//go:build unix

package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestMain puts hilo on the PATH of the tests, as a link to the test binary. Started under that name,
// the binary is the command. The transcripts are in e2e/transcripts.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "hilo" {
		main()
	}
	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	bin, err := os.MkdirTemp("", "hilo-bin")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	if err := os.Symlink(self, filepath.Join(bin, "hilo")); err != nil {
		log.Fatal(err)
	}
	os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.Run()
}

// TestDocs runs the console blocks of each page, in one folder a page. A line with
// "$ " is a command, and those up to the next are its stdout and stderr. A line "..."
// stands for any lines, and times may differ. A block that follows a line ending in
// a file name in backticks and a colon is that file. A command exits 0, unless it ends in "# exits N".
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	blocks := regexp.MustCompile("(?:`([\\w.]+)`:\n\n)?```(\\w*)\n((?s:.*?))```\n")
	times := regexp.MustCompile(`, [\d.]+m?s\)`)
	ran := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
			if block[2] != "console" {
				if block[1] != "" {
					os.WriteFile(filepath.Join(dir, block[1]), []byte(block[3]), 0o777)
				}
				continue
			}
			for _, example := range strings.Split("\n"+block[3], "\n$ ")[1:] {
				command, want, _ := strings.Cut(example, "\n")
				cmd := exec.Command("bash", "-o", "pipefail", "-c", command)
				cmd.Dir = dir
				got, _ := cmd.CombinedOutput()
				_, status, _ := strings.Cut(command, "# exits ")
				if fmt.Sprint(cmd.ProcessState.ExitCode()) != cmp.Or(status, "0") {
					t.Errorf("%s: %s exits %d", page, command, cmd.ProcessState.ExitCode())
				}
				tidy := func(s string) string { return times.ReplaceAllString(strings.TrimRight(s, "\n")+"\n", ")") }
				pattern := strings.ReplaceAll(regexp.QuoteMeta(tidy(want)), "\\.\\.\\.\n", `(?s:.*)`)
				if ran++; !regexp.MustCompile("^" + pattern + "$").MatchString(tidy(string(got))) {
					t.Errorf("%s: %s prints\n%s\nbut the page has\n%s", page, command, got, want)
				}
			}
		}
	}
	if ran < 30 {
		t.Errorf("only %d examples were found", ran)
	}
}

func TestPictureInTheReadmeIsCurrent(t *testing.T) {
	want, err := exec.Command("hilo", "tree", "10", "--format", "svg").Output()
	if got, _ := os.ReadFile("../../docs/plan-10.svg"); err != nil || string(got) != string(want) {
		t.Errorf("run: hilo tree 10 --format svg > docs/plan-10.svg (%v)", err)
	}
}
