package searches

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subject"
)

// searchFlags are all the flags of run, git or subset.
type searchFlags struct {
	setupFlags
	probes probeFlags
	files  resultFiles

	journal               string
	carry                 []string
	start, dryRun, asJSON bool

	// own counts the first setters, which are for just this command's kind of search.
	own int
}

func (a *app) newSearchFlags(cmd *cobra.Command) *searchFlags {
	cmd.DisableFlagsInUseLine = true
	return &searchFlags{setupFlags: setupFlags{Console: a.Console, cmd: cmd}}
}

// addShared adds the flags that all three commands have, after a command's own.
func (f *searchFlags) addShared() {
	f.own = len(f.setters)
	f.addWhat()
	under(f.cmd, whatHeading)

	f.addPrices()
	under(f.cmd, priceHeading)

	f.addProbing()
	f.probes.add(f.cmd)
	under(f.cmd, probeHeading)

	flags := f.cmd.Flags()
	flags.StringVar(&f.journal, "journal", "", "keep each probe in this `FILE`, and resume from it")
	flags.BoolVar(&f.start, "start", false, "begin by hand: print the first value to test, and go on with hilo mark")
	f.probes.addOutput(f.cmd)
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the first probe and the costs beside halving's, and run nothing")
	f.files.add(f.cmd)
	flags.BoolVar(&f.asJSON, "json", false, "print the whole report as JSON")
	under(f.cmd, outputHeading)
}

// operands returns the arguments before any --.
func operands(cmd *cobra.Command, args []string) []string {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash]
	}
	return args
}

// recall returns the setup of a journal. Its search may be of the other command's kind, and
// then this command's own flags do not fit it.
func (f *searchFlags) recall(ctx context.Context, path string) (setup.Setup, error) {
	s, err := subject.Recall(ctx, path)
	if err == nil && s.Values != nil && s.Values.Subset {
		return s, fmt.Errorf("the journal %s is of hilo subset; go on with that", path)
	}
	if err != nil || (s.Commits != nil) == (f.cmd.Name() == "git") {
		return s, err
	}
	for _, setter := range f.setters[:f.own] {
		if f.cmd.Flags().Changed(setter.flag) {
			return s, fmt.Errorf("--%s does not fit the kind of search that the journal %s holds", setter.flag, path)
		}
	}
	return s, nil
}

// carryOut changes a setup by the flags, and does with its search what they say.
func (a *app) carryOut(f *searchFlags, s setup.Setup, args []string) error {
	ctx := f.cmd.Context()
	if f.start && (f.cmd.ArgsLenAtDash() >= 0 || f.dryRun) {
		return errors.New("--start begins a search by hand, so it takes no command and no --dry-run")
	}
	if (f.start || f.dryRun) && f.files != (resultFiles{}) {
		return errors.New("--report and --plot need probes; give them to hilo status once there are some")
	}
	if err := f.files.check(f.cmd, s.Journal); err != nil {
		return err
	}
	if err := checkOutput(f.cmd, "log", &f.probes.log, s.Journal); err != nil {
		return err
	}
	processes, err := f.probes.read(f.cmd, args)
	if err != nil {
		return err
	}
	if err := f.apply(&s); err != nil {
		return err
	}
	if err := processes.measure(s); err != nil {
		return err
	}
	s.Test = f.probes.describe(processes)
	s.Builds = s.Builds || processes.build != nil
	s.ByHand = f.start || f.dryRun && processes.test == nil
	options := processes.options()
	options.Carry = f.carry
	options.Outputs = []string{f.probes.log}
	if f.dryRun {
		options.Purpose = subject.ToLook
	}

	return a.withSearch(ctx, s, options, func(r *reporter) error {
		r.asJSON = f.asJSON
		r.files = f.files
		switch {
		case f.dryRun:
			return r.forecast(ctx)
		case f.start:
			return r.start(ctx)
		}
		return r.run(ctx, processes, &f.probes)
	})
}
