package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
)

// Why and Table say what they seem to say.

// text returns what the first element that matches the selector holds now.
func (t tab) text(selector string) string {
	t.Helper()
	return evaluate[string](t, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// shoot saves what is in the window, if HILO_SCREENSHOTS names a folder.
func (t tab) shoot(name string) {
	if c, ok := t.driver.(chromium); ok && os.Getenv("HILO_SCREENSHOTS") != "" {
		picture, err := chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
		t.must(err)
		t.must(os.WriteFile(filepath.Join(os.Getenv("HILO_SCREENSHOTS"), name+".png"), picture, 0o666))
	}
}

func browserGivesARangeOneCost(t tab) {
	t.open("range", "20", "game", "threshold", "view", "why")
	steps := evaluate[[]string](t, `[...document.querySelectorAll('[aria-label^="The adversary"] tbody tr')].map(row => row.cells[3].textContent + ": " + row.cells[4].textContent)`)
	t.click("#tab-table")
	t.expect("#working h3", "1..20")
	cells := evaluate[[]string](t, `[...document.querySelectorAll(".entry")].map(cell => cell.ariaLabel)`)
	t.centre(".board")
	t.shoot("threshold-table")
	if len(steps) < 4 {
		t.Errorf("the adversary's answers are %q", steps)
	}
	for _, step := range steps {
		if !strings.Contains("\n"+strings.Join(cells, "\n")+"\n", "\n"+step+"\n") {
			t.Errorf("Why has %s, and the table has no such cell", step)
		}
	}
}

// longLabels returns a table of prices whose labels are a few long words.
func longLabels() string {
	table := "label,cost\n"
	for i, name := range strings.Fields("authentication serialization configuration documentation infrastructure dependencies localization") {
		table += fmt.Sprintf("Refactor the %s middleware,%d\n", name, 1200+370*(i%3))
	}
	return table
}

// splitWords lists the words in the view's tables that run over two lines.
const splitWords = `(() => {
	const split = [];
	for (const table of document.querySelectorAll("#view table")) {
		for (const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT); texts.nextNode();) {
			for (const word of texts.currentNode.data.matchAll(/\w+/g)) {
				const range = new Range();
				range.setStart(texts.currentNode, word.index);
				range.setEnd(texts.currentNode, word.index + word[0].length);
				if (range.getClientRects().length > 1) split.push(word[0]);
			}
		}
	}
	return split;
})()`

func browserKeepsWordsWhole(t tab) {
	t.chromium() // A window of Firefox cannot be this narrow.
	const fit = `[...document.querySelectorAll("#view .scroll:has(table)")].every(box => box.scrollWidth <= box.clientWidth)`
	t.resize(360, 640)
	t.open("range", "100", "view", "why")
	t.centre("[aria-label^='The adversary']")
	t.shoot("numbers-why-360")
	t.holds(fit)

	for _, width := range []int{360, 700, 1200} {
		t.resize(width, 640)
		for _, view := range []string{"why", "growth"} {
			t.open("costs", longLabels(), "view", view)
			t.holds(`(document.querySelector("#view details")?.setAttribute("open", ""), [...document.querySelectorAll("#view table")].at(-1).scrollIntoView(false), true)`)
			t.drawn()
			t.shoot(fmt.Sprint("labels-", view, "-", width))
			if split := evaluate[[]string](t, splitWords); len(split) > 0 {
				t.Errorf("%s at width %d splits %q", view, width, split)
			}
			if !evaluate[bool](t, fit) {
				t.Errorf("%s at width %d has figures out of sight", view, width)
			}
		}
	}
}

func browserKeepsBarsWithTheirLabels(t tab) {
	for _, width := range []int{360, 1200} {
		if _, ok := t.driver.(chromium); !ok && width < 500 {
			continue // A window of Firefox cannot be this narrow.
		}
		t.resize(width, 640)
		t.open("costs", longLabels(), "view", "why")
		t.centre(".bars")
		t.shoot(fmt.Sprint("bars-", width))
		edges := evaluate[[3]struct{ Top, Bottom float64 }](t, `[".bar .total", ".bar .parts", ".bar + .bar .name"].map(s => document.querySelector(s).getBoundingClientRect())`)
		if own, next := edges[1].Top-edges[0].Bottom, edges[2].Top-edges[1].Bottom; next < own+14 {
			t.Errorf("at width %d a bar is %v from its label, and %v from the next", width, own, next)
		}
	}
}

func browserShowsTheNoteOnAMistake(t tab) {
	for _, width := range []int{1280, 500} {
		t.resize(width, 600)
		t.open("range", "20", "view", "table", "mistakes", "min")
		t.click("#mistake-sum")
		t.expect(".note", "has no effect")
		t.idle()
		t.shoot(fmt.Sprint("mistake-", width))
		if !evaluate[bool](t, `[...document.querySelectorAll("#view .note")].map(e => e.getBoundingClientRect()).every(r => r.top > -1 && r.bottom < innerHeight + 1)`) {
			t.Errorf("at width %d a note is out of sight", width)
		}
	}
}

func browserShowsTheGuessOfALink(t tab) {
	t.open("range", "100", "view", "why", "first", "93")
	if title := t.text("#chosen h3"); !strings.HasPrefix(title, "Starting with 93 costs") {
		t.Fatalf("the link to 93 shows %q", title)
	}
	t.expect(`.bar[aria-pressed="true"]`, "93")
	t.click("#chosen .closed") // This branch is not in the best plan.
	t.expect("#chosen ul ul ul .node", "spent")
	for _, first := range []string{"101", "ten", "99999999999999999999"} {
		t.open("range", "100", "view", "why", "first", first)
		t.expect("#view .note", "“"+first+"”, which has no bar")
		t.expect("#chosen h3", "Starting with 85")
	}
	t.open("view", "table", "mistakes", "halving typo")
	t.expect("#view .note", "“typo”, which is not one of these mistakes")
}
