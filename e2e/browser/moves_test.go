package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The user makes every move, and loses no game.

func browserMakesOneMove(t tab) {
	t.open("range", "1000", "guesses", "500 750 875 938")
	t.expect("#left", "939..1000")
	x, y := t.centre(`.cell[data-value="960"]`)
	t.do(chromedp.MouseClickXY(x, y))
	t.expect("#left", "961..1000")
	t.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	t.idle()
	t.holds(`document.querySelectorAll(".turns li").length === 5`)
	t.click("#undo")
	t.expect("#left", "939..1000")
}

func browserTakesTheLaterClick(t tab) {
	t.open()
	t.holds(`["5", "7"].every(x => (document.querySelector('.cell[data-value="' + x + '"]').click(), true))`)
	t.expect("#left", "8..10")
	t.holds(`document.querySelectorAll(".turns li").length === 1`)
}

func browserKeepsWhatIsTypedAhead(t tab) {
	t.open("range", "1000")
	t.holds(`["500", "750"].every(x => (i => (i.value += x, i.form.requestSubmit(), true))(document.getElementById("guess")))`)
	t.expect("#left", "751..1000")
	t.holds(`[1, 2].every(detail => document.getElementById("undo").dispatchEvent(new MouseEvent("click", {detail, bubbles: true})))`)
	t.holds(`document.getElementById("left").textContent === "1..1000"`)

	t.open("range", "100", "guesses", "50", "view", "why")
	t.enter("range", "1..100")
	t.click("#tab-play")
	t.expect("#left", "51..100")
}

func browserKeepsTheGame(t tab) {
	t.open("range", "1..100")
	t.click(`.cell[data-value="85"]`)
	t.expect(".turns", "Guess 85")
	t.enter("range", "100")
	t.expect(".turns", "Guess 85")
	t.enter("range", kb.Backspace)
	t.expect("#range-error", "missing")
	t.enter("range", "1000")
	t.expect("#left", "1..1000")
	t.enter("range", "100")
	t.expect(".turns", "Guess 85")
	t.holds(`(s => (s.value = "average", s.dispatchEvent(new Event("input", {bubbles: true}))))(document.getElementById("objective"))`)
	t.expect(".note", "worst case")
	t.expect(".turns", "Guess 85")

	t.focus("#cost")
	t.press("2")
	t.expect("#pending:not([hidden])", "not applied")
	t.holds(`document.getElementById("view").inert`)
	t.click("#revert")
	t.holds(`!document.getElementById("view").inert && !document.getElementById("cost").value`)

	t.click("#restart")
	t.expect("#left", "1..100")
	t.back()
	t.expect(".turns", "Guess 85")
}

func browserKeepsMovesAfterBack(t tab) {
	const allMoves = `document.querySelectorAll(".turns li").length === 3`
	t.open("range", "100")
	t.enter("guess", "50")
	t.expect("#left", "51..100")
	t.click("#tab-why")
	t.click("#tab-play")
	t.enter("guess", "80")
	t.enter("guess", "90")
	t.holds(allMoves)
	t.back()
	t.expect("#view h3", "Why this first guess?")
	t.click("#tab-play")
	t.holds(allMoves)
	t.back()
	t.expect("#view h3", "Why this first guess?")
	t.back()
	t.holds(allMoves)

	// An address that is typed in is a game of its own.
	t.holds(`(location.hash = "range=100&guesses=30", true)`)
	t.expect("#left", "31..100")
	t.back()
	t.holds(allMoves)
}

func browserFollowsAHint(t tab) {
	t.open("range", "1e18")
	t.expect("#rules", "higher or lower")
	t.click("#hint")
	t.click("#follow")
	t.expect(".turns", "Guess 982072737787019265")
}

func browserLeavesSlowWork(t tab) {
	t.open("range", "100000", "objective", "average", "prior", "x^-0.8", "view", "table")
	t.holds(`(end => Worker.prototype.terminate = function () { window.ended = true; end.call(this); })(Worker.prototype.terminate) && true`)
	t.click("#tab-growth")
	t.expect(`#view[aria-busy="true"]:empty`, "")
	t.click("#tab-table")
	t.expect("#view h2", "each range within 1..20")
	if t.static {
		t.holds(`window.ended === true`)
	}
}

func browserSaysThatTheServerIsGone(t tab) {
	if t.static {
		t.Skip("this form has no server to lose")
	}
	address, stop := serve(t.T)
	t.base = address
	t.resize(1280, 600)
	t.open("range", "100")
	stop()
	t.click(`.cell[data-value="99"]`)
	t.expect("#page-error", "does not answer")
	t.inSight("#page-error")
}

func browserTakesTouch(t tab) {
	ctx := t.chromium()
	t.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	defer t.do(chromedp.EmulateViewport(1200, 900))
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		t.must(second(chromedp.Call(ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})))
	}
	tap := func(selector string) {
		x, y := t.centre(selector)
		touch("touchStart", &input.TouchPoint{X: x, Y: y})
		touch("touchEnd")
	}
	t.open()
	tap(`.cell[data-value="7"]`)
	t.expect("#left", "8..10")
	t.open("view", "table")
	tap(`[data-cell="0-3"]`)
	t.expect("#working h3", "1..4 costs 4")
	t.inSight("#working h3")
	tap(`[data-cell="0-9"]`)
	t.expect("#working h3", "1..10")
	t.holds(`(document.querySelector(".try:last-child").scrollIntoView(false), true)`)
	t.inSight(".entry.lower")

	t.open("view", "growth")
	tap(".plot")
	t.expect("#readout", "n = 5best")
	x, y := t.centre(".plot")
	touch("touchStart", &input.TouchPoint{X: x, Y: y})
	for step := range 20 {
		touch("touchMove", &input.TouchPoint{X: x - 7*float64(step), Y: y})
	}
	touch("touchEnd")
	t.expect("#readout", "n = 1best")
}

func browserKeepsMovesAfterAReload(t tab) {
	t.open("range", "100")
	t.enter("guess", "50")
	t.expect("#left", "51..100")
	t.click("#tab-why")
	t.click("#tab-play")
	t.enter("guess", "80")
	t.expect("#left", "81..100")
	t.click("#restart")
	t.expect("#left", "1..100")
	t.holds(`(document.body.dataset.old = "yes", setTimeout(() => location.reload()), true)`)
	if !eventually(func() bool {
		fresh, _ := t.driver.evaluate(`!document.body.dataset.old && !!document.getElementById("left")`) // It fails while the page loads.
		return string(fresh) == "true"
	}) {
		t.Fatal("the page does not come back")
	}
	t.holds(`(history.go(-3), true)`)
	t.expect("#left", "81..100")
}
