package plantree

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A File is a plan as it was written, not yet checked.
type File struct {
	Spec    spec.Spec
	Unknown []string // These fields were left out.
	saved   savedPlan
}

type savedPlan struct {
	Version, Game, Objective, Lo, Hi, Price, Prior, Labels field

	PassPrice field `json:"pass_price"`
	FailPrice field `json:"fail_price"`
	MaxFails  field `json:"max_fails"`
	Cost      number
	Plan      *savedNode
}

const (
	knownFields = "version game objective lo hi price prior labels pass_price fail_price max_fails cost plan certainty depth"
	maxFields   = 100
)

type savedNode struct {
	Guess, Probe, Answer      number
	Lower, Higher, Fail, Pass *savedNode
	Cut                       field
}

// A field is a value as it was written, but a string is without its quotes. It is empty if it was left out.
type field string

// UnmarshalJSON fails with a [json.UnmarshalTypeError], since the decoder adds the place to that alone.
func (f *field) UnmarshalJSON(data []byte) error {
	if *f != "" {
		return &json.UnmarshalTypeError{Value: "second value"}
	}
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(f))
	}
	*f = field(data)
	return nil
}

// A number is a field whose value is nil for null and for "none". It may be in quotes, as writers that
// have only floats give it.
type number struct {
	field
	value *hilo.Amount
}

func (n *number) UnmarshalJSON(data []byte) error {
	if err := n.field.UnmarshalJSON(data); err != nil || n.field == "null" || n.field == spec.None {
		return err
	}
	value, err := hilo.ParseAmount(string(n.field))
	if err != nil {
		return &json.UnmarshalTypeError{Value: "value, which must be a number,"}
	}
	n.value = &value
	return nil
}

// Read reads a plan, and leaves out the fields that it does not know. The flags supply what the plan
// does not say of its problem, and may not contradict it.
func Read(text string, flags spec.Spec) *File {
	data := []byte(text)
	f := &File{Spec: flags}
	err := json.Unmarshal(data, &f.saved)
	var fields map[string]struct{}
	json.Unmarshal(data, &fields) // This gives every name, though it finds fault with the values.

	v, _ := spec.ParseWhole(string(cmp.Or(f.saved.Version, "1")), 0)
	switch {
	case v != version:
		refuse("this hilo reads plans of version %d, not %s", version, words.Quote(string(f.saved.Version)))
	case err != nil:
		refuseAtPlace(err, text)
	case len(fields) > maxFields:
		refuse("a plan file has more than %d fields", maxFields)
	case f.saved.Plan == nil:
		refuse(`the field "plan" is missing`)
	case f.saved.Hi == "":
		refuse(`the field "hi" is missing`)
	}
	f.Unknown = slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(name string) bool {
		return slices.Contains(strings.Fields(knownFields), strings.ToLower(name))
	})
	f.saved.addTo(&f.Spec)
	return f
}

// refuseAtPlace ends the call with an error of the decoder, and says where in the text that has failed.
func refuseAtPlace(err error, text string) {
	switch e := err.(type) {
	case *json.SyntaxError:
		before := text[:e.Offset]
		refuse("line %d, column %d: this cannot be read as JSON: %w", strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n")-1, err)
	case *json.UnmarshalTypeError:
		place := words.Shorten(strings.ToLower(e.Field), maxPlace)
		refuse("at %s: this %s does not belong there", cmp.Or(place, "the start"), e.Value)
	}
	core.Fail(err)
}

// addTo adds the problem of the plan to s.
func (saved *savedPlan) addTo(s *spec.Spec) {
	s.Range = string(cmp.Or(saved.Lo, "1") + ".." + saved.Hi)
	r := core.Must(spec.ParseRange(s.Range))

	settle := func(name string, given *string, own field) {
		if *given != "" && own != "" && !strings.EqualFold(spec.Trim(*given), string(own)) {
			refuse("the plan has its own %s, %.40q, which contradicts %.40q", name, own, *given)
		}
		*given = cmp.Or(string(own), *given)
	}
	settle("objective", &s.Objective, saved.Objective)
	settle("cap on fails", &s.MaxFails, saved.MaxFails)
	settle("game", &s.Game, saved.Game)
	if saved.Plan.Probe.value != nil {
		s.Game = cmp.Or(s.Game, "threshold")
	}

	lists := new(spec.Table)
	lists.Labels = readList[string]("labels", saved.Labels, r)
	for i, own := range []field{saved.Price, saved.PassPrice, saved.FailPrice, saved.Prior} {
		series := s.Series()[i]
		if strings.HasPrefix(string(own), "[") {
			column := lists.Columns()[i]
			for _, n := range readList[json.Number](series.Key, own, r) { // These may be in quotes too.
				*column = append(*column, core.Must(hilo.ParseAmount(n.String())))
			}
		} else {
			settle(series.Role, series.Formula, own)
		}
	}
	if lists.Rows() > 0 {
		if s.File != nil {
			refuse("--costs: the plan has its own list; change it there")
		}
		s.File, s.Part = lists, true
	}
}

// readList reads a list that must cover a range, unless it was left out.
func readList[T any](name string, list field, r hilo.Range) (items []T) {
	switch {
	case list == "":
	case strings.Count(string(list), ",") >= spec.MaxRows:
		refuse("%q has more than %d entries", name, spec.MaxRows)
	case json.Unmarshal([]byte(list), &items) != nil:
		refuse("%q is not a proper list: labels are strings, and prices and weights are numbers", name)
	case r.Lo == 0 || r.Hi > uint64(len(items)):
		refuse("the range is %v, but %q needs one entry for each value of 1..n", r, name)
	}
	return items
}

// refuse ends the call with an error.
func refuse(format string, args ...any) { core.Fail(fmt.Errorf(format, args...)) }
