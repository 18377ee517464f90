package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// What each view shows.

func browserWins(t tab) {
	t.open()
	t.click("#hint")
	t.expect("#advice", "Guess 7.")
	t.click(".cell.hinted")
	t.expect("#left", "8..10")
	t.expect("#purse", "9")
	t.enter("guess", "3")
	t.expect("#guess-error", "3 is ruled out")
	t.press("9" + kb.Enter) // It must not join on to the 3.
	t.expect("#result", "You win: it is 10. You spent 16 of 16.")
	t.reload()
	t.expect(".result", "You kept the guarantee")
}

func browserLoses(t tab) {
	t.open()
	for _, move := range [][2]string{{"5", "6..10"}, {"8", "9..10"}, {"9", "10"}} {
		t.click(fmt.Sprintf(`.cell[data-value="%s"]`, move[0]))
		t.expect("#left", move[1])
	}
	t.expect("#result", "You lose")
	t.expect(".result", "The guarantee was lost at move 1")
	t.expect(".turns .slip", "Guess 5")
	t.click("#restart")
	t.expect("#left", "1..10")
}

func browserExplains(t tab) {
	t.open("range", "5", "view", "why")
	if ties := evaluate[string](t, `[...document.querySelectorAll(".bar.best")].map(b => b.dataset.value).join()`); ties != "2,4" {
		t.Errorf("the ties are %s", ties)
	}
	t.click(`.bar[data-value="5"]`)
	t.expect("#chosen h3", "Starting with 5 costs 9")
	t.expect("#chosen .tree > li > .node", "guess 5")
}

func browserOpensHugePlan(t tab) {
	t.open("view", "plan")
	t.enter("range", "1e18")
	t.expect("#best h2", "53960757718747709498")
	t.expect("#best .node", "guess 982072737787019265")
	count := func() int { return evaluate[int](t, `document.querySelectorAll("#best .node").length`) }
	before := count()
	for i := range 3 {
		t.click("#best .lit > .closed")
		t.expect("#best"+strings.Repeat(" ul", 4+i)+" .lit > .closed", "")
	}
	t.reload()
	t.expect("#best h2", "53960757718747709498")
	if count() != before+6 {
		t.Errorf("the link brings back %d nodes, want %d", count(), before+6)
	}

	t.open("range", "9007199254740993..9007199254740995")
	t.expect("#purse", "9007199254740994")
	t.open("range", "2^63-1", "view", "growth")
	t.expect("#readout", "n = 9223372036854775807best plan 527225831514774175746")
}

func browserKeepsTheCap(t tab) {
	t.open("range", "100", "game", "threshold", "cost", "1", "max-fails", "2", "view", "plan")
	t.expect("#best h2", "14")
	t.click("#best .closed")
	t.expect("#best .node", "probe 2 2..14") // After a fail, it goes up from 1.
	t.enter("max-fails", "0")
	t.expect("#max-fails-error", "not a whole number from 1")

	t.open("range", "36", "game", "threshold", "cost", "1", "max-fails", "2", "guesses", "20")
	t.expect("#caution", "only 1 is safe")
	colourOf := func(x int) string {
		return evaluate[string](t, fmt.Sprintf(`getComputedStyle(document.querySelector('.cell[data-value="%d"]')).color`, x))
	}
	if colourOf(1) == colourOf(2) {
		t.Error("a floor that cannot be probed looks like one that can")
	}
}

func browserShowsErrors(t tab) {
	t.open()
	t.enter("cost", "x +* 2")
	t.expect("#cost-error", `at character 4 of the formula: found "*"`)
	t.enter("cost", "1/(x-3)^2")
	t.expect("#cost-error", "the price at x = 3 divides by zero")
	t.enter("cost", "x^2")
	t.enter("range", "100")
	t.expect("#purse", "35004")
	t.enter("range", "0")
	t.expect("#range-error", `"0" is not a whole number from 1`)
}

const markup = `<img src=x onerror=alert(1)><script>alert(2)</script>`

func browserKeepsLabelsText(t tab) {
	table := "label,cost\n</b>&amp;,5\n" + markup + ",1\nlast,9\n"
	for view, selector := range map[string]string{"play": ".cell", "why": ".bar", "plan": ".node", "table": ".grid th", "growth": "tbody th"} {
		t.open("costs", table, "view", view)
		t.expect(selector, markup)
		t.expect(selector, "</b>&amp;")
		if evaluate[bool](t, `!!document.querySelector("main img, main script")`) {
			t.Errorf("%s: a label became an element", view)
		}
	}
}

func browserDownloads(t tab) {
	dir := t.TempDir()
	_, err := chromedp.CallBrowser(t.chromium(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.open("view", "plan")
	for _, c := range [][3]string{{"#save-best-json", "plan.json", `"cost": 16`}, {"#save-halving-svg", "halving.svg", "worst cost 22"}} {
		t.click(c[0])
		var data []byte
		for deadline := time.Now().Add(30 * time.Second); len(data) == 0 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			data, _ = os.ReadFile(filepath.Join(dir, c[1]))
		}
		if !strings.Contains(string(data), c[2]) {
			t.Errorf("%s holds %q", c[1], data)
		}
	}
}

func browserWorksByKeyboard(t tab) {
	t.open()
	t.focus("#tab-play")
	t.press(strings.Repeat(kb.Tab, 3))
	t.expect("#hint:focus", "")
	t.press(kb.Tab + kb.Tab + strings.Repeat(kb.ArrowRight, 6) + kb.Enter)
	t.expect("#position:focus", "8..10")
	t.press(kb.Enter + strings.Repeat(kb.Tab, 6))
	t.expect(".cell:focus", "8")
	t.holds(`document.querySelectorAll('button.cell:enabled:not([tabindex="-1"])').length === 1`)
	t.press(kb.ArrowRight + kb.Enter)
	t.expect("#result:focus", "You win")
	t.press(kb.Enter)
	t.idle()
	t.expect("#result", "You win")
	t.focus("#tab-play")
	t.press(kb.ArrowRight)
	t.expect("#view h3", "Why this first guess?")
	unnamed := `[...document.querySelectorAll("input, select, textarea, button")].filter(e => !e.labels?.length && !e.ariaLabel && !e.textContent).length`
	if n := evaluate[int](t, unnamed); n > 0 {
		t.Errorf("%d controls have no name", n)
	}
}

func browserFillsTheTable(t tab) {
	t.open("range", "5", "view", "table")
	t.expect("#working h3", "1..5 costs 6")
	t.click("#empty")
	t.expect("#progress", "0 of 15")
	for range 7 {
		t.click("#step")
	}
	t.expect("#working h3", "2..3 costs 2")
	t.holds(`document.querySelectorAll(".entry:not(.blank)").length === 7`)
	t.click("#play-table")
	t.expect("#progress", "9 of 15")
	t.click(`[data-cell="0-3"]`)
	t.expect("#play-table", "Play")
	t.expect(".try.taken", "3 + max(1, 0) = 4")
	t.click(".try:nth-child(3)")
	t.holds(`!!document.querySelector('.lower[data-cell="0-1"]') && !!document.querySelector('.higher[data-cell="3-3"]')`)

	t.click("#mistake-halving")
	t.expect("#working h3", "1..4 costs 5, but should cost 4")
	t.reload()
	t.expect("#verdict", "first wrong cell is 1..4")
	t.expect(".entry.wrong", "5")
}

func browserShowsTheWrongOrder(t tab) {
	t.open("range", "5", "view", "table", "filled", "1")
	t.click("#mistake-order")
	t.expect("#progress", "15 of 15")
	t.expect("#working h3", "1..3 costs 1, but should cost 2")
	t.click("#empty")
	for range 7 {
		t.click("#step")
	}
	t.expect("#working h3", "1..3")
	t.expect(".try.taken", "cost(2..3) is not filled yet")
	t.expect(`.blank.higher[data-cell="1-2"]`, "")
}

func browserGivesOneN(t tab) {
	t.open("range", "1e18", "view", "growth")
	t.holds(`document.querySelectorAll(".mark").length > 3`)
	t.enter("at", "200")
	t.expect("#readout", "n = 200best plan 952")
	t.enter("at", "0")
	t.expect("#at-error", "below the start")

	t.open("view", "growth")
	t.enter("at", "100")
	t.expect("#readout", "n = 100best plan 400")
	t.reload()
	t.expect("#readout", "off the plot")
	x, y := t.centre(".plot")
	t.holds(fmt.Sprintf(`document.querySelector(".plot").dispatchEvent(new PointerEvent("pointermove", {clientX: %v, clientY: %v}))`, x, y))
	t.expect("#hovered", "n = 5best plan 6")
	t.expect("#readout", "n = 100best plan 400")
	t.click(".plot")
	t.expect("#readout", "n = 5best plan 6")
	t.enter("range", "20")
	t.idle()
	t.expect("#readout", "n = 5best plan 6")
}

func browserShowsWholeFigures(t tab) {
	t.open("cost", "x/1000")
	t.expect(`.cell[data-value="3"] small`, "0.003")
	t.open("costs", "90s\n2m\n1h")
	t.expect("#purse", "2m")
	t.open("range", "1e9", "game", "threshold", "pass-cost", "10", "fail-cost", "1", "view", "why")
	t.expect("#cut", "The play goes on")
	t.open("view", "why")
	t.expect(`.bar[data-value="7"] .total`, "7 + 9 = 16")
}
