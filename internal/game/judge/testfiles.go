package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// Tests are a few values of n for another judge.
type Tests struct {
	N []uint64 `json:"n"`

	// Missed has the names of the mistakes that can be made without failing any n up to the last.
	Missed []string `json:"missed,omitempty"`
}

// ChooseTests returns the edges of 1 to last, and enough other values for each form of each classic
// mistake to fail on one.
func ChooseTests(ctx context.Context, last uint64) Tests {
	tests := Tests{N: []uint64{1, min(2, last), min(3, last), last}}
	compared := min(last, maxCompared)
	all := between(1, compared)
	right := rightTable(ctx, len(all))
	for _, s := range singleMistakes() {
		core.Check(ctx.Err())
		table := right.Under(s.rule)
		catches := func(n uint64) bool {
			return n <= compared && table.Cost(table.Asked(int(n))).Cmp(exact.Num(core.Must(hilo.Cost(n)))) != 0
		}
		slices.Sort(tests.N) // Small values are quicker to try.
		if slices.ContainsFunc(tests.N, catches) {
			continue
		}
		name := s.mistakes[0].Name
		if i := slices.IndexFunc(all, catches); i >= 0 {
			tests.N = append(tests.N, all[i])
		} else if !slices.Contains(tests.Missed, name) {
			tests.Missed = append(tests.Missed, name)
		}
	}
	slices.Sort(tests.N)
	tests.N = slices.Compact(tests.N)
	return tests
}

// Write saves each test in dir, as a file N.in with n and a file N.ans with its cost. It writes
// nothing if that would change a file that is there.
func (t Tests) Write(dir string) error {
	missing := map[string]string{}
	digits := len(fmt.Sprint(slices.Max(t.N)))
	for _, n := range t.N {
		cost, _ := hilo.Cost(n) // Every n that the judge can reach is in range.
		for extension, text := range map[string]string{"in": fmt.Sprintln(n), "ans": fmt.Sprintln(cost)} {
			path := filepath.Join(dir, fmt.Sprintf("%0*d.%s", digits, n, extension))
			old, err := os.ReadFile(path)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				missing[path] = text
			case err != nil:
				return err
			case string(old) != text:
				return fmt.Errorf("%s is there already, and holds something else; choose another folder", path)
			}
		}
	}
	err := os.MkdirAll(dir, 0o777)
	for path, text := range missing {
		err = cmp.Or(err, os.WriteFile(path, []byte(text), 0o666))
	}
	return err
}
