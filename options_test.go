package hilo

import (
	"reflect"
	"testing"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
)

// The table copies options by their names, so a slip there would drop one in silence.
func TestEachPlainOptionReachesTheSetup(t *testing.T) {
	changesNothing := func(o SearchOptions) bool {
		var s search.Setup
		err := core.Catch(func() { s = o.setup(t.Context(), Problem{Range: Range{1, 9}}) })
		s.Problem = search.Setup{}.Problem
		return err == nil && reflect.DeepEqual(s, search.Setup{})
	}
	if !changesNothing(SearchOptions{}) {
		t.Fatal("no options give a setup that is not empty")
	}
	for field := range reflect.TypeFor[SearchOptions]().Fields() {
		var o SearchOptions
		value := reflect.ValueOf(&o).Elem().FieldByIndex(field.Index)
		switch field.Type.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.String:
			value.SetString("text")
		case reflect.Int, reflect.Uint64, reflect.Float64:
			value.Set(reflect.ValueOf(2).Convert(field.Type))
		default:
			continue
		}
		if changesNothing(o) {
			t.Errorf("%s changes nothing", field.Name)
		}
	}
}
