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
	return g.read(Result{}, stdout, stdout)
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
		{"", "12ms", 12},
		{"", "1m2.5s", 62.5},
		{`(\S+) ns/op`, "BenchmarkGet-2 9217 30 ns/op\nBenchmarkGet-2 80 10 ns/op\nBenchmarkGet-2 700 11 ns/op\n", 11},
		{`(\S+) ns/iter`, "test get ... bench:   1,200,450.25 ns/iter (+/- 3,100)", 1200450.25},
		{`(\S+)elapsed`, "0.01user 0.00system 1:02.50elapsed 99%CPU", 62.5},
		{`^\d+,(\d+),`, "12,345,678", 345},
		{`real\s+0m([\d.]+)s`, "real\t0m1.250s", 1.25},
	} {
		if got, err := printed(t, c.match, c.output); got != c.want || err != nil {
			t.Errorf("%q gives %v, %v", c.output, got, err)
		}
	}
}

func TestNoNumberIsGuessed(t *testing.T) {
	for _, output := range []string{"", "1\n2", "1,5", "1:02", "0,950", "inf", "1e200", "1" + strings.Repeat(" ", maxCaptured)} {
		if got, err := printed(t, "", output); err == nil {
			t.Errorf("%.20q gives %v", output, got)
		}
	}
}

func TestAUnitMayChange(t *testing.T) {
	for _, c := range []struct {
		first, later string
		want         float64 // It is 0 if the later one is refused.
	}{
		{"960 µs", "1.04 ms", 1040},
		{"960us", "1.5s", 1.5e6},
		{"2 s", "1m2s", 62},
		{"900 MiB/s", "1.5 GiB/s", 1536},
		{"950.5", "1.25k", 1250},
		{"900 Kelem/s", "1.5 Melem/s", 1500},
		{"1 warning", "2 warnings", 2},
		{"900 KB", "1.5 MB", 0},
		{"900 ms", "900", 0},
		{"900 ms", "900 MiB", 0},
		{"9 ns/op", "9 ns/iter", 0},
	} {
		for _, match := range []string{`: (\S+)`, `: (.+)`, `: ([\d.]+m\d+s|[\d.]+)`} {
			g, _ := NewGauge(Printed, match)
			_, err := g.find("", "it: "+c.first)
			if got, refusal := g.find("it: "+c.later, ""); err != nil || got != c.want || (refusal != nil) != (c.want == 0) {
				t.Errorf("%q and then %q by %s give %v, %v, %v", c.first, c.later, match, got, err, refusal)
			}
		}
	}
}

func TestAUnitMayStandInAHeading(t *testing.T) {
	const first = "Name (time in us)       Min  OPS (Kops/s)\n---\ntest_get           500.0000        2.0000\n"
	const later = "Name (time in ms)     Min  OPS (Mops/s)\n---\ntest_get           2.0000        0.0005\n"
	for match, want := range map[string]float64{`get +(\S+)`: 2000, `get +\S+ +(\S+)`: 0.5} {
		g, _ := NewGauge(Printed, match)
		g.find(first, "")
		if got, err := g.find(later, ""); got != want || err != nil {
			t.Errorf("%s gives %v, %v", match, got, err)
		}
	}
}

func TestNoPartOfANumberAndNoMixtureIsTaken(t *testing.T) {
	for match, output := range map[string]string{
		`(\d+) ns/iter`:     "bench: 1,200,450 ns/iter",
		`bench.*?(\d+) ns`:  "bench: 1,200,450 ns/iter",
		`.*(\d+) ms`:        "took 125 ms",
		`took (\d+)`:        "took 1.9 s",
		`took ([\d.]+)`:     "took 1.5e-3",
		`([\d.]+)s`:         "real 1m2.5s",
		`(\S+) ns/op`:       "BenchmarkGet/size=1 9 30 ns/op\nBenchmarkGet/size=2 9 10 ns/op\n",
		`never(\d)|nothing`: "nothing",
	} {
		if got, err := printed(t, match, output); err == nil {
			t.Errorf("%s takes %v from %q", match, got, output)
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
