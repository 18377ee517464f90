package searches

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/words"
)

// setupFlags are the flags that say what is searched and how. Each that is given changes one
// thing in a setup, which may be a new one or come from a journal.
type setupFlags struct {
	*console.Console
	cmd     *cobra.Command
	setters []setter
}

// A setter puts the value of one flag into a setup.
type setter struct {
	flag string
	set  func(s *setup.Setup) error
}

// on says what a flag that has been added does.
func (f *setupFlags) on(flag string, set func(s *setup.Setup) error) {
	f.setters = append(f.setters, setter{flag, set})
}

// copy says that the text of a flag that has been added goes into a field as it is.
func (f *setupFlags) copy(flag string, text *string, field func(*setup.Setup) *string) {
	f.on(flag, func(s *setup.Setup) error {
		*field(s) = *text
		return nil
	})
}

// apply changes s by the flags that were given.
func (f *setupFlags) apply(s *setup.Setup) error {
	for _, setter := range f.setters {
		if !f.cmd.Flags().Changed(setter.flag) {
			continue
		}
		if err := setter.set(s); err != nil {
			return err
		}
	}
	return nil
}

// The next functions each add a flag of one kind. field says where in a setup its value goes.

func (f *setupFlags) text(name, usage string, field func(*setup.Setup) *string) {
	f.copy(name, f.cmd.Flags().String(name, "", usage), field)
}

func (f *setupFlags) toggle(name, usage string, field func(*setup.Setup) *bool) {
	on := f.cmd.Flags().Bool(name, false, usage)
	f.on(name, func(s *setup.Setup) error {
		*field(s) = *on
		return nil
	})
}

func (f *setupFlags) list(name, usage string, field func(*setup.Setup) *[]string) {
	texts := f.cmd.Flags().StringArray(name, nil, usage+"; may be repeated")
	f.on(name, func(s *setup.Setup) error {
		*field(s) = append(*field(s), *texts...)
		return nil
	})
}

func (f *setupFlags) count(name, usage string, most uint64, field func(*setup.Setup) *int) {
	text := f.cmd.Flags().String(name, "", usage)
	f.on(name, func(s *setup.Setup) error {
		n, err := console.WholeFlag(name, *text, 1, most)
		*field(s) = int(n)
		return err
	})
}

// readFile reads a list or a price file.
func (f *setupFlags) readFile(flag, path string) (*setup.File, error) {
	text, err := f.ReadText(flag, path, input.MaxBytes)
	return &setup.File{Name: console.FileName(path), Text: text}, err
}

// addWhat adds the flags for what is searched that all searches have.
func (f *setupFlags) addWhat() {
	find := console.AddChoice(f.cmd, "find", "the `VERDICT` whose first value is sought", search.Fail, search.Pass)
	f.on("find", func(s *setup.Setup) error {
		sought, err := find.Get()
		s.FindPass = sought == search.Pass
		return err
	})
	f.toggle("check-ends", "probe both ends before anything else", func(s *setup.Setup) *bool { return &s.CheckEnds })
	f.toggle("all", "find every boundary that shows, in either direction", func(s *setup.Setup) *bool { return &s.All })

	measure := console.AddChoice(f.cmd, "measure", "find where this `NUMBER` steps", probe.WallTime, probe.CPUTime, probe.PeakMemory, probe.Printed)
	f.cmd.Flags().Lookup("measure").Usage = "find where this `NUMBER` steps: time, cpu, memory, or the command's output"
	f.on("measure", func(s *setup.Setup) error {
		chosen, err := measure.Get()
		s.Measure = string(chosen)
		return err
	})
	f.text("match", "with --measure output: the number is the first group of this `REGEX`", func(s *setup.Setup) *string { return &s.Match })
}

// addPrices adds the flags for prices and limits.
func (f *setupFlags) addPrices() {
	var given spec.Spec
	var costs string
	console.AddProblemFlags(f.cmd, &given, &costs, hilo.Average, hilo.Worst)
	flags := f.cmd.Flags()
	flags.Lookup("cost").Usage = "the price of probing x, as a `FORMULA`, or time to learn how long probes take (default 1)"
	flags.Lookup("max-fails").Usage = "allow at most `K` probes to fail"
	flags.MarkHidden("game")

	f.on("game", func(*setup.Setup) error {
		if _, err := spec.Choice(given.Game, hilo.Threshold); err != nil {
			return errors.New("--game: a real search is the threshold game")
		}
		return nil
	})
	f.copy("objective", &given.Objective, func(s *setup.Setup) *string { return &s.Prices.Objective })
	f.copy("cost", &given.Cost, func(s *setup.Setup) *string { return &s.Prices.Cost })
	f.copy("pass-cost", &given.PassCost, func(s *setup.Setup) *string { return &s.Prices.PassCost })
	f.copy("fail-cost", &given.FailCost, func(s *setup.Setup) *string { return &s.Prices.FailCost })
	f.copy("prior", &given.Prior, func(s *setup.Setup) *string { return &s.Prices.Prior })
	f.copy("max-fails", &given.MaxFails, func(s *setup.Setup) *string { return &s.Prices.MaxFails })
	f.on("costs", func(s *setup.Setup) (err error) {
		s.Prices.File, err = f.readFile("--costs", costs)
		return err
	})
	f.text("build-cost", "with --build: the price of building x, as a `FORMULA`", func(s *setup.Setup) *string { return &s.Prices.BuildCost })
	f.text("budget", "stop before a probe could take the cost, or without prices the time, past this `AMOUNT`",
		func(s *setup.Setup) *string { return &s.Prices.Budget })
	f.count("max-skips", fmt.Sprintf("give up after `N` more skips in a row when only values between skips are left (default %d)", setup.DefaultMaxSkips),
		setup.MaxMaxSkips, func(s *setup.Setup) *int { return &s.MaxSkips })
}

// addProbing adds the flags for how many probes there are.
func (f *setupFlags) addProbing() {
	f.count("jobs", "run `N` probes at once; HILO_SLOT is 1 to N", setup.MaxJobs, func(s *setup.Setup) *int { return &s.Jobs })
	f.count("repeat", "run each probe `K` times, and stop if the verdicts disagree", setup.MaxRepeat, func(s *setup.Setup) *int { return &s.Repeat })
	f.toggle("flaky", "the test fails at random, and more often after the boundary", func(s *setup.Setup) *bool { return &s.Flaky })

	text := f.cmd.Flags().String("confidence", "", fmt.Sprintf("with --flaky or --measure: stop at this probability `P` (default %v)", setup.DefaultConfidence))
	f.on("confidence", func(s *setup.Setup) (err error) {
		s.Confidence, err = spec.ParseProbability(*text)
		if err != nil || s.Confidence == 0 {
			return fmt.Errorf("--confidence: %s is not a probability such as 0.99", words.Quote(*text))
		}
		return nil
	})
}
