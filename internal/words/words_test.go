package words

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for want, got := range map[string]string{
		"1,002,003": Grouped(1_002_003), "999": Grouped(999), "1 probe": Count(1, "probe", "probes"), "0 probes": Count(0, "probe", "probes"),
		`é\n\x1b\u202e`: Printable("é\n\x1b\u202e"), `"` + strings.Repeat("é", 39) + `…"`: Quote(strings.Repeat("é", 41)),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
