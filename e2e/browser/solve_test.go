package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	"github.com/chromedp/chromedp/kb"
)

// The Solve view.

const solution = `function getMoneyAmount(n) {
  const cost = Array.from({ length: n + 2 }, () => Array(n + 2).fill(0));
  for (let lo = n - 1; lo >= 1; lo--) {
    for (let hi = lo + 1; hi <= n; hi++) {
      cost[lo][hi] = Infinity;
      for (let x = lo; x <= hi; x++) {
        cost[lo][hi] = Math.min(cost[lo][hi], x + Math.max(cost[lo][x - 1], cost[x + 1][hi]));
      }
    }
  }
  return cost[1][n];
}`

// openSolve opens the view as a new visitor finds it.
func (t tab) openSolve() {
	t.Helper()
	t.open()
	t.holds(`(localStorage.clear(), true)`)
	t.click("#tab-solve")
	t.expect("#code", "")
}

// submit puts code in the editor, and submits it.
func (t tab) submit(code string) {
	t.Helper()
	quoted, _ := json.Marshal(code)
	t.holds(fmt.Sprintf(`(e => (e.value = %s, e.dispatchEvent(new Event("input"))))(document.getElementById("code"))`, quoted))
	t.click("#submit")
}

func browserJudges(t tab) {
	t.openSolve()
	t.submit("const assert = require('assert');\nvar getMoneyAmount = " + solution + "\nconsole.log(getMoneyAmount(1e5));")
	t.expect("#judged .won", "Right for every n from 1 to 200.")
	t.holds(`!document.querySelector("iframe") && !location.href.includes("Money")`)

	t.submit("const getMoneyAmount = (n) => 1;\nclass Solution {\n" + strings.Replace(solution, "function ", "", 1) + "}")
	t.expect("#judged", "this is about the last, Solution.getMoneyAmount")
	t.expect("#judged .won", "Right")
	t.submit("let last = 0;\n" + strings.Replace(solution, "return", "if (n < last) return 7;\nlast = n;\nreturn", 1))
	t.expect("#judged", "State leaks between calls: n = 10 gives 7 after n = 200")

	t.submit(strings.Replace(solution, "let lo = n - 1; lo >= 1; lo--", "let lo = 1; lo < n; lo++", 1))
	t.expect("#judged h3", "Wrong answer at n = 3: expected 2, got 1.")
	t.expect("#judged pre", `guess 2: "higher" leaves 3`)
	t.inSight("#judged h3")
	t.expect("#judged a", "See “filling the table in the wrong order”")
	t.click("#judged a[href*='mistakes=order']")
	t.expect("#verdict", "Filling the table in the wrong order")
	t.expect(".entry.wrong", "")
	t.back()
	t.expect("#judged h3", "Wrong answer at n = 3")
	t.holds(`!!document.getElementById("code")?.value.includes("lo < n; lo++")`)
}

func browserPointsAtTheLine(t tab) {
	t.openSolve()
	for _, c := range [][3]string{
		{"function getMoneyAmount(n) {\n\n  return n +;\n}", "Compile error", "line 3: return n +;"},
		{"const size = 1;\nconst table = Array(sise);\nconst getMoneyAmount = (n) => 0;", "Crash at n = 1", "line 2: const table"},
		{"function getMoneyAmount(n) {\n  return 1 + getMoneyAmount(n);\n}", "endless recursion", "getMoneyAmount(n)"},
		{"function cost(n) { return 0; }", "Crash at n = 1", "there is no function getMoneyAmount(n)"},
		{"function getMoneyAmount(n) { throw '" + markup + "'; }", "Crash at n = 1", markup},
		{"function getMoneyAmount(n) {\n  console.log('n is', [n]);\n  return [[], [0]][n][0];\n}", "Crash at n = 2", "line 3: return [[]"},
	} {
		t.submit(c[0])
		t.expect("#judged pre", c[2])
		t.expect("#judged", c[1])
	}
	t.expect("#judged pre", "n is [2]")
	t.click("#go-to-line")
	t.holds(`(e => e.id === "code" && e.value.startsWith("return [[]", e.selectionStart))(document.activeElement)`)
}

func browserStopsALoop(t tab) {
	const loop = "function getMoneyAmount(n) { while (n === 3); return n - 1; }"
	t.openSolve()
	t.submit(loop)
	t.expect("#running", "n = 3 of 200")
	t.click("#stop")
	t.expect("#judged", "Stopped")
	t.holds(`!document.querySelector("iframe")`)
	t.submit(loop)
	t.expect("#running", "n = 3 of 200")
	t.click("#open-hint-1")
	t.expect("#hints li", "adversary")
	t.expect("#judged h3", "Timeout at n = 3: no answer within 10s. Every smaller n is right.")
	t.submit(loop)
	t.expect("#running", "n = 3 of 200")
	t.click("#tab-play")
	t.holds(`!document.querySelector("iframe")`)
}

func browserConfinesASolution(t tab) {
	var requests atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer other.Close()
	t.openSolve()
	t.submit(fmt.Sprintf(`function getMoneyAmount(n) {
		if (n === 1) return fetch(%[1]q, { mode: "no-cors" }), import(%[1]q), 0;
		const get = (url) => { const r = new XMLHttpRequest(); r.open("GET", url, false); r.send(); };
		const tries = [() => get(%[1]q), () => importScripts(%[1]q), () => get(%[2]q), () => importScripts(%[2]q), () => indexedDB.open("a"), () => localStorage];
		return "refused: " + tries.filter((f) => { try { f(); } catch { return true; } }).length;
	}`, other.URL, t.base+"wasm_exec.js")) // That is a script of the page without a server.
	t.expect("#judged h3", "refused: 6")
	if n := requests.Load(); n > 0 {
		t.Errorf("the solution has made %d requests", n)
	}
}

func browserOpensHintsInOrder(t tab) {
	const count = `document.querySelectorAll("#hints li").length`
	t.openSolve()
	for hint := 1; hint <= 2; hint++ {
		t.focus(fmt.Sprint("#open-hint-", hint))
		t.press(kb.Enter)
		t.expect(fmt.Sprintf("#hints li:nth-child(%d):focus", hint), "")
	}
	t.focus("#code") // That selects the stub.
	t.press("if (1) {" + kb.Enter + "oops")
	t.reload()
	t.holds(count + ` === 2 && !document.querySelector("#hints button") && document.getElementById("code").value === "if (1) {\n  oops"`)

	t.focus("#code")
	t.press(kb.Tab + kb.Enter)
	t.expect("#judged h3", "Compile error")
	t.reload()
	t.click("#open-hint-3")
	t.click("#open-hint-4")
	t.expect("#hints li:last-child", "The order of filling")
	t.holds(count + ` === 4 && !document.querySelector("#hints button")`)

	t.holds(`(Storage.prototype.setItem = () => { throw new Error("full"); }, true)`)
	t.submit("// unsaved")
	t.expect("#attempt .note:not([hidden])", "a reload would lose it")
	t.click("#tab-play")
	t.click("#tab-solve")
	t.holds(`document.getElementById("code")?.value === "// unsaved"`)
}
