package browser

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// The n that the Growth view shows is the one in its link.

func browserScrollsPastThePlot(t tab) {
	ctx := t.chromium()
	t.do(chromedp.EmulateViewport(360, 400, chromedp.EmulateMobile, chromedp.EmulateTouch))
	defer t.do(chromedp.EmulateViewport(1200, 900))
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		t.must(second(chromedp.Call(ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})))
	}
	scrollFrom := func(selector string) (shown string) {
		t.open("view", "growth")
		x, y := t.centre(selector)
		before := evaluate[float64](t, "scrollY")
		touch("touchStart", &input.TouchPoint{X: x, Y: y})
		for step := range 8 {
			touch("touchMove", &input.TouchPoint{X: x, Y: y + 12*float64(step)})
		}
		touch("touchEnd")
		t.holds(fmt.Sprint("scrollY < ", before))
		return t.text("#readout")
	}
	if shown := scrollFrom(".plot"); shown != "n = 10best plan 16halving 22" {
		t.Errorf("a scroll over the plot leaves %q", shown)
	}
	shown := scrollFrom("[type=range]")
	t.reload()
	if linked := t.text("#readout"); linked != shown {
		t.Errorf("a scroll over the slider leaves %q, but the link has %q", shown, linked)
	}
}

func browserTellsRepeatedLabelsApart(t tab) {
	t.open("costs", "cost,label\n1,a\n2,b\n3,#6\n4,b\n5,a\n6,b\n7,c", "view", "growth")
	t.focus("[type=range]")
	t.holds(`(e => (e.value = 5, e.dispatchEvent(new Event("input")), e.dispatchEvent(new Event("change"))))(document.activeElement)`)
	shown := t.text("#readout")
	t.reload()
	if linked := t.text("#readout"); linked != shown {
		t.Fatalf("%q comes back as %q", shown, linked)
	}
	t.expect("#readout", "n = b (#6)best plan 8")
	t.enter("at", "#4")
	t.expect("#readout", "n = b (#4)best plan 4")
	t.enter("at", "#6") // A label comes before the number of a row.
	t.expect("#readout", "n = #6 (#3)")

	t.open("costs", "label,cost\nv1,1\nv2,2\nv3,3", "view", "growth", "at", "v2")
	t.expect("#readout", "n = v2")
}

func browserDropsAnOldN(t tab) {
	t.open("view", "growth", "at", "5")
	t.enter("range", "8..20")
	t.expect("#readout", "n = 20best")
	if said := t.text("#at-error"); said != "" {
		t.Fatalf("the page blames an empty field: %s", said)
	}
	t.expect(".growth .note", "does not fit this problem")
}

func browserRedrawsThePlot(t tab) {
	t.resize(500, 800)
	t.open("range", "100", "view", "growth", "at", "50")
	for _, size := range [][2]int{{900, 400}, {500, 800}} {
		t.resize(size[0], size[1])
		t.drawn()
		t.drawn()
		if scale := evaluate[float64](t, `document.querySelector(".plot").getScreenCTM().a`); scale != 1 {
			t.Fatalf("at %v the plot is stretched by %v", size, scale)
		}
		t.holds(`(plot => Math.abs(plot.querySelector(".best").getBoundingClientRect().right - plot.getBoundingClientRect().right) < 20)(document.querySelector(".plot"))`)
		t.holds(`(plot => Math.abs(plot.querySelector(".cursor").x1.baseVal.value / plot.getBoundingClientRect().width - 0.52) < 0.05)(document.querySelector(".plot"))`)
	}
}
