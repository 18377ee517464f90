package spec

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hilo/hilo"
)

func TestRange(t *testing.T) {
	for want, texts := range map[string][]string{
		"1..10":                  {"10", " 10 \r\n", "\uFEFF10", "+10", "010", "n = 10", "N=10", "1e1", "10.0", "10^1", "1..10", "1 .. 10", "\u00a010"},
		"1..1000000":             {"1_000_000", "1,000,000", "1.000.000", "1'000'000", "1E6", "10**6", "0.1e7"},
		"0..9223372036854775807": {"0..2^63-1", "0..9223372036854775807"},
		"1..1000000000000000001": {"10^18+1"},
		"is reversed":            {"10..5"},
		"ambiguous separator":    {"1,000", "1.000", "10 000", "1,5", "1,00,000", "1.000,000,000"},
		"is not a range LO..HI":  {"..5", "5..", "1...5", "-1..5", "1..2..3"},
		"is not a whole number from 1 to 2^63-1": {
			"", "n =", "0", "-5", "−5", "2.5", "1e-1", "ten", "10 20", "0x10", "1__0", "10_", "NaN", "10!", "10-5", "2^3-9",
			"9223372036854775808", "2^63", "1e19", "1e999999999999", "9^99999999999", strings.Repeat("9", 999),
		},
	} {
		for _, text := range texts {
			r, err := ParseRange(text)
			if err == nil && r.String() != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%.30q: %v, %v; want %s", text, r, err, want)
			}
		}
	}
}

func TestBigRange(t *testing.T) {
	largest := "1" + strings.Repeat("0", 1000)
	for want, texts := range map[string][]string{
		"1..10":                       {"10", "n = 1e1"},
		"1..18446744073709551615":     {"2^64-1", "18,446,744,073,709,551,615"},
		"0.." + largest:               {"0..1e1000", "0..10^1000", "0.." + largest},
		"from 1 to 10^1000":           {"0", "10^1000+1", "1e1001", "1e999999", "2^3322", "9^99999999999", strings.Repeat("9", 1001)},
		"as 5..100000000000000000000": {"1e20..5"},
		"is not a range":              {"1e20.."},
	} {
		for _, text := range texts {
			lo, hi, err := ParseBigRange(text)
			if err == nil && fmt.Sprintf("%v..%v", lo, hi) != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%.30q: %v, %v, %v; want %s", text, lo, hi, err, want)
			}
		}
	}
}

func TestAmount(t *testing.T) {
	for text, want := range map[string]string{
		"16": "16", "2.125": "2.125", "5e19": "50000000000000000000", "10^20": "100000000000000000000",
		"1h30m": "5400", "1.5 min": "90", "1:02:03": "3723", "250ms": "0.25", "5M": "", "-1": "", "1,500": "", "s": "",
		"1.02:03:04": "93784", "1-02:03:04": "93784", "1 day, 2:03:04": "93784", "1:02:03:04.5": "93784.5", "100:00:00": "360000", "1.5:00:00": "", "1:2.5:00": "",
	} {
		if a, err := ParseAmount(text); (err != nil) != (want == "") || err == nil && a.String() != want {
			t.Errorf("%q: %v, %v; want %q", text, a, err, want)
		}
	}
}

func FuzzRange(f *testing.F) {
	for _, s := range []string{"10", "n = 1e3", "0..2^63-1", "1,000,000", "1_0..", "1h30m", "1e100"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if a, err := ParseAmount(s); err == nil && a.Cmp(hilo.Amount{}) < 0 {
			t.Errorf("%q is the amount %v", s, a)
		}
		r, err := ParseRange(s)
		lo, hi, bigErr := ParseBigRange(s)
		if small := bigErr == nil && hi.IsInt64(); small != (err == nil) || small && r.String() != fmt.Sprintf("%v..%v", lo, hi) {
			t.Errorf("%q reads as %v, %v, but in any width as %v..%v, %v", s, r, err, lo, hi, bigErr)
		}
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the error for %q has several lines", s)
			}
		} else if again, err := ParseRange(r.String()); again != r || err != nil {
			t.Errorf("%q reads as %v, and that as %v, %v", s, r, again, err)
		}
	})
}
