package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// runGo returns the output of the go command for a system.
func runGo(goos, goarch string, args ...string) string {
	cmd := exec.Command("go", args...)
	// Without cgo the program is portable, and starts about a millisecond sooner.
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	check(err)
	return strings.TrimSpace(string(output))
}

// compile builds a program for a system. It writes to a file, or into a folder if that ends in a slash.
// Beside the program go the licences of Go and of each module that is linked in, in a folder for each.
func compile(program, to, goos, goarch, linkFlags string) {
	runGo(goos, goarch, "build", "-trimpath", "-o", to, "-ldflags", "-s -w "+linkFlags, program)

	const format = `{{if eq .ImportPath "runtime"}}go {{.Root}}{{end}}{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	for line := range strings.SplitSeq(runGo(goos, goarch, "list", "-deps", "-f", format, program), "\n") {
		module, source, _ := strings.Cut(line, " ")
		copyFiles(filepath.Join(filepath.Dir(to), "licenses", module), licencesIn(source)...)
	}
}

var licence = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// licencesIn returns the paths of the licences and notices in the folder of a module.
func licencesIn(dir string) (paths []string) {
	entries, err := os.ReadDir(dir)
	check(err)
	for _, e := range entries {
		if !e.IsDir() && licence.MatchString(e.Name()) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	if paths == nil {
		log.Fatalf("there is no licence in %s", dir)
	}
	return paths
}
