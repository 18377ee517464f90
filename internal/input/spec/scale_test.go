package spec

import (
	"strings"
	"testing"

	"github.com/hilo/hilo"
)

func TestValuesAndTheirX(t *testing.T) {
	for _, c := range []struct{ text, step, labels, xs string }{
		{"0.1..0.4", "", "0.1 0.2 0.3 0.4", "0.1 0.2 0.3 0.4"},
		{"0.1..0.3", "0.08", "0.10 0.18 0.26 0.30", "0.1 0.18 0.26 0.3"},
		{"1.8..2.0", "", "1.8 1.9 2.0", "1.8 1.9 2"},
		{"0.998..1.000", "", "0.998 0.999 1.000", "0.998 0.999 1"},
		{"1.0..2.0", "0.5", "1.0 1.5 2.0", "1 1.5 2"},
		{"1.0..2^2", "1", "1.0 2.0 3.0 4.0", "1 2 3 4"},
		{"1..2", "0.5", "1.0 1.5 2.0", "1 1.5 2"},
		{"512M..1.25G", "256M", "512M 768M 1024M 1280M", "512 768 1024 1280"},
		{"1Gi..2Gi", "512Mi", "1024Mi 1536Mi 2048Mi", "1024 1536 2048"},
		{"0..2GB", "", "0GB 1GB 2GB", "0 1 2"},
		{"500ms..2s", "0.5s", "500ms 1000ms 1500ms 2000ms", "0.5 1 1.5 2"},
		{"1h..1h30m", "15m", "60m 75m 90m", "3600 4500 5400"},
		{"0..10%", "5%", "0% 5% 10%", "0 5 10"},
		{"1.5Mpps..1.7Mpps", "", "1.5Mpps 1.6Mpps 1.7Mpps", "1.5 1.6 1.7"},
		{"1req/s..4req/s", "x2", "1req/s 2req/s 4req/s", "1 2 4"},
		{"1W..2W", "", "1W 2W", "1 2"},
		{"1w..2w", "", "1w 2w", "604800 1209600"},
		{"6d..1w1d", "", "6d 7d 8d", "518400 604800 691200"},
		{"100m..300m", "100m", "100m 200m 300m", "100 200 300"},
		{"2024-02-28..2024-03-01", "", "2024-02-28 2024-02-29 2024-03-01", "0 1 2"},
		{"1969-12-20..1970-01-05", "1w", "1969-12-20 1969-12-27 1970-01-03 1970-01-05", "0 7 14 16"},
		{"1..20", "x2", "1 2 4 8 16 20", "1 2 4 8 16 20"},
		{"1e2", "x10", "1 10 100", "1 10 100"},
		{"10..40", "x1.5", "10 15 22 33 40", "10 15 22 33 40"},
		{"0.001..0.1", "x10", "0.001 0.010 0.100", "0.001 0.01 0.1"},
		{"1e-3..1e-1", "x10", "0.001 0.010 0.100", "0.001 0.01 0.1"},
		{"0.5..0.5", "", "0.5", "0.5"},
	} {
		s, err := ParseScale(c.text, c.step)
		if s == nil || err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		text := s.formula("max(x,0)")
		price, err := hilo.Formula(text)
		if err != nil {
			t.Fatal(err)
		}
		p := hilo.Problem{Range: hilo.Range{Lo: 1, Hi: s.Count}, Price: price}
		var labels, xs []string
		for i := uint64(1); i <= s.Count; i++ {
			x, _, _ := p.Prices(i)
			labels, xs = append(labels, s.Label(i)), append(xs, x.String())
			if below, above, err := s.Around(s.Label(i)); below != i || above != i {
				t.Errorf("%s is read back as %d, %d, %v", s.Label(i), below, above, err)
			}
		}
		if strings.Join(labels, " ") != c.labels || strings.Join(xs, " ") != c.xs {
			t.Errorf("%s by %s: %v with x = %v", c.text, c.step, labels, xs)
		}
	}
}

// Released journals hold these texts.
func TestTheTextOfAScaleStays(t *testing.T) {
	for _, c := range [][3]string{
		{"512M..8G", "256M", "512M..8192M step 256 multiplies false"},
		{"12h..2d", "", "12h..48h step 1 multiplies false"},
		{"2024-01-01..2024-12-31", "1w", "2024-01-01..2024-12-31 step 7 multiplies false"},
		{"0.1..2", "x2", "0.1..2.0 step 2 multiplies true"},
	} {
		if s, err := ParseScale(c[0], c[1]); err != nil || s.String() != c[2] {
			t.Errorf("%q: %v, %v", c, s, err)
		}
	}
}

func TestAFineScaleDoesNotDrift(t *testing.T) {
	s, _ := ParseScale("0.1..2.0", "0.000000000000000001")
	if got := s.Label(s.Count - 1); got != "1.999999999999999999" {
		t.Error(got)
	}
	if below, above, _ := s.Around("0.1000000000000000025"); below != 3 || above != 4 {
		t.Error(below, above)
	}
}

func TestWhatIsDoubtfulIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"1MB..2GB", "", "1000 or by 1024"}, {"1k..1M", "", "1000 or by 1024"}, {"1M..2Gi", "", "1000 or by 1024"}, {"1..8G", "", "without a unit"}, {"1G..8G", "256", "without a unit"},
		{"1s..5G", "", "one kind"}, {"1kpps..5Mpps", "", "one kind"}, {"0..0xff", "", "not a decimal"}, {"1%..9%", "2", "without a unit"}, {"2.5..1.5", "", "reversed"}, {"0.5..1", "0", "above 0"},
		{"2024-01-01..2024-12-31", "1m", "days or weeks"}, {"01/02/2024..03/04/2024", "", "not a date"}, {"2023-02-29..2024-01-01", "", "not a date"},
		{"2024-01-01..", "", "upper end"}, {"1..", "x2", "upper end"}, {"0..8", "x2", "above 0"}, {"1..8", "x1", "factor"},
		{"1..8", "x1.5", "twice"}, {"1e9..1e18", "x1.001", "more than 2000"}, {"0..100", "0.000000000000000001", "2^63-1"},
	} {
		if _, err := ParseScale(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
	for _, text := range []string{"1..10", "10.0", "1.5e3..2e3", "1.000.000..2.000.000", "1.000..2.000", "1e3..", "ten"} {
		if s, err := ParseScale(text, ""); s != nil || err != nil {
			t.Errorf("%s is not a scale, but gives %v, %v", text, s, err)
		}
	}
}

func FuzzScale(f *testing.F) {
	for _, c := range [][2]string{{"0.1..2.0", "0.01"}, {"512M..8G", "x2"}, {"1s..1h30m", "5m"}, {"2024-01-01..2024-12-31", "1w"}, {"1.5..", ""}} {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(t *testing.T, text, step string) {
		s, err := ParseScale(text, step)
		if s == nil || err != nil {
			return
		}
		for _, i := range []uint64{1, s.Count/2 + 1, s.Count} {
			if below, above, err := s.Around(s.Label(i)); len(s.Label(i)) <= 100 && (below != i || above != i) {
				t.Fatalf("value %d, %s, is read back as %d, %d, %v", i, s.Label(i), below, above, err)
			}
		}
	})
}
