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
		{"costs", Spec{Game: "threshold", PassCost: "1", FailCost: "1", File: priced}},
	} {
		var fault *FieldError
		if _, err := c.Build(); !errors.As(err, &fault) || fault.Field != c.field {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestDurationsCountInTheUnitOfTheFile(t *testing.T) {
	p, _ := Spec{Game: "threshold", PassCost: "x*90s", FailCost: "2", File: &Table{Labels: []string{"a"}, Unit: hilo.Whole(60)}}.Build()
	fail, pass, _ := p.Prices(1)
	budget, _ := p.Budget("2h")
	if got := fmt.Sprint(pass, fail, budget); got != "1.5 2 120" {
		t.Errorf("the pass, the fail and the budget are %s", got)
	}
}

func TestFindRange(t *testing.T) {
	for _, c := range [][3]string{
		{"abcdef01 abcdef02 b..c", "abcdef01..3", "1..3"}, {"abcdef01 abcdef02 b..c", "b..c", "3..3"}, {"abcdef01 abcdef02", "abcdef0", "not a label"},
		{"abcdef01 bcdef012", "bcdef0..", "2..2"}, {"16 32 64", "2", "not a label"}, {"a b", "b..a", "reversed"},
	} {
		p, _ := Spec{File: &Table{Labels: strings.Fields(c[0])}}.Build()
		if r, err := p.FindRange(c[1]); err == nil && r.String() != c[2] || err != nil && !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s among %s: %v, %v", c[1], c[0], r, err)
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
