package page

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestQuoteNumbers(t *testing.T) {
	got := string(quoteNumbers([]byte(`{"a1":[53960757718747709498,-0.5,"2\"3\\",true,null]}`)))
	if want := `{"a1":["53960757718747709498","-0.5","2\"3\\",true,null]}`; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzCalls(f *testing.F) {
	for call, body := range []string{
		`{"range":"10","guesses":["5","99"],"guess":"7","hint":true}`, `{"range":"1","game":"threshold"}`,
		`{"range":"0..9","lo":"2","hi":"5","first":"4"}`, `{"costs":"x,cost\na,0"}`, `{"range":"1e18","format":"json"}`,
		`{"range":"9","mistakes":["range","rising","last"]}`,
		`{"range":"9","code":"var getMoneyAmount = n => 0","workers":[[{"output":"0"},{"crash":"x"}],[]]}`,
	} {
		f.Add(uint8(call), body)
	}
	f.Fuzz(func(t *testing.T, call uint8, body string) {
		p := &Page{Work: time.Second}
		a := p.Call(t.Context(), []string{"play", "why", "branch", "growth", "download", "table", "judge"}[call%7], []byte(body))
		if a.Type == "application/json" && !json.Valid(a.Body) {
			t.Errorf("%s gives %s", body, a.Body)
		}
	})
}

func ask(t *testing.T, p *Page, name, request string) string {
	t.Helper()
	p.Work = time.Minute
	return string(p.Call(t.Context(), name, []byte(request)).Body)
}

func TestMessagesSpeakOfThePageAlone(t *testing.T) {
	for _, request := range []string{
		`"range":""`, `"costs":"pass,fail\n1,2"`, `"costs":"1\n2","cost":"x"`, `"range":"9","costs":"1\n2"`, `"range":"9","max-fails":"2"`,
		`"range":"9","pass-cost":"2"`, `"range":"1e6"`, `"range":"ten"`,
	} {
		if said := ask(t, new(Page), "download", `{"format":"svg",`+request+`}`); strings.Contains(said, "--") || strings.Contains(said, "file") {
			t.Errorf("%s: %.300s", request, said)
		}
	}
}

func TestASmallPictureIsWhole(t *testing.T) {
	table := "label,cost"
	for i := range 12 {
		table += fmt.Sprintf(`\nnightly-2026-03-%02d,%d`, i+1, 1<<i)
	}
	if picture := ask(t, new(Page), "download", `{"format":"svg","game":"threshold","costs":"`+table+`"}`); strings.Count(picture, "fails first") != 12 {
		t.Errorf("got %s", picture)
	}
}

func TestAMistakeThatIsOverriddenSaysSo(t *testing.T) {
	for mistakes, want := range map[string]int{`"min","last","order"`: 0, `"min","sum","mean"`: 2, `"halving","rising"`: 1} {
		if said := ask(t, new(Page), "table", `{"range":"3","mistakes":[`+mistakes+`]}`); strings.Count(said, "has no effect") != want {
			t.Errorf("%s: %s", mistakes, said)
		}
	}
}

func TestTheLitPathIsTheAdversarys(t *testing.T) {
	for n := 2; n <= 13; n++ {
		for _, cost := range []string{"x", "1", "x%3"} {
			request := fmt.Sprintf(`{"range":"%d","cost":%q}`, n, cost)
			var why struct {
				Explanation struct{ Adversary []struct{ Answer string } }
			}
			type node struct {
				Answer   string
				Dearest  bool
				Children []node
			}
			var plan struct{ Root node }
			if err := errors.Join(json.Unmarshal([]byte(ask(t, new(Page), "why", request)), &why), json.Unmarshal([]byte(ask(t, new(Page), "branch", request)), &plan)); err != nil {
				t.Fatal(err)
			}
			for at, i := plan.Root, 0; at.Children != nil; i++ {
				at = at.Children[slices.IndexFunc(at.Children, func(c node) bool { return c.Dearest })]
				if at.Answer != why.Explanation.Adversary[i].Answer {
					t.Fatalf("%s: at move %d the path goes %s", request, i+1, at.Answer)
				}
			}
		}
	}
}

// A page that remembers other games must answer as a fresh one does.
func TestRememberedGamesChangeNothing(t *testing.T) {
	var used Page
	for _, guesses := range []string{`"50","75","88"`, `"50"`, `"50","60","88"`, `"50","75","80"`, `"40","75","80"`, ``, `"40","75"`} {
		for _, setup := range []string{``, `"secret":"3",`, `"budget":"3",`, `"seed":"3",`} {
			request := `{"range":"100",` + setup + `"guesses":[` + guesses + `]}`
			if got, want := ask(t, &used, "play", request), ask(t, new(Page), "play", request); got != want {
				t.Errorf("%s:\n%s\nwant\n%s", request, got, want)
			}
		}
	}
}

// BenchmarkMoves reports the longest wait in a game that halves, and in one that follows the hints.
func BenchmarkMoves(b *testing.B) {
	for _, problem := range []string{`"range":"1e18","cost":"x^2"`, `"range":"1e6","cost":"x%7+1"`} {
		b.Run(problem, func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				for _, hint := range []bool{false, true} {
					var game struct {
						Result string
						Open   struct{ Lo, Hi json.Number }
						Hint   struct{ Value string }
					}
					p := &Page{Work: time.Minute}
					guesses := `"0"`
					for moves := ""; game.Result == ""; guesses = strings.TrimPrefix(moves, ",") {
						start := time.Now()
						json.Unmarshal(p.Call(b.Context(), "play", fmt.Appendf(nil, `{%s,"hint":%v,"guesses":[%s]}`, problem, hint, guesses)).Body, &game)
						longest = max(longest, time.Since(start))
						lo, _ := game.Open.Lo.Int64()
						hi, _ := game.Open.Hi.Int64()
						moves += fmt.Sprintf(",%q", cmp.Or(game.Hint.Value, fmt.Sprint((lo+hi)/2)))
					}
				}
			}
			b.ReportMetric(longest.Seconds(), "s/longest")
		})
	}
}
