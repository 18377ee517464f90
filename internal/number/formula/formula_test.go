package formula

import (
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
)

func TestPrices(t *testing.T) {
	for _, c := range []struct {
		text string
		x    uint64
		want string
	}{
		{"1+2*x^2", 3, "19"}, {"-x^2+10", 3, "1"}, {"2^3^2", 0, "512"}, {"2**x", 10, "1024"}, {"2^-x", 2, "0.25"},
		{"10-4-x", 3, "3"}, {"12/x/2", 3, "2"}, {"(0-7)%x", 3, "2"}, {"7.5%2", 0, "1.5"}, {"0.1+0.2", 0, "0.3"},
		{"1_000*1e-3*X", 4, "4"}, {"1/x", 3, "0.333333333"}, {"1/x*x", 3, "1"}, {"x^2*1e-12", 3, "0.000000000009"},
		{"min(x,5,2)+max(x,9)", 3, "11"}, {"abs(2-x)", 5, "3"}, {"floor(x/2)+ceil(x/2)", 5, "5"},
		{"x<3 ? 1 : x<5 ? 2 : 3", 4, "2"}, {"if(x==0, 7, 1/x)", 0, "7"}, {"(x>=2 && x<=4) + (x!=3 || 0)", 3, "1"},
		{"sqrt(x)", 2, "1.414213562"}, {"log2(x)", 1024, "10"}, {"floor(x^(1/3))", 1000, "10"},
		{"x^2", 1<<63 - 1, "85070591730234615847396907784232501249"},
		{"floor(sqrt(x))", 1<<62 - 1, "2147483647"}, {"ceil(sqrt(x))", 1<<62 + 1, "2147483649"},
		{"floor(log2(x))", 1<<60 - 1, "59"}, {"ceil(log2(x))", 1<<60 + 1, "61"},
		{"x^2/1e14", 3, "0.00000000000009"}, {"-x^2/1e12/x", 1, "-0.000000000001"}, {"sqrt(x^2)", 1e16 + 1, "10000000000000001"},
		{"sqrt(x)<5", 25, "0"}, {"sqrt(x)<2^31", 1<<62 - 1, "1"}, {"floor(sqrt(x)^2)", 3, "depends on more"}, {"sqrt(x)^2<3", 3, "depends on more"},
		{"30s", 1, "30"}, {"1:30:00", 1, "5400"}, {"x%3 ? 1h 30m : 250ms", 1, "5400"}, {"x*1.5 min+2s", 2, "182"},
		{"1.000001^x", 1e6, "2.718280469"}, {"sqrt(x)*1e70+0.123456789-sqrt(x)*1e70", 2, "0.123456789"}, {"sqrt(x)^2/x^11", 2, "0.000976563"},
		{"sqrt(x)^2-x==0 ? x : 100", 2, "depends on more"}, {"sqrt(x)^2-x ? 1 : 2", 2, "depends on more"}, {"1/(sqrt(x)^2-x)", 2, "depends on more"},
		{"sqrt(x)^2-x", 2, "0"}, {"(sqrt(x^2+1)-x)*x", 1e9, "0.5"}, {"(sqrt(x^2+1)-x)*x", 1e18, "0.5"}, {"(2^x+1)/2-2^(x-1)", 300, "0.5"},
		{"(2^x+1)/2-2^(x-1)", 5000, "depends on more"}, {"2^x%7", 256, "2"}, {"2^x%7", 1e18, "2"}, {"(2^x+1)%7", 4000, "3"},
		{"sqrt(x)*1e20", 2, "141421356237310000000"}, {"sqrt(x)^2/4*1e-9", 2, "0.0000000005"}, {"sqrt(x)^2/4e9", 2, "0.0000000005"},
		{"sqrt(2)^2*sqrt(x)^2/sqrt(64e18)", 1, "0.00000000025"}, {"2^x/2^(x-1)", 9000, "2"}, {"0.5^x", 1e18, "0"}, {"(-1.5)^x/1.5^x+2", 1001, "1"},
		{"log2(x/8)==-2", 2, "1"}, {"(x/27)^(2/3)==4/9", 8, "1"}, {"(x^9)^(1/3)==x^3", 1e18 + 1, "1"}, {"max(sqrt(x),sqrt(2))", 2, "1.414213562"},
		{"1/(x-2)", 2, "divides by zero"}, {"x%0", 2, "divides by zero"}, {"0^-x", 1, "divides by zero"},
		{"9^9^9^x", 9, "overflows"}, {"sqrt(1-x)", 2, "takes a root"}, {"log2(x)", 0, "takes log2"},
	} {
		f, err := Parse(c.text)
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		if v, err := f.Price(c.x); err == nil && v.String() != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s at %d: %v, %v; want %s", c.text, c.x, v, err, c.want)
		}
	}
}

func TestLinear(t *testing.T) {
	for text, want := range map[string]string{
		"7*(x+100)": "700 7", "5": "5 0", "(x+x)/4-1": "-1 0.5", "-(2^10-x)*sqrt(4)": "-2048 2", "x^1": "0 1", "sqrt(2)": "1.414213562 0",
		"x*x": "", "x/0": "", "min(x,5)": "", "x*sqrt(2)": "", "1/x": "", "x>1": "", "x^0+1/0": "",
	} {
		f, _ := Parse(text)
		if a, b, ok := f.Linear(); ok != (want != "") || ok && a.String()+" "+b.String() != want {
			t.Errorf("%s: %v %v %v, want %q", text, a, b, ok, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		" ": "it ends where a number", "2x": `character 2 of the formula: found "x"`, "x+": "it ends where", "(x": `where ")"`, "n*2": `"n" is unknown`,
		"min(x)": "takes 2, not 1", "abs(x,1)": "takes 1, not 2", "1<x<3": "do not chain", "1.2.3": "not a number", "x²": `found "²"`, "1,5": `found ","`,
		strings.Repeat("(", 60) + "x": "nested more than 50", strings.Repeat("-", 60) + "x": "nested", strings.Repeat("x+", 600): "1000 characters",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v, want %q", text, err, want)
		}
	}
}

func tryEval(e arithmetic, f *Formula, x exact.Num) (_ value, err error) {
	defer catch(&err)
	return e.eval(f.root, x), nil
}

func FuzzFormula(f *testing.F) {
	for _, s := range []string{"x", "7*(x+100)/3", "x<3?sqrt(x):log2(x)%2", "min(x,2^x)^0.5", "-x^-x", "1e400*x"} {
		f.Add(s, uint64(5))
	}
	f.Fuzz(func(t *testing.T, text string, x uint64) {
		formula, err := Parse(text)
		if err != nil {
			return
		}
		formula.Price(x)
		formula.Value(x)
		v, err := tryEval(fine, formula, exact.Uint(x))
		if a, b, ok := formula.Linear(); ok && err == nil && !v.rough && v.num.Bits() < 60 && a.Bits()+b.Bits() < 100 && a.Add(b.Mul(exact.Uint(x))).Cmp(v.num) != 0 {
			t.Errorf("%s is %v at %d, but reads as %v + %v*x", text, v.num, x, a, b)
		}
	})
}
