package page

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
)

const releases = `label,cost\nv1.0,8\nv1.1,24\nv1.2,12\nv1.3,5`

func TestAnswers(t *testing.T) {
	const eggs = `"range":"200000","cost":"sqrt(x)","game":"threshold","max-fails":"2"`
	for _, c := range []struct{ call, request, want string }{
		{"play", `"costs":"` + releases + `","guess":"3"`, `"turns":[{"value":"3","name":"v1.2"`},
		{"play", eggs, `too large to add its cost up`},
		{"play", `"range":"1e18","cost":"x^2"`, `"budget_text":"5.57025e37"`},
		{"why", eggs, `cannot be added up, so there are no bars`},

		{"branch", `"range":"10","first":"2","lo":"3","hi":"10"`, `"details":["3..10","spent 2"]`},
		{"branch", `"range":"10","lo":"3","hi":"10"`, `does not name a node`},
		{"branch", `"range":"100","cost":"1","game":"threshold","max-fails":"2","lo":"3","hi":"14"`, `"headline":"probe 3"`},

		{"growth", `"costs":"` + releases + `","at":"3"`, `"name":"v1.2"`},
		{"growth", `"costs":"` + releases + `","at":"5"`, `add rows to the price table","field":"at"`},
		{"growth", `"costs":"label,cost\n7,1\n7,2\n2,3","at":"#2"`, `"value":"2"`},
		{"growth", `"costs":"label,cost\n7,1\n7,2\n2,3","at":"2","row":true`, `"value":"2"`},
		{"growth", `"costs":"label,cost\n7,1\n7,2\n2,3","at":"4","row":true`, `"field":"at"`},
		{"growth", `"range":"10","at":"200"`, `"best":"952"`},
		{"growth", `"range":"10","cost":"x^2","at":"1e18"`, `"best_text":"about 5.305e37"`},
		{"growth", `"range":"10","cost":"20-x","at":"30"`, `"field":"at"`},
		{"growth", `"range":"1e7","cost":"sqrt(x)","game":"threshold","max-fails":"2"`, `the plot ends at 1,`},
		{"growth", `"range":"50..90","at":"7"`, `choose an n from 50 up`},

		{"table", `"range":"20","game":"threshold"`, `each range within 1..20 or none"`},
		{"table", `"range":"21","game":"threshold"`, `each range within 1..20"`},
		{"table", `"range":"3","objective":"average"`, `"figure":"4/3","hi":"2","lo":"0"`},
		{"table", `"range":"30","objective":"average","prior":"x>25"`, `each range within 11..30`},
		{"table", `"range":"99","objective":"average","prior":"x>25"`, `each range within 26..45`},
		{"table", `"range":"20000","objective":"average","prior":"x>15000"`, `each range within 19981..20000`},
		{"table", `"range":"30","objective":"average","prior":"x>30"`, `from x = 1 to x = 30`},
	} {
		if got := ask(t, new(Page), c.call, "{"+c.request+"}"); !strings.Contains(got, c.want) {
			t.Errorf("%s of %s lacks %s: %.400s", c.call, c.request, c.want, got)
		}
	}
}

func TestAGameBelongsToItsTable(t *testing.T) {
	identityOf := func(table string) (of string) {
		if err := json.Unmarshal([]byte(ask(t, new(Page), "identity", `{"costs":"`+table+`"}`)), &of); err != nil {
			t.Fatal(err)
		}
		return of
	}
	goesOn := func(table, of string) bool {
		said := ask(t, new(Page), "play", fmt.Sprintf(`{"costs":"%s","guesses":["2"],"of":%q}`, table, of))
		return strings.Contains(said, `"turns":[{`)
	}
	long := strings.Repeat(`5\n`, 300)
	for _, c := range []struct {
		played, shown string
		same          bool
	}{
		{releases, releases + `\n`, true},
		{releases, strings.ReplaceAll(releases, "v1", "v2"), false},
		{`8\n24\n12\n5`, releases, false},
		{`5\n5\n` + long, `5\n6\n` + long, false}, // The sample of the prices misses row 2.
	} {
		if got := goesOn(c.shown, identityOf(c.played)); got != c.same {
			t.Errorf("a game of %.30s goes on in %.30s: %v", c.played, c.shown, got)
		}
	}
	if !goesOn(releases, "1v1djlc") {
		t.Error("the link of an earlier release has lost its game")
	}
}

func TestShortNames(t *testing.T) {
	for labels, want := range map[string]string{
		"v1.0 v1.1":                             "v1.0 v1.1",
		"nightly-2026-03-09 nightly-2026-03-10": "…03-09 …03-10",
		"build-9-linux build-10-linux":          "…9-lin… …10-li…",
		"3f9a0c11d2 b07e55aa01":                 "3f9a0… b07e5…",
		"9007199254740993 9007199254740994":     "…40993 …40994",
		"aaaaaaXaaaaaa aaaaaaYaaaaaa":           "…Xaaaa… …Yaaaa…",
		"v1-build-7 v1-build-8 v2-build-9":      "…ild-7 …ild-8 …ild-9",
		"twice twice":                           "#1 #2",
		"release release-1":                     "…lease …ase-1",
		"日本語のラベルその一 日本語のラベルその二": "…ベルその一 …ベルその二",
	} {
		p, _ := spec.Spec{File: &spec.Table{Labels: strings.Fields(labels)}}.Build()
		if got := shortNames(p, explain.Spread(p.Range, p.Range.Len()), 5); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s become %q, want %s", labels, got, want)
		}
	}
}
