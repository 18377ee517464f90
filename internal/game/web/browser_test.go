package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// findBrowser returns the Chromium that HILO_BROWSER names, or one on PATH.
func findBrowser() string {
	path := os.Getenv("HILO_BROWSER")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"} {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	return path
}

// A tab is the page, open in a headless browser.
type tab struct {
	*testing.T
	ctx  context.Context
	base string
}

func openTab(t *testing.T) tab {
	path := findBrowser()
	if path == "" {
		t.Skip("no Chromium on PATH or in HILO_BROWSER, so the browser tests are skipped")
	}
	server := httptest.NewServer(newServer())
	t.Cleanup(server.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1200, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return tab{t, ctx, server.URL}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func evaluate[T any](t tab, expression string) T {
	t.Helper()
	v, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// open loads the page afresh with the given names and values in its address.
func (t tab) open(pairs ...string) {
	t.Helper()
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	t.do(chromedp.Navigate("about:blank"), chromedp.Navigate(t.base+"/#"+values.Encode()))
	t.expect(`#view[aria-busy="false"]`, "")
}

// expect waits until some element that matches the selector contains the text.
func (t tab) expect(selector, text string) {
	t.Helper()
	var texts []string
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		texts = evaluate[[]string](t, fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector))
		if slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(s, text) }) {
			return
		}
	}
	t.Fatalf("no %s holds %q; found %q", selector, text, texts)
}

func (t tab) click(selector string) {
	t.Helper()
	t.expect(selector, "")
	t.do(chromedp.Click(chromedp.CSS(selector)))
}

// enter types text over what a field holds, and presses Enter.
func (t tab) enter(id, text string) {
	t.Helper()
	evaluate[bool](t, fmt.Sprintf("(f => (f.focus(), f.select(), true))(document.getElementById(%q))", id))
	t.do(chromedp.KeyEvent(text + kb.Enter))
}

func TestBrowser(t *testing.T) {
	shared := openTab(t)
	shared.open()
	for _, c := range []struct {
		name string
		test func(tab)
	}{
		{"win", browserWins}, {"loss", browserLoses}, {"why", browserExplains}, {"huge plan", browserOpensHugePlan},
		{"bad formula", browserShowsErrors}, {"markup", browserKeepsLabelsText}, {"download", browserDownloads},
		{"cap on fails", browserKeepsTheCap}, {"keyboard", browserWorksByKeyboard}, {"widths and themes", browserFitsEveryWidth},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(tab{t, shared.ctx, shared.base}) })
	}
}

func browserWins(t tab) {
	t.open()
	t.click("#hint")
	t.expect("#advice", "Guess 7.")
	t.click(".cell.hinted")
	t.expect("#left", "8..10")
	t.expect("#purse", "9")
	t.enter("guess", "3")
	t.expect("#guess-error", "3 is ruled out")
	t.enter("guess", "9")
	t.expect("#result", "You win: it is 10. You spent 16 of 16.")
	t.do(chromedp.Reload())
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
	t.do(chromedp.Reload())
	if t.expect("#best h2", "53960757718747709498"); count() != before+6 {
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
	t.expect("#best .node", "probe 2 2..14") // after a fail, it goes up from 1
	t.enter("max-fails", "0")
	t.expect("#max-fails-error", "at least 1 fail")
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
	t.expect("#range-error", `"0" is too small`)
}

const markup = `<img src=x onerror=alert(1)><script>alert(2)</script>`

func browserKeepsLabelsText(t tab) {
	table := "label,cost\n</b>&amp;,5\n" + markup + ",1\nlast,9\n"
	for view, selector := range map[string]string{"play": ".cell", "why": ".bar", "plan": ".node", "growth": "tbody th"} {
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
	_, err := chromedp.CallBrowser(t.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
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
	t.do(chromedp.Focus(chromedp.CSS("#tab-play")), chromedp.KeyEvent(strings.Repeat(kb.Tab, 7)+kb.Enter))
	t.expect(".cell:focus", "8")
	t.do(chromedp.Focus(chromedp.CSS("#tab-play")), chromedp.KeyEvent(kb.ArrowRight))
	t.expect("#view h3", "Why this first guess?")
	unnamed := `[...document.querySelectorAll("input, select, textarea, button")].filter(e => !e.labels?.length && !e.ariaLabel && !e.textContent).length`
	if n := evaluate[int](t, unnamed); n > 0 {
		t.Errorf("%d controls have no name", n)
	}
}

// browserFitsEveryWidth also saves screenshots, to the folder that HILO_SCREENSHOTS names.
func browserFitsEveryWidth(t tab) {
	for _, screen := range []struct {
		name, scheme string
		width        int64
	}{{"desktop", "light", 1200}, {"phone", "dark", 360}} {
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}}
		if _, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, media); err != nil {
			t.Fatal(err)
		}
		t.do(chromedp.EmulateViewport(screen.width, 640))
		for _, n := range []string{"10", "1e18"} {
			for _, view := range []string{"play", "why", "plan", "growth"} {
				t.open("range", n, "view", view, "guesses", "5")
				if width := evaluate[int64](t, "document.documentElement.scrollWidth"); width > screen.width {
					t.Errorf("%s of %s is %d wide on a %s", view, n, width, screen.name)
				}
				if dir := os.Getenv("HILO_SCREENSHOTS"); dir != "" {
					picture, err := chromedp.Run(t.ctx, chromedp.FullScreenshot(100))
					if err = cmp.Or(err, os.WriteFile(filepath.Join(dir, screen.name+"-"+view+"-"+n+".png"), picture, 0o666)); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
	}
}
