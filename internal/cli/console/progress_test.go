package console

import (
	"fmt"
	"strings"
	"testing"
)

func TestAMessageTakesThePlaceOfTheStatusLine(t *testing.T) {
	var stderr strings.Builder
	c := New(nil, nil, &stderr)
	c.status.draw(func() string { return "漢字" })
	c.Note("one")
	fmt.Fprintln(c.Messages(), "two")
	if got, want := stderr.String(), "漢字\r      \rhilo: one\ntwo\n"; got != want {
		t.Errorf("stderr has %q; want %q", got, want)
	}
}

func TestCutCountsColumns(t *testing.T) {
	for columns, want := range map[int]string{-1: "", 2: "a", 3: "a漢", 9: "a漢字"} {
		if got := cut("a漢字", columns); got != want {
			t.Errorf("%d columns hold %q; want %q", columns, got, want)
		}
	}
}
