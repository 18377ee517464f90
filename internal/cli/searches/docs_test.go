package searches

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
	"github.com/spf13/cobra"
)

// The reference's table of conflicts is made from the table of options. HILO_UPDATE=1 rewrites it.
func TestDocsListEachConflict(t *testing.T) {
	const page = "../../../docs/reference.md"
	r := &request{Console: new(console.Console), cmd: new(cobra.Command)}
	table := slices.Concat(r.table(&search.Setup{Commits: new(search.Commits)}), r.table(&search.Setup{Values: new(search.Values)}))
	code := regexp.MustCompile(`--[\w=-]+( pass| time| worst)?|hilo git`)
	names := func(flags, separator string) string {
		var all []string
		for flag := range strings.FieldsSeq(flags) {
			o := table[slices.IndexFunc(table, func(o option) bool { return o.Flag == flag })]
			all = append(all, code.ReplaceAllString(cmp.Or(o.Says, "--"+o.Flag), "`$0`"))
		}
		return strings.Join(all, separator)
	}
	var rows []string
	for _, o := range table {
		if o.Refuses+o.Needs != "" {
			rows = append(rows, fmt.Sprintf("| %s | %s | %s |\n", names(o.Flag, ""), names(o.Refuses, ", "), names(o.Needs, " or ")))
		}
	}
	slices.Sort(rows)
	want := "<!-- conflicts -->\n| This | Does not go with | Needs |\n|---|---|---|\n" + strings.Join(slices.Compact(rows), "") + "<!-- end -->"

	text, err := os.ReadFile(page)
	made := regexp.MustCompile(`(?s)<!-- conflicts -->.*?<!-- end -->`).ReplaceAllLiteral(text, []byte(want))
	if err == nil && os.Getenv("HILO_UPDATE") != "" {
		err = os.WriteFile(page, made, 0o666)
	} else if !strings.Contains(string(text), want) {
		t.Errorf("the page lacks\n%s", want)
	}
	if err != nil {
		t.Fatal(err)
	}
}
