package page

import (
	"encoding/json"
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
		`{"range":"0..9","lo":"2","hi":"5","spent":"1/3","first":"4"}`, `{"costs":"x,cost\na,0"}`, `{"range":"1e18","format":"json"}`,
	} {
		f.Add(uint8(call), body)
	}
	f.Fuzz(func(t *testing.T, call uint8, body string) {
		p := &Page{Work: time.Second}
		a := p.Call(t.Context(), []string{"play", "why", "branch", "growth", "download"}[call%5], []byte(body))
		if a.Type == "application/json" && !json.Valid(a.Body) {
			t.Errorf("%s gives %s", body, a.Body)
		}
	})
}
