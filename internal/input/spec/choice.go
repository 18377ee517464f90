package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

// The games and the objectives, with the default first.
var (
	Games      = []hilo.Game{hilo.Guess, hilo.Threshold}
	Objectives = []hilo.Objective{hilo.Worst, hilo.Average}
)

// Names returns the words by which choices are typed.
func Names[T any](choices []T) (names []string) {
	for _, c := range choices {
		names = append(names, fmt.Sprint(c))
	}
	return names
}

// Choice returns the choice that text names, or the first if text is empty.
func Choice[T any](text string, choices ...T) (T, error) {
	names := Names(choices)
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(text)))
	if i < 0 && text != "" {
		return choices[0], fmt.Errorf("%s is not one of the choices: %s", words.Quote(text), strings.Join(names, ", "))
	}
	return choices[max(i, 0)], nil
}
