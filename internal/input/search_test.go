package input

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
)

// describe returns the prices of the runs and of the builds of s with its notes, or its error.
func describe(t *testing.T, s Search) string {
	var notes []string
	s.Builds = true
	s.Note = func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	p, err := s.Read(t.Context())
	if err != nil {
		return err.Error()
	}
	prices := func(source core.Source) (list []string) {
		for x := p.Problem.Lo; source != nil && x < p.Problem.End; x++ {
			list = append(list, source.At(t.Context(), x).String())
		}
		return list
	}
	return fmt.Sprint(prices(p.Problem.Price), prices(p.BuildPrice), notes)
}

func TestThePriceOfABuildIsReadAsOtherPricesAre(t *testing.T) {
	file := func(text string) *search.File { return &search.File{Name: "file", Text: text} }
	abc := file("a\nb\nc")
	for _, c := range []struct {
		Search
		want string
	}{
		{Search{Spec: spec.Spec{Range: "2..4", BuildCost: "10*x"}}, "[1 1 1] [20 30 40] []"},
		{Search{Spec: spec.Spec{Range: "0.1..0.3", Cost: "x", BuildCost: "10*x"}}, "[0.1 0.2 0.3] [1 2 3] []"},
		{Search{Spec: spec.Spec{Range: "2", Cost: "x"}}, "[1 2] [] [builds count as free"},
		{Search{Sort: "version", Costs: file("tag,cost,build cost\n1.10,1,2\n1.9,3,4")}, "[3 1] [4 2] []"},
		{Search{Spec: spec.Spec{BuildCost: "1h"}, Candidates: abc, Costs: file("label,build cost (min)\nb,2")}, "[1 1 1] [60 2 60] []"},
		{Search{Candidates: abc, Costs: file("label,build cost\nb,2")}, "[1 1 1] [1 2 1] [a build price that the file does not list is 1"},
		{Search{Spec: spec.Spec{Cost: "x", BuildCost: "5"}, Candidates: abc, Costs: file("label,pass,fail\nb,8,9")}, "[1 9 3] [5 5 5] []"},
		{Search{Spec: spec.Spec{BuildCost: "x-2"}, Candidates: abc, Costs: file("label,build cost\nb,2")}, "the build price at x = 1 is negative"},
		{Search{Spec: spec.Spec{BuildCost: "1"}, Costs: file("label,build cost\nb,2")}, "--build-cost: the price table gives this already"},
		{Search{Spec: spec.Spec{Range: "9", BuildCost: "x+"}}, "--build-cost: "},
		{Search{Spec: spec.Spec{Range: "9", BuildCost: "1/x^2/10^12"}}, "the build price at x = 5 is too small"},
	} {
		if got := describe(t, c.Search); !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v gives\n%s; want\n%s", c.Search, got, c.want)
		}
	}
}
