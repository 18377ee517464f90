package probe

import (
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/search/evidence"
)

func printed(t testing.TB, match, output string) (float64, error) {
	g, err := NewGauge(Printed, match)
	if err != nil {
		t.Fatal(err)
	}
	stdout := new(capture)
	stdout.Write([]byte(output))
	return g.read(Result{}, stdout)
}

func TestANumberIsReadAsProgramsPrintIt(t *testing.T) {
	for _, c := range []struct {
		match, output string
		want          float64
	}{
		{"", "  12\r\n", 12},
		{"", "\uFEFF-1.5e3\n\n", -1500},
		{`^took (.*)$`, "start\r\ntook +.5\r\nend\r\n", 0.5},
		{`(\S+) ns/op`, "BenchmarkGet-2 \t 9217\t 10714 ns/op\t 0 B/op\nPASS\n", 10714},
	} {
		if got, err := printed(t, c.match, c.output); got != c.want || err != nil {
			t.Errorf("%q gives %v, %v", c.output, got, err)
		}
	}
}

func TestNoNumberIsGuessed(t *testing.T) {
	for _, output := range []string{"", "1\n2", "1,5", "12ms", "inf", "1e200", "1" + strings.Repeat(" ", maxCaptured)} {
		if got, err := printed(t, "", output); err == nil {
			t.Errorf("%.20q gives %v", output, got)
		}
	}
}

func FuzzGauge(f *testing.F) {
	f.Add("12.5\n")
	f.Add("took 3 ms, then NaN ms")
	f.Fuzz(func(t *testing.T, output string) {
		for _, match := range []string{"", `(\S*) ms`} {
			if number, err := printed(t, match, output); err == nil && !evidence.IsMeasurable(number) {
				t.Errorf("%q gives %v", output, number)
			}
		}
	})
}
