package judge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
)

// Tests are a few values of n for another judge.
type Tests struct {
	N []uint64 `json:"n"`

	// Missed has the names of the mistakes that can be made without failing any n up to the last.
	Missed []string `json:"missed,omitempty"`
}

// ChooseTests returns the edges of 1 to last, and enough other values for each form of each classic
// mistake to fail on one.
func ChooseTests(ctx context.Context, last uint64) (Tests, error) {
	tests := Tests{N: []uint64{1, min(2, last), min(3, last), last}}
	compared := int(min(last, maxCompared))
	right := rightTable(ctx, compared)
	for _, s := range singleMistakes() {
		if err := ctx.Err(); err != nil {
			return tests, err
		}
		table := right.Under(s.rule)
		catches := func(n uint64) bool {
			cost, _ := hilo.Cost(n)
			return n <= uint64(compared) && table.Cost(s.asked(int(n))).Cmp(exact.Num(cost)) != 0
		}
		slices.Sort(tests.N) // Small values are quicker to try.
		if slices.ContainsFunc(tests.N, catches) {
			continue
		}
		n := uint64(1)
		for n <= uint64(compared) && !catches(n) {
			n++
		}
		name := s.mistakes[0].Name
		if n <= uint64(compared) {
			tests.N = append(tests.N, n)
		} else if !slices.Contains(tests.Missed, name) {
			tests.Missed = append(tests.Missed, name)
		}
	}
	slices.Sort(tests.N)
	tests.N = slices.Compact(tests.N)
	return tests, nil
}

// Write saves each test in dir, as a file N.in with n and a file N.ans with its cost. It writes
// nothing if that would change a file that is there.
func (t Tests) Write(dir string) error {
	type file struct{ path, text string }
	var files []file
	digits := len(strconv.FormatUint(slices.Max(t.N), 10))
	for _, n := range t.N {
		cost, err := hilo.Cost(n)
		if err != nil {
			return err
		}
		stem := filepath.Join(dir, fmt.Sprintf("%0*d", digits, n))
		files = append(files, file{stem + ".in", fmt.Sprintln(n)}, file{stem + ".ans", fmt.Sprintln(cost)})
	}

	for _, f := range files {
		old, err := os.ReadFile(f.path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && string(old) != f.text {
			return fmt.Errorf("%s is there already, and holds something else; choose another folder", f.path)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		if err := os.WriteFile(f.path, []byte(f.text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
