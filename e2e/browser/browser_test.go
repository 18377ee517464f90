// Package browser tests the explorer page in Chromium and Firefox.
package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/hilo/hilo/internal/game/page"
)

// A driver works one tab of a browser.
type driver interface {
	navigate(url string) error
	evaluate(expression string) (json.RawMessage, error)
	click(x, y float64) error
	press(keys string) error
	resize(width, height int) error
}

// A tab is the page, open in a headless browser.
type tab struct {
	*testing.T
	driver driver
	base   string
	static bool // This is the form without a server.
}

// TestBrowser runs each test on both forms of the page in Chromium. In Firefox it runs them on
// the form without a server, which asks more of a browser.
func TestBrowser(t *testing.T) {
	served, _ := serve(t)
	dir := t.TempDir()
	host := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer host.Close()
	build := sync.OnceValues(func() ([]byte, error) {
		cmd := exec.Command("go", "run", "./internal/release", "-page", filepath.Join(dir, "explorer"))
		cmd.Dir = "../.."
		return cmd.CombinedOutput()
	})
	for _, c := range []struct {
		name   string
		start  func(*testing.T) driver
		static bool
	}{{"served", startChromium, false}, {"static", startChromium, true}, {"firefox", startFirefox, true}} {
		t.Run(c.name, func(t *testing.T) {
			if c.static && testing.Short() {
				t.Skip("long, and with nothing for the race detector")
			}
			shared := tab{t, c.start(t), served, c.static}
			if c.static {
				if said, err := build(); err != nil {
					t.Fatalf("%v: %s", err, said)
				}
				shared.base = host.URL + "/explorer/"
			}
			shared.runAll()
		})
	}
}

// serve starts the page's server on a free port. It runs until stop is called, or the test ends.
func serve(t *testing.T) (address string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { page.Serve(ctx, listener) })
	return fmt.Sprintf("http://%v/", listener.Addr()), func() {
		cancel()
		running.Wait()
	}
}

func (t tab) runAll() {
	for _, test := range []func(tab){
		browserWins, browserLoses, browserExplains, browserOpensHugePlan, browserShowsErrors, browserKeepsLabelsText,
		browserDownloads, browserKeepsTheCap, browserWorksByKeyboard, browserFillsTheTable, browserShowsTheWrongOrder, browserGivesOneN, browserShowsWholeFigures,
		browserMakesOneMove, browserTakesTheLaterClick, browserKeepsWhatIsTypedAhead, browserKeepsTheGame, browserKeepsMovesAfterBack,
		browserKeepsMovesAfterAReload, browserPlaysTheUsualExample, browserDrawsANumber, browserExplainsALoss, browserNotesAFreePlan, browserPlaysOnAPhone,
		browserJudges, browserPointsAtTheLine, browserStopsALoop, browserConfinesASolution, browserOpensHintsInOrder,
		browserFollowsAHint, browserLeavesSlowWork, browserSaysThatTheServerIsGone,
		browserScrollsPastThePlot, browserTellsRepeatedLabelsApart, browserDropsAnOldN, browserRedrawsThePlot,
		browserGivesARangeOneCost, browserKeepsWordsWhole, browserKeepsBarsWithTheirLabels, browserShowsTheNoteOnAMistake, browserShowsTheGuessOfALink,
		browserKeepsResultsInSight, browserLeavesStepUnderThePointer, browserFitsAPhone, browserFitsTreesAndTables, browserTakesTouch, browserFitsEveryWidth, browserIsAccessible,
	} {
		_, name, _ := strings.Cut(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name(), ".browser")
		t.Run(name, func(sub *testing.T) {
			t := t
			t.T = sub
			t.resize(1200, 900)
			test(t)
		})
	}
}

// findProgram returns the program that a variable names, or one on PATH, or else skips the test.
func findProgram(t *testing.T, variable string, names ...string) string {
	path := os.Getenv(variable)
	for _, name := range names {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	if path == "" {
		t.Skipf("no %s on PATH or in %s, so its browser tests are skipped", names[0], variable)
	}
	return path
}

func (t tab) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func second[T any](_ T, err error) error { return err }

func evaluate[T any](t tab, expression string) (v T) {
	t.Helper()
	data, err := t.driver.evaluate(expression)
	t.must(cmp.Or(err, json.Unmarshal(data, &v)))
	return v
}

// eventually reports whether ok comes to hold.
func eventually(ok func() bool) bool {
	for deadline := time.Now().Add(40 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if ok() {
			return true
		}
	}
	return false
}

// holds waits until an expression is true.
func (t tab) holds(expression string) {
	t.Helper()
	if !eventually(func() bool { return evaluate[bool](t, expression) }) {
		t.Fatalf("never true: %s", expression)
	}
}

// expect waits until some element that matches the selector contains the text.
func (t tab) expect(selector, text string) {
	t.Helper()
	var texts []string
	if !eventually(func() bool {
		texts = evaluate[[]string](t, fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector))
		return slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(s, text) })
	}) {
		t.Fatalf("no %s holds %q; found %q", selector, text, texts)
	}
}

// idle waits until no answer is due, and the page has been laid out.
func (t tab) idle() {
	t.Helper()
	t.expect(`#view[aria-busy="false"]`, "")
	t.drawn()
}

func (t tab) drawn() {
	t.Helper()
	t.holds(`(document.body.id = "", requestAnimationFrame(() => setTimeout(() => document.body.id = "drawn")), true)`)
	t.expect("#drawn", "")
}

// inSight waits until the middle of an element is in the window, and nothing covers it.
func (t tab) inSight(selector string) {
	t.Helper()
	t.holds(fmt.Sprintf(`(e => (r => e.contains(document.elementFromPoint(r.x + r.width/2, r.y + r.height/2)))(e.getBoundingClientRect()))(document.querySelector(%q))`, selector))
}

// open loads the page afresh with the given names and values in its address.
func (t tab) open(pairs ...string) {
	t.Helper()
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	t.load(t.base + "#" + values.Encode())
}

func (t tab) reload() { t.Helper(); t.load(evaluate[string](t, "location.href")) }

func (t tab) back() {
	t.Helper()
	t.holds(`(history.back(), true)`)
}

func (t tab) load(url string) {
	t.Helper()
	t.must(cmp.Or(t.driver.navigate("about:blank"), t.driver.navigate(url)))
	t.idle()
}

func (t tab) resize(width, height int) { t.Helper(); t.must(t.driver.resize(width, height)) }
func (t tab) press(keys string)        { t.Helper(); t.must(t.driver.press(keys)) }

// centre scrolls to an element, and returns its middle.
func (t tab) centre(selector string) (x, y float64) {
	t.Helper()
	t.expect(selector, "")
	t.drawn()
	at := evaluate[[2]float64](t, fmt.Sprintf(`(e => (e.scrollIntoView({block: "center"}), (r => [r.x + r.width/2, r.y + r.height/2])(e.getBoundingClientRect())))(document.querySelector(%q))`, selector))
	return at[0], at[1]
}

func (t tab) click(selector string) {
	t.Helper()
	x, y := t.centre(selector)
	t.must(t.driver.click(x, y))
}

func (t tab) focus(selector string) {
	t.Helper()
	t.holds(fmt.Sprintf("(e => (e?.focus(), e?.select?.(), !!e))(document.querySelector(%q))", selector))
}

// enter types text over what a field holds, and presses Enter.
func (t tab) enter(id, text string) {
	t.Helper()
	t.focus("#" + id)
	t.press(text + kb.Enter)
}
