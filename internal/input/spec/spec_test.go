package spec

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hilo/hilo"
)

func TestAFaultNamesItsField(t *testing.T) {
	priced := &Table{Cost: []hilo.Amount{hilo.Whole(1)}}
	for _, c := range []struct {
		field string
		Spec
	}{
		{"range", Spec{Range: "x"}}, {"range", Spec{Range: "5", File: priced}}, {"game", Spec{Game: "go"}}, {"prior", Spec{Prior: "("}},
		{"cost", Spec{Cost: "x", File: priced}}, {"fail-cost", Spec{FailCost: "1"}},
		{"costs", Spec{Game: "threshold", File: &Table{Cost: priced.Cost, Pass: priced.Cost, Fail: priced.Cost}}},
		{"costs", Spec{Game: "threshold", PassCost: "1", FailCost: "1", File: priced}},
	} {
		var fault *FieldError
		if _, err := c.Build(); !errors.As(err, &fault) || fault.Field != c.field {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestDurationsCountInTheUnitOfTheFile(t *testing.T) {
	p, _ := Spec{Game: "threshold", PassCost: "x*90s", FailCost: "2", File: &Table{Labels: []string{"a"}, UnitName: "min"}}.Build()
	fail, pass, _ := p.Prices(1)
	budget, _ := p.Budget("2h")
	if got := fmt.Sprint(pass, fail, budget); got != "1.5 2 120" {
		t.Errorf("the pass, the fail and the budget are %s", got)
	}
}

func TestFindRange(t *testing.T) {
	for _, c := range []struct{ labels, text, want, fault string }{
		{labels: "v1.0 v1.1 v1.2 v1.3", text: "v1.2", want: "3..3"},
		{labels: "v1.0 v1.1 v1.2 v1.3", text: "3", fault: "not a label"},
		{labels: "abcdef01 abcdef02 b..c", text: "abcdef01..b..c", want: "1..3"},
		{labels: "abcdef01 abcdef02 b..c", text: "b..c", want: "3..3"},
		{labels: "abcdef01 abcdef02", text: "abcdef0", fault: "not a label"},
		{labels: "abcdef01 bcdef012", text: "bcdef0..", want: "2..2"},
		{labels: "16 32 64", text: "2", fault: "not a label"},
		{labels: "a b", text: "b..a", fault: "reversed"},
	} {
		p, _ := Spec{File: &Table{Labels: strings.Fields(c.labels)}}.Build()
		r, err := p.FindRange(c.text)
		if c.fault == "" && (err != nil || r.String() != c.want) {
			t.Errorf("%s among %s: got %v, %v; want %s", c.text, c.labels, r, err, c.want)
		}
		if c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s among %s: got %v, %v; want the fault %q", c.text, c.labels, r, err, c.fault)
		}
	}
}

func TestOnlyAProvenCostIsBare(t *testing.T) {
	for c := hilo.Proven; c <= hilo.Unknown; c++ {
		if claim := new(Problem).Claim(hilo.Whole(7), c); (claim == "7") != (c == hilo.Proven) || c != hilo.Proven && !strings.Contains(claim, "not proven") {
			t.Errorf("%v: %s", c, claim)
		}
	}
}

func TestABriefNumberLosesNoDigit(t *testing.T) {
	for text, want := range map[string]string{
		"5.305e37": "5.305e37", "1e12": "1e12", "13930000000": "1.393e10", "106100000": "106100000", "0": "0",
		"123456789010000000": "123456789010000000", "0.00000001": "0.00000001",
	} {
		a, _ := hilo.ParseAmount(text)
		if got := (&Problem{Brief: true}).Number(a); got != want {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
		if got := new(Problem).Number(a); got != a.String() {
			t.Errorf("%s is written %s where no exponent is wanted", text, got)
		}
	}
}
