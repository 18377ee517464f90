//go:build unix

package main

// These tests hold the tables of the reference to the code.

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve"
)

const reference = root + "/docs/reference.md"

// rowsUnder returns the cells of each row, in all the tables of the reference that have a first heading.
func rowsUnder(t *testing.T, heading string) (rows [][]string) {
	table := regexp.MustCompile(`\n\n\| ` + heading + ` \|.*\n.*\n((?:\|.*\n)+)`)
	for _, match := range table.FindAllStringSubmatch(readText(t, reference), -1) {
		for line := range strings.Lines(match[1]) {
			rows = append(rows, strings.Split(strings.Trim(line, "| \n"), " | "))
		}
	}
	if rows == nil {
		t.Fatalf("no table has the heading %s", heading)
	}
	return rows
}

// submatches returns the first group of each match.
func submatches(expression, text string) (all []string) {
	for _, match := range regexp.MustCompile(expression).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

// inBackticks returns the words of a text that are set as code.
func inBackticks(text string) []string { return submatches("`([^`\n]+)`", text) }

// expectSame fails unless the reference lists just what the program has, and each thing once.
func expectSame(t *testing.T, listed, actual []string) {
	t.Helper()
	counts := map[string]int{}
	for _, name := range listed {
		counts[name]++
	}
	for _, name := range actual {
		if counts[name] != 1 {
			t.Errorf("the reference lists %q %d times", name, counts[name])
		}
		delete(counts, name)
	}
	for name := range counts {
		t.Errorf("the reference lists %q, which the program lacks", name)
	}
}

// completions returns the words that a shell would offer after some arguments.
func completions(t *testing.T, args ...string) []string {
	output, err := exec.Command("hilo", append([]string{"__complete"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return submatches(`(?m)^([\w-]+)\t`, string(output))
}

func TestDocsListEachCommandAndFlag(t *testing.T) {
	commands := slices.DeleteFunc(completions(t, ""), func(name string) bool { return name == "help" })
	var listed []string
	for _, row := range rowsUnder(t, "Command") {
		listed = append(listed, submatches("^`hilo ([a-z]+)", row[0])...)
	}
	expectSame(t, listed, commands)

	var flags []string
	for _, command := range append(commands, "hilo") {
		args := []string{command, "--"}
		if command == "hilo" {
			args = args[1:]
		}
		for _, flag := range completions(t, args...) {
			if flag != "--help" {
				flags = append(flags, command+" "+flag)
			}
		}
	}
	groups := strings.NewReplacer(",", "", "games", "hilo table reach tree why check play", "searches", "run git subset")
	listed = nil
	for _, row := range rowsUnder(t, "Flag") {
		takers, exception, _ := strings.Cut(groups.Replace(row[1]), " except ")
		for command := range strings.FieldsSeq(takers) {
			if command != exception {
				listed = append(listed, command+" "+submatches("^`([\\w-]+)", row[0])[0])
			}
		}
	}
	expectSame(t, listed, flags)
}

func TestDocsGiveTheRangeAndChoicesOfEachOption(t *testing.T) {
	meanings := map[string]string{}
	for _, row := range rowsUnder(t, "Flag") {
		meanings[submatches("^`--([\\w-]+)", row[0])[0]] += row[2]
	}
	for _, o := range (&search.Setup{Values: new(search.Values)}).Options() {
		if span := fmt.Sprintf("from %d to %d", o.Min, o.Max); o.Max > 0 && !strings.Contains(meanings[o.Flag], span) {
			t.Errorf("--%s takes a number %s", o.Flag, span)
		}
		for choice := range strings.FieldsSeq(o.Choices) {
			if !slices.Contains(inBackticks(meanings[o.Flag]), choice) {
				t.Errorf("--%s takes %s", o.Flag, choice)
			}
		}
	}
}

func TestDocsListEachStatusAndEnding(t *testing.T) {
	var listed []string
	for _, row := range rowsUnder(t, "Status") {
		listed = append(listed, row[0])
	}
	expectSame(t, listed, strings.Fields(fmt.Sprintln(0, console.ExitFailed, console.ExitUsage, console.ExitNoBoundary, console.ExitNarrowed, console.ExitInterrupted)))

	statuses := map[string]string{}
	for _, row := range rowsUnder(t, "Ending") {
		statuses[strings.Trim(row[0], "`")] = row[1]
	}
	endings := []string{"stopped", "interrupted"} // Only the command has these.
	for e := hilo.Running; !strings.Contains(e.String(), "("); e++ {
		endings = append(endings, e.String())
	}
	expectSame(t, slices.Collect(maps.Keys(statuses)), endings)

	const run = "hilo run --json --quiet "
	for ending, command := range map[string]string{
		"found":        run + "1..9 -- test {} -lt 5",
		"running":      run + "1..9 --start --journal j",
		"below range":  run + "1..9 -- false",
		"above range":  run + "1..9 -- true",
		"alike":        run + "1..9 --all -- true",
		"gradual":      run + "1..99 --measure output -- echo {}",
		"skipped":      run + "1..9 -- sh -c 'exit 125'",
		"over budget":  run + "1..9 --budget 1 -- true",
		"out of fails": run + "1..9 --max-fails 1 --start --journal j >/dev/null; hilo mark bad 9 --json --journal j",
		"flaky":        run + "1..9 --repeat 2 -- mkdir once",
		"stopped":      run + "1..9 -- sh -c 'exit 127'",
	} {
		sh := shell{t.TempDir()}
		output, status := sh.run(t, command)
		if !strings.Contains(output, `"ending":"`+ending+`"`) || strconv.Itoa(status) != statuses[ending] {
			t.Errorf("%s exits %d with %s; the reference has %s for %s", command, status, output, statuses[ending], ending)
		}
	}
}

func TestDocsListEachJSONField(t *testing.T) {
	_, text, _ := strings.Cut(readText(t, reference), "\n## JSON\n")
	documented := inBackticks(text)

	// The structs of these folders are printed or stored. The other fields show in the output of why.
	var fields []string
	for _, file := range sourceFiles(t, "internal/cli", "internal/game/judge/verdict.go", "internal/search/evidence") {
		fields = append(fields, submatches(`json:"(\w+)`, readText(t, file))...)
	}
	sh := shell{t.TempDir()}
	output, _ := sh.run(t, "hilo why 3 --first 1 --table --json; hilo judge 3 --write-tests tests --json")
	fields = append(fields, submatches(`"(\w+)":`, output)...)
	entry := submatches(`(?s)\ntype Entry struct \{(.*?)\n\}`, sourceOf(t, "internal/search/journal"))[0]
	fields = append(fields, submatches(`json:"(\w+)`, entry)...)
	for _, field := range fields {
		if !slices.Contains(documented, field) {
			t.Errorf("the reference lacks the field %s", field)
		}
	}

	source := sourceOf(t, "internal")
	for _, row := range rowsUnder(t, "Field") {
		for _, field := range inBackticks(row[0]) {
			if !regexp.MustCompile(`"` + field + `[",]`).MatchString(source) {
				t.Errorf("no code has the field %s", field)
			}
		}
	}
}

func sourceOf(t *testing.T, dir string) string {
	var source strings.Builder
	for _, file := range sourceFiles(t, dir) {
		source.WriteString(readText(t, file))
	}
	return source.String()
}

// spelt returns a limit as the reference writes it.
func spelt(n uint64) string {
	digits := strconv.FormatUint(n, 10)
	switch {
	case n >= 1e6 && strings.TrimRight(digits, "0") == "1":
		return fmt.Sprint("10^", len(digits)-1)
	case n%(1<<20) == 0:
		return fmt.Sprint(n>>20, " MiB")
	case n%(1<<16) == 0:
		return fmt.Sprint(n>>10, " KiB")
	case n >= 1000:
		return digits[:len(digits)-3] + "," + digits[len(digits)-3:]
	}
	return digits
}

func TestDocsGiveTheExactLimits(t *testing.T) {
	full, quick := solve.Full, solve.Quick
	table := "<!-- limits -->\n| Objective | Prices | Limit | Quick limit |\n|---|---|---|---|\n"
	row := func(problem string, full, quick uint64) {
		table += fmt.Sprintf("| %s | %s | %s |\n", problem, spelt(full), spelt(quick))
	}
	row("worst case | only rising, only falling, falling and then rising, or whole numbers from 1 to 32", full.Listed, quick.Listed)
	row("worst case | of any shape", full.AnyShape, quick.AnyShape)
	row("mean, in the threshold game | all equal, with a prior", full.Listed, quick.Listed)
	row("any other mean | of any shape", full.Dense, quick.Dense)
	row("either | pass and fail prices that differ, and vary with the value", full.Dense, quick.Dense)
	old := regexp.MustCompile(`(?s)<!-- limits -->.*?<!-- end -->`)
	expectPage(t, reference, old.ReplaceAllLiteralString(readText(t, reference), table+"<!-- end -->"))

	largest := fmt.Sprintf("up to 10^%d values", len(hilo.MaxBig().String())-1)
	for _, page := range []string{reference, root + "/README.md"} {
		if !strings.Contains(strings.Join(strings.Fields(readText(t, page)), " "), largest) {
			t.Errorf("%s lacks %q", page, largest)
		}
	}
}

// Each row of the table of sizes names its constant in a comment, such as <!-- input.MaxBytes -->.
func TestDocsGiveTheSizes(t *testing.T) {
	for _, row := range rowsUnder(t, "Size") {
		named := regexp.MustCompile(`^(.*?)(?: bytes)? <!-- ([\w/]+)\.(\w+) -->$`).FindStringSubmatch(row[1])
		if named == nil {
			t.Fatalf("the row %q names no constant", row)
		}
		limit, dir, name := named[1], named[2], named[3]
		definitions := submatches(`\b`+name+` += ([^/\n]+)`, sourceOf(t, "internal/"+dir))
		if len(definitions) != 1 {
			t.Errorf("internal/%s has %d constants named %s", dir, len(definitions), name)
			continue
		}
		value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, definitions[0])
		if err != nil {
			t.Fatal(err)
		}
		if n, _ := constant.Uint64Val(constant.ToInt(value.Value)); spelt(n) != limit {
			t.Errorf("the limit on %s is %s, not %s", row[0], spelt(n), limit)
		}
	}
}
