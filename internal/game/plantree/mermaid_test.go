package plantree

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
)

func TestMermaidStaysWithinItsText(t *testing.T) {
	draw := func(labelLength, depth int) (string, error) {
		table := new(spec.Table)
		for i := range 100 {
			table.Labels = append(table.Labels, fmt.Sprint(i, strings.Repeat("x", labelLength)))
		}
		return textOf(t, rootOf(t, spec.Spec{File: table, Cost: "1"}), "mermaid", Options{Depth: depth})
	}
	if text, err := draw(500, -1); len(text) > 50_000 || len(text) < 20_000 || !strings.Contains(text, "Cut after") {
		t.Errorf("by default there are %d characters: %v", len(text), err)
	}
	for _, c := range [][2]int{{500, 7}, {50_000, -1}} {
		if _, err := draw(c[0], c[1]); !errors.Is(err, hilo.ErrTooLarge) || !strings.Contains(err.Error(), "50,000 characters") {
			t.Errorf("labels of %d at the depth %d: %v", c[0], c[1], err)
		}
	}
}
