// Command figures runs the benchmarks that the manual quotes, and rewrites the rows of their tables.
// Run it from the root of a clone, on an idle machine:
//
//	HILO_HISTORY=/path/to/flask go run ./internal/figures
//
// A comment above a table names a benchmark, and the unit that it reports for each column after the
// first. The table keeps its headings, and gets a row for each case of the benchmark:
//
//	<!-- figures PACKAGE BENCHMARK UNIT... -->
//
// The line after the comment <!-- machine --> is replaced by what the benchmarks ran on. No page
// changes unless every benchmark succeeds, so the figures of two runs are never mixed.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

var pages = []string{"README.md", "docs/figures.md"}

var (
	// table matches a comment with the headings below it, and then the rows.
	table       = regexp.MustCompile(`(<!-- figures (\S+) (\S+) (.+) -->\n\|.*\n\|.*\n)(?:\|.*\n)*`)
	machineLine = regexp.MustCompile(`(<!-- machine -->\n).*`)
	cpuLine     = regexp.MustCompile(`(?m)^cpu: (.*\S)`)
)

func main() {
	log.SetFlags(0)
	outputs := map[string]string{} // A benchmark that two pages quote runs once.
	cpu := "an unnamed processor"
	measure := func(old string) string {
		match := table.FindStringSubmatch(old)
		head, pkg, benchmark, units := match[1], match[2], match[3], match[4]
		benchtime := "1x"
		if strings.Contains(units, timeUnit) {
			benchtime = "1s"
		}
		if outputs[pkg+benchmark] == "" {
			outputs[pkg+benchmark] = run("go", "test", "-run", "^$", "-bench", "^Benchmark"+benchmark+"$", "-benchtime", benchtime, "-timeout", "0", pkg)
		}
		output := outputs[pkg+benchmark]
		rows, err := tabulate(output, strings.Fields(units))
		if err != nil {
			log.Fatalf("%s in %s: %v\n%s", benchmark, pkg, err, output)
		}
		if name := cpuLine.FindStringSubmatch(output); name != nil {
			cpu = name[1]
		}
		log.Println(head + rows)
		return head + rows
	}

	texts := map[string]string{}
	for _, page := range pages {
		data, err := os.ReadFile(page)
		if err != nil {
			log.Fatal(err)
		}
		texts[page] = table.ReplaceAllStringFunc(string(data), measure)
	}
	machine := fmt.Sprintf("${1}These figures are from %d cores of %s (%s/%s), with %s and %s.",
		runtime.GOMAXPROCS(0), cpu, runtime.GOOS, runtime.GOARCH, runtime.Version(), strings.TrimSpace(run("git", "version")))
	for page, text := range texts {
		if err := os.WriteFile(page, []byte(machineLine.ReplaceAllString(text, machine)), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// run returns the output of a command, or ends the program if that fails.
func run(name string, args ...string) string {
	output, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		log.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, output)
	}
	return string(output)
}
