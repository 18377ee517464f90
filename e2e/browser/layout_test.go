package browser

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// What matters is in sight, and fits.

func browserKeepsResultsInSight(t tab) {
	t.resize(1280, 600)
	t.open("range", "100", "guesses", "99 98 97 96")
	t.click(`.cell[data-value="95"]`)
	t.expect("#result", "You lose")
	t.inSight("#result")
	t.open("range", "100", "guesses", "99 98 97 96 95")
	t.inSight("#result")

	for _, width := range []int{1280, 600} {
		t.resize(width, 600)
		t.open("range", "40", "view", "why")
		t.click(`.bar[data-value="38"]`)
		t.expect("#chosen h3", "Starting with 38")
		t.inSight("#chosen h3")
	}
}

func browserLeavesStepUnderThePointer(t tab) {
	const place = `(r => [r.x + r.width/2, r.y + r.height/2])(document.getElementById("step").getBoundingClientRect())`
	for _, width := range []int{1280, 500} {
		for _, scroll := range []string{`document.getElementById("step").scrollIntoView(false)`, "scrollTo(0, 1e6)"} {
			t.resize(width, 700)
			t.open("range", "20", "view", "table")
			t.holds("(" + scroll + ", true)")
			t.drawn()
			at := evaluate[[2]float64](t, place)
			for _, want := range []string{"1 of 210", "2 of 210"} {
				t.must(t.driver.click(at[0], at[1]))
				t.expect("#progress", want)
				t.drawn()
				if now := evaluate[[2]float64](t, place); now != at {
					t.Errorf("at width %d, Step moved from %v to %v", width, at, now)
				}
			}
			t.inSight(`[data-cell="1-1"]`)
		}
	}
}

func browserFitsAPhone(t tab) {
	t.chromium() // A window of Firefox cannot be this narrow.
	t.resize(360, 640)
	t.open("range", "20", "view", "table")
	t.holds(`(document.querySelector(".sheet").scrollIntoView(), true)`)
	for _, guess := range []int{2, 10, 19} {
		t.holds(fmt.Sprintf(`(document.querySelector(".try:nth-child(%d)").click(), true)`, guess))
		for _, part := range []string{".entry.lower", ".entry.higher", ".entry[aria-pressed=true]", "th.pinned", "thead th:last-child", "#working h3"} {
			t.inSight(part)
		}
	}
	t.holds(`(document.querySelector('[data-cell="18-19"]').click(), true)`)
	t.expect("#working h3", "19..20")
	t.inSight(`[data-cell="18-19"]`)
	t.inSight("thead th:last-child")

	t.open("range", "9007199254740993..9007199254741005", "view", "table")
	t.centre(".board")
	t.inSight(".entry[aria-pressed=true]")
	t.holds(`document.querySelector("td.pinned").getBoundingClientRect().right <= document.querySelector(".entry[aria-pressed=true]").getBoundingClientRect().left`)

	t.open()
	t.enter("range", "100")
	t.expect("#left", "1..100")
	t.inSight(`.cell[data-value="1"]`)
	t.click(`.cell[data-value="60"]`)
	t.expect("#left", "61..100")
	t.inSight("#left")
	t.inSight("#purse")
	t.enter("range", "ten")
	t.expect("#range-error", "ten")
	t.idle()
	t.inSight("#range-error")
}

func browserFitsTreesAndTables(t tab) {
	const fit = `[...document.querySelectorAll("#view .scroll")].every(box => box.scrollWidth <= box.clientWidth)`
	for _, n := range []string{"10", "12", "13", "100"} {
		t.open("range", n, "view", "plan")
		t.holds(fit)
	}
	for depth := range 3 {
		t.click("#halving .lit > .closed")
		t.expect("#halving"+strings.Repeat(" ul", 3+depth)+" .lit > :focus", "guess")
		t.inSight("#halving :focus + ul > li:last-child > .node")
		t.holds(fit)
	}
	t.click("#halving .tree > li > .node")
	t.expect("#halving .tree > li > .closed", "")
	t.reload()
	t.holds(`document.querySelectorAll("#halving .node").length === 1`)

	long := strings.Repeat("nightly-build-", 6)
	t.open("costs", fmt.Sprintf("label,cost\n%[1]sa,3\n%[1]sb,5\n%[1]sc,4\n%[1]sd,9", long), "view", "why")
	t.holds(fit)
	t.click("#tab-table")
	t.expect(".grid th [aria-hidden]", "…ild-d")
	t.holds(fit)
	t.click("#tab-growth")
	t.expect(".mark", "…-build-d")
}

// everyView calls f on each view of some problems, at two widths and in two themes.
func (t tab) everyView(f func(name string, width int)) {
	for _, screen := range []struct {
		name, scheme string
		width        int
	}{{"desktop", "light", 1200}, {"phone", "dark", 360}} {
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}}
		t.must(second(chromedp.Call(t.chromium(), emulation.SetEmulatedMedia, media)))
		t.resize(screen.width, 640)
		for _, c := range [][3]string{{"10", "5", ""}, {"1e18", "5 6", "halving"}, {"4", "2 3", "last"}} {
			for _, view := range []string{"play", "why", "plan", "table", "growth"} {
				if c[0] != "4" || view == "play" || view == "table" {
					t.open("range", c[0], "view", view, "guesses", c[1], "mistakes", c[2])
					f(screen.name+"-"+view+"-"+c[0], screen.width)
				}
			}
		}
		t.open("secret", "8", "guesses", "5 7 9")
		f(screen.name+"-play-lost", screen.width)
		t.open("view", "solve")
		t.submit("function getMoneyAmount(n) {\n  console.log(n);\n  return n - 1;\n}")
		t.expect("#judged h3", "Wrong answer")
		f(screen.name+"-solve", screen.width)
	}
}

// browserFitsEveryWidth also saves screenshots, to the folder that HILO_SCREENSHOTS names.
func browserFitsEveryWidth(t tab) {
	t.everyView(func(name string, most int) {
		if width := evaluate[int](t, "document.documentElement.scrollWidth"); width > most {
			t.Errorf("%s is %d wide", name, width)
		}
		if dir := os.Getenv("HILO_SCREENSHOTS"); dir != "" {
			picture, err := chromedp.Run(t.chromium(), chromedp.FullScreenshot(100))
			t.must(err)
			t.must(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666))
		}
	})
}

func browserIsAccessible(t tab) {
	axe, err := os.ReadFile(cmp.Or(os.Getenv("HILO_AXE"), "../../.ci/js/node_modules/axe-core/axe.min.js"))
	if err != nil && os.Getenv("HILO_AXE") == "" {
		t.Skip("axe-core is not installed; npm ci in .ci/js does that")
	}
	t.must(err)
	if t.static || testing.Short() {
		t.Skip("slow, and the same in both forms")
	}
	t.everyView(func(name string, _ int) {
		t.do(chromedp.Evaluate[chromedp.Void](string(axe) + `;document.getElementById("more").open = true;
			axe.run({preload: false}).then(r => window.faults = r.violations.flatMap(v => v.nodes.map(n => v.id + ": " + n.target))); undefined`))
		t.holds("!!window.faults")
		if faults := evaluate[[]string](t, "faults"); len(faults) > 0 {
			t.Errorf("%s: %q", name, faults)
		}
	})
}
