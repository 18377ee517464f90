package searches

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subject"
)

// probeFlags are the flags that say how the command of a search is run.
type probeFlags struct {
	build                string
	shell, interactive   bool
	placeholder, timeout string
	onSignal, onTimeout  *console.Choice[ruling]
	failCodes, skipCodes string
	showOutput           bool
	log                  string
}

// These flags mean nothing without a command, and these nothing without a command or a build.
var (
	needCommand = []string{"jobs", "shell", "timeout", "on-timeout", "on-signal", "fail-codes", "skip-codes"}
	needProcess = []string{"interactive", "placeholder", "show-output", "log"}
)

// processes are what a search runs. Each is nil if the user gave none.
type processes struct{ test, build *probe.Prober }

// all returns those that there are.
func (p processes) all() []*probe.Prober {
	return slices.DeleteFunc([]*probe.Prober{p.test, p.build}, func(p *probe.Prober) bool { return p == nil })
}

// options returns what a subject has to know of them.
func (p processes) options() (o subject.Options) {
	if p.test != nil {
		o.Command = &p.test.Command
	}
	if p.build != nil {
		o.Build = &p.build.Command
	}
	return o
}

// measure has the test give the number that a setup asks for, if any.
func (p processes) measure(s setup.Setup) error {
	if !s.Measures() && s.Match == "" {
		return nil
	}
	gauge, err := probe.NewGauge(probe.Measure(s.Measure), s.Match)
	if p.test != nil {
		p.test.Gauge = gauge
	}
	return err
}

// A ruling is a verdict as a flag names it.
type ruling search.Verdict

func (r ruling) String() string {
	if search.Verdict(r) == search.None {
		return "stop"
	}
	return search.Verdict(r).String()
}

func (f *probeFlags) add(cmd *cobra.Command) {
	const stop, pass, fail, skip = ruling(search.None), ruling(search.Pass), ruling(search.Fail), ruling(search.Skip)
	flags := cmd.Flags()
	flags.StringVar(&f.build, "build", "", "run this `LINE` of shell once on arriving at a value; if it fails, skip the value")
	flags.BoolVar(&f.shell, "shell", false, "run the command as a line of shell, with the value quoted")
	flags.StringVar(&f.placeholder, "placeholder", probe.DefaultPlaceholder, "the `TEXT` in the command that stands for the value; '' for none")
	flags.SetAnnotation("placeholder", console.MayBeEmpty, nil)
	flags.BoolVar(&f.interactive, "interactive", false, "give the probe your keyboard and terminal")
	flags.StringVar(&f.timeout, "timeout", "", "end a probe and all that it started after this `DURATION`")
	f.onTimeout = console.AddChoice(cmd, "on-timeout", "the `VERDICT` of a timeout", fail, skip, pass, stop)
	f.onSignal = console.AddChoice(cmd, "on-signal", "the `VERDICT` of a signal or a status above 127", stop, fail, skip)
	flags.StringVar(&f.failCodes, "fail-codes", "", "count this `LIST` of statuses, such as 127,130-140, as a fail")
	flags.StringVar(&f.skipCodes, "skip-codes", "", "count this `LIST` of statuses as a skip")
}

func (f *probeFlags) addOutput(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.showOutput, "show-output", false, "show all the probes' output on stderr")
	cmd.Flags().StringVar(&f.log, "log", "", "append the probes' output to this `FILE`")
}

// read returns the build, and the test for the words after --.
func (f *probeFlags) read(cmd *cobra.Command, args []string) (p processes, err error) {
	needless := needCommand
	if f.build != "" {
		p.build = &probe.Prober{Command: probe.Command{Args: []string{f.build}, Shell: true, Placeholder: f.placeholder}}
	} else {
		needless = slices.Concat(needCommand, needProcess)
	}
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		p.test, err = f.readTest(args[dash:])
		return p, err
	}
	for _, name := range needless {
		if cmd.Flags().Changed(name) {
			return p, fmt.Errorf("--%s needs a command; put one after --", name)
		}
	}
	return p, nil
}

func (f *probeFlags) readTest(args []string) (*probe.Prober, error) {
	p := &probe.Prober{Command: probe.Command{Args: args, Shell: f.shell, Placeholder: f.placeholder}}
	if len(p.Args) == 0 {
		return nil, errors.New("no command follows --; give one, or leave -- out to be asked for each verdict")
	}
	if f.shell && len(p.Args) > 1 && strings.ContainsAny(strings.Join(p.Args, ""), " \t\n") {
		return nil, errors.New("--shell joins the words of the command, which would lose their quotes; give the whole line as one argument")
	}
	if err := f.readTimeout(p); err != nil {
		return nil, err
	}
	return p, f.readVerdicts(p)
}

func (f *probeFlags) readTimeout(p *probe.Prober) (err error) {
	switch {
	case f.timeout != "":
		p.Timeout, err = console.TimeoutFlag(f.timeout)
	case f.onTimeout.Text != "":
		err = errors.New("--on-timeout needs --timeout")
	}
	return err
}

func (f *probeFlags) readVerdicts(p *probe.Prober) error {
	onTimeout, err := f.onTimeout.Get()
	if err != nil {
		return err
	}
	onSignal, err := f.onSignal.Get()
	if err != nil {
		return err
	}
	p.OnTimeout = search.Verdict(onTimeout)
	p.OnSignal = search.Verdict(onSignal)
	if err := assignCodes(p, f.failCodes, search.Fail); err != nil {
		return err
	}
	return assignCodes(p, f.skipCodes, search.Skip)
}

func assignCodes(p *probe.Prober, list string, v search.Verdict) error {
	if list == "" {
		return nil
	}
	if err := p.Assign(list, v); err != nil {
		return fmt.Errorf("--%v-codes: %w", v, err)
	}
	return nil
}

// describe returns what a setup has to know of the processes.
func (f *probeFlags) describe(p processes) setup.Test {
	test := setup.Test{Interactive: f.interactive}
	test.Build = f.build
	if f.placeholder != probe.DefaultPlaceholder {
		test.Placeholder = &f.placeholder
	}
	if p.test != nil {
		test.Command = p.test.Args
		test.Shell = p.test.Shell
		test.Timeout = p.test.Timeout
		test.Agree = func(o search.Observation) error { return p.test.Agree(o, p.test.Timeout) }
	}
	return test
}

// connect gives the processes their input and their output, as the flags say. It returns what
// closes those.
func (f *probeFlags) connect(c *console.Console, p processes, s *setup.Setup) (disconnect func(), err error) {
	var terminal *probe.Terminal
	var outputs []io.Writer
	if f.interactive {
		keyboard, err := c.ClaimKeyboard("--interactive")
		if err != nil {
			return nil, err
		}
		terminal = &probe.Terminal{In: keyboard, Out: os.Stderr}
	} else if f.showOutput {
		outputs = append(outputs, c.Stderr)
	}
	disconnect = func() {}
	if f.log != "" {
		log, err := os.OpenFile(f.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return nil, console.Failed(fmt.Errorf("--log: %w", err))
		}
		if isSameFile(f.log, s.Journal) { // A link may lead to the journal, now that it is there.
			log.Close()
			return nil, errors.New("--log and --journal name the same file")
		}
		outputs = append(outputs, log)
		disconnect = func() { log.Close() }
	}
	var lines *probe.Lines
	if outputs != nil {
		lines = &probe.Lines{To: io.MultiWriter(outputs...), Whole: s.Jobs > 1}
	}
	for _, process := range p.all() {
		process.Terminal = terminal
		process.Lines = lines
	}
	return disconnect, nil
}
