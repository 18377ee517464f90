package page

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func post(ctx context.Context, s *server, name, body string, change func(*http.Request)) *httptest.ResponseRecorder {
	r := httptest.NewRequestWithContext(ctx, "POST", "http://127.0.0.1:8016/api/"+name, strings.NewReader(body))
	if change != nil {
		change(r)
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func TestOnlyItsOwnPageIsServed(t *testing.T) {
	for _, c := range []struct {
		host, origin string
		status       int
	}{
		{"127.0.0.1:8016", "", 200}, {"localhost:8016", "http://localhost:8016", 200},
		{"other.example:8016", "", 403}, {"localhost.example", "", 403}, {"127.0.0.1:8016", "http://other.example", 403},
		{"127.0.0.1:8016", "null", 403}, {"127.0.0.1:8016", "http://127.0.0.1:9", 403},
	} {
		w := post(t.Context(), newServer(), "play", `{"range":"10"}`, func(r *http.Request) {
			r.Host = c.host
			if c.origin != "" {
				r.Header.Set("Origin", c.origin)
			}
		})
		if w.Code != c.status {
			t.Errorf("%+v: status %d", c, w.Code)
		}
	}
}

func TestOnlyTheSandboxHasAnotherPolicy(t *testing.T) {
	for path, isSandbox := range map[string]bool{"/": false, "/driver.js": false, "/sandbox.html": true} {
		w := httptest.NewRecorder()
		newServer().ServeHTTP(w, httptest.NewRequest("GET", "http://127.0.0.1:8016"+path, nil))
		policy := w.Header().Get("Content-Security-Policy")
		isStrict := strings.HasPrefix(policy, "default-src 'self';") && strings.HasSuffix(policy, "frame-ancestors 'none'")
		if w.Code != http.StatusOK || isStrict == isSandbox {
			t.Errorf("%s: %d, with the policy %q", path, w.Code, policy)
		}
	}
}

func TestErrorsNameTheirField(t *testing.T) {
	for _, c := range [][3]string{
		{"play", `{}`, `"range"`},
		{"play", `{"range":"9","guess":"x"}`, `"guess"`},
		{"play", `{"range":"9","secret":"10"}`, `"secret"`},
		{"play", `{"range":"9","budget":"-1"}`, `"budget"`},
		{"play", `{"range":"3","costs":"label,weight\na,1\nb,1"}`, "the rows of the table give the range"},
		{"play", `{"range":"0..1","costs":"label,weight\na,1\nb,1"}`, "the rows of the table give the range"},
		{"why", `{"range":"9","cost":"5-x"}`, `"cost"`},
		{"why", `{"range":"9","game":"threshold","pass-cost":"-x"}`, `"pass-cost"`},
		{"growth", `{"range":"9","objective":"average","prior":"0"}`, `"prior"`},
		{"table", `{"range":"9","objective":"average","prior":"0"}`, `"prior"`},
		{"branch", `{"costs":"1\nx"}`, `"costs"`},
		{"branch", `{"costs":"cost,weight\n1,0","objective":"average"}`, `"costs"`},
		{"branch", `{"costs":"a,cost\nq,1\nr,1","lo":"0","hi":"7"}`, "does not name a node"},
		{"play", `{"range":10}`, "not valid"},
		{"play", `{"costs":"` + strings.Repeat("1 ", maxRequest) + `"}`, "256 KiB"},
	} {
		if w := post(t.Context(), newServer(), c[0], c[1], nil); w.Code < 400 || !strings.Contains(w.Body.String(), c[2]) {
			t.Errorf("%.60s: %d %s", c[1], w.Code, w.Body)
		}
	}
}

func TestWorkIsLimited(t *testing.T) {
	const slow = `{"range":"3000","objective":"average"}`
	s := newServer()
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if w := post(gone, s, "why", slow, nil); !strings.Contains(w.Body.String(), "canceled") || len(s.running) > 0 {
		t.Errorf("an abandoned request: %s", w.Body)
	}
	s.page.Work = time.Millisecond
	if w := post(t.Context(), s, "why", slow, nil); !strings.Contains(w.Body.String(), "takes more than") {
		t.Errorf("a slow request: %s", w.Body)
	}
	for range maxRunning {
		s.running <- struct{}{}
	}
	if w := post(t.Context(), s, "why", slow, nil); w.Code != http.StatusServiceUnavailable {
		t.Errorf("one request too many: %d %s", w.Code, w.Body)
	}
}
