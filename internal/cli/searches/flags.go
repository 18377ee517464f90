package searches

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A request is what a command was given beside the setup of its search.
type request struct {
	*console.Console
	cmd     *cobra.Command
	purpose purpose
	command []string // These are the words after --, or nil if there is none.

	build, placeholder string
	shell, interactive bool
	bisectLog          *search.File
	isRecalled         bool // The setup comes from a journal.

	// These say what the command does with its search, and where it writes.
	start, dryRun, showOutput, asJSON          bool
	logPath, reportPath, plotPath, journalPath string
}

// A purpose says what may be done to the user's work tree.
type purpose int

const (
	toSearch purpose = iota // It is first put back from any earlier search.
	toMark                  // It is taken over where it stands.
	toLook                  // It is left alone, and another search may be using it.
)

type option = search.Option

// options returns the rows that the command adds to the table of a setup. A journal keeps only the rules for verdicts.
func (r *request) options(s *search.Setup) []option {
	const process = "command build"
	rules, needsCommand := &s.Rules, "command"
	if r.isRecalled {
		needsCommand = "" // A search that a command began can go on by hand.
	}
	table := []option{
		{Flag: "build", Value: &r.build, Help: "run this `LINE` of shell once on arriving at a value; if it fails, skip the value"},
		{Flag: "shell", Value: &r.shell, Needs: "command", Help: "run the command as a line of shell, with the value quoted"},
		{Flag: "placeholder", Value: &r.placeholder, Help: "the `TEXT` in the command that stands for the value; '' for none (default {})"},
		{Flag: "interactive", Value: &r.interactive, Needs: process, Refuses: "parallel timeout measure", Why: "it gives one probe to a person",
			Help: "give the probe your keyboard and terminal"},
		{Flag: "timeout", Value: &rules.Timeout, Needs: needsCommand, Help: "end a probe and all that it started after this `DURATION`"},
		{Flag: "on-timeout", Value: &rules.OnTimeout, Choices: "fail skip pass stop", Needs: "timeout", Help: "the `VERDICT` of a timeout: fail (the default), skip, pass or stop"},
		{Flag: "on-signal", Value: &rules.OnSignal, Choices: "stop fail skip", Needs: needsCommand, Help: "the `VERDICT` of a signal or a status above 127: stop (the default), fail or skip"},
		{Flag: "fail-codes", Value: &rules.FailCodes, Needs: needsCommand, Help: "count this `LIST` of statuses, such as 127,130-140, as a fail"},
		{Flag: "skip-codes", Value: &rules.SkipCodes, Needs: needsCommand, Help: "count this `LIST` of statuses as a skip"},

		{Flag: "start", Value: &r.start, Refuses: "command dry-run build temporary timed report plot", Why: "it leaves the testing to you, in your own work tree",
			Help: "begin by hand: print the first value to test, and go on with hilo mark"},
		{Flag: "quiet", Value: &r.Quiet, Help: "print only the result and errors"},
		{Flag: "show-output", Value: &r.showOutput, Needs: process, Help: "show all the probes' output on stderr"},
		{Flag: "log", Value: &r.logPath, Needs: process, Help: "append the probes' output to this `FILE`"},
		{Flag: "dry-run", Value: &r.dryRun, Refuses: "report plot", Why: "those need probes", Help: "show the first probe and the costs beside halving's, and run nothing"},
		{Flag: "report", Value: &r.reportPath, Help: "write the search to this `FILE` as Markdown, to paste into a bug"},
		{Flag: "plot", Value: &r.plotPath, Help: "draw the probes in this `FILE` as SVG"},
		{Flag: "json", Value: &r.asJSON, Help: "print the whole report as JSON"},

		{Flag: "game", Value: new(string), Choices: "threshold"},
		{Flag: "command", Says: "a command after --", Given: r.command != nil},
		{Flag: "jobs-given", Says: "--jobs", Given: s.Jobs > 0, Needs: "command"},
		{Flag: "confirming", Says: "--confirm", Given: r.has("confirm") && s.Confirm > 0, Needs: "command dry-run", Refuses: "flaky measure", Why: "--confidence says how sure that must be"},
		{Flag: "matching", Says: "--match", Given: r.has("match"), Needs: "command dry-run", Refuses: "interactive"},
		{Flag: "temporary", Says: "a temporary work tree", Given: s.UsesWorktrees()},
		{Flag: "by-hand", Says: "a verdict by hand", Given: r.command == nil && r.purpose != toLook, Refuses: "measure", Why: "that needs a command"},
	}
	if s.Commits != nil {
		table = append(table, option{Flag: "bisect-log", Value: &r.bisectLog, Help: "start from the verdicts in this `FILE` of git bisect log, or - for stdin"})
	}
	return table
}

func (r *request) table(s *search.Setup) []option { return append(s.Options(), r.options(s)...) }

// newRequest gives a command the flags of an empty setup: those that are named, or else all.
func newRequest(c *console.Console, cmd *cobra.Command, s search.Setup, only ...string) *request {
	r := &request{Console: c, cmd: cmd, placeholder: probe.DefaultPlaceholder}
	flags := cmd.Flags()
	flags.SortFlags = false
	for _, o := range r.table(&s) {
		_, isBool := o.Value.(*bool)
		_, isOptionalBool := o.Value.(**bool)
		switch {
		case o.Value == nil || only != nil && !slices.Contains(only, o.Flag):
			continue
		case o.Flag == "journal": // It is needed before the others, since it may hold them.
			flags.StringVar(&r.journalPath, o.Flag, "", o.Help)
		case o.Flag == "quiet":
			flags.BoolP(o.Flag, "q", false, o.Help)
		case isBool && o.Choices == "" || isOptionalBool || o.Constant != "":
			flags.Bool(o.Flag, false, o.Help)
		case reflect.TypeOf(o.Value).Elem().Kind() == reflect.Slice:
			flags.StringArray(o.Flag, nil, o.Help+"; may be repeated")
		default:
			flags.String(o.Flag, "", o.Help)
		}
		flags.Lookup(o.Flag).Hidden = o.Help == ""
		if o.Choices != "" {
			cmd.RegisterFlagCompletionFunc(o.Flag, cobra.FixedCompletions(strings.Fields(o.Choices), cobra.ShellCompDirectiveNoFileComp))
		}
	}
	flags.SetAnnotation("placeholder", console.MayBeEmpty, nil)
	if only != nil {
		flags.Lookup("journal").Usage = "the `FILE` that holds the search; hilo git needs none"
	}
	return r
}

// has reports whether a flag was given.
func (r *request) has(flag string) bool { return r.cmd.Flags().Changed(flag) }

// given returns the texts of each flag that was given.
func (r *request) given() map[string][]string {
	given := map[string][]string{}
	r.cmd.Flags().Visit(func(f *pflag.Flag) {
		given[f.Name] = []string{f.Value.String()}
		if list, isList := f.Value.(pflag.SliceValue); isList {
			given[f.Name] = list.GetSlice()
		}
	})
	return given
}

// apply changes the request and a setup, which may be new or come from a journal, by the flags that were given.
func (r *request) apply(s *search.Setup) { setOptions(r.table(s), r.given(), r.readFile) }

// readFile reads the file of a flag. A patch must keep its bytes.
func (r *request) readFile(flag, path string) string {
	const longestPatch = 16 << 20
	if flag == "--patch" {
		return string(core.Must(r.ReadBytes(flag, path, longestPatch)))
	}
	return core.Must(r.ReadText(flag, path, input.MaxBytes))
}

// setOptions gives each option of a table the texts that were given for it. read returns a file that one names.
func setOptions(table []option, given map[string][]string, read func(flag, path string) string) {
	for _, o := range table {
		if texts := given[o.Flag]; len(texts) > 0 && o.Value != nil {
			setOption(o, texts, read)
			delete(given, o.Flag)
		}
	}
	for flag := range given {
		refuse("--%s does not fit the kind of search that the journal holds", flag)
	}
}

func setOption(o option, texts []string, read func(flag, path string) string) {
	flag, text := "--"+o.Flag, texts[0]
	isOn := text == "true"
	if choices := strings.Fields(o.Choices); o.Choices != "" {
		choice, err := spec.Choice(text, choices...)
		checkIn(flag, err)
		text, isOn = choice, choice != choices[0]
	}
	switch value := o.Value.(type) {
	case *bool:
		*value = isOn
	case **bool:
		*value = &isOn
	case *string:
		*value = cmp.Or(o.Constant, text)
		if o.Constant != "" && !isOn {
			*value = ""
		}
	case *[]string:
		*value = texts
	case *int:
		*value = int(core.Must(console.WholeFlag(o.Flag, text, uint64(o.Min), uint64(o.Max))))
	case *float64:
		p, err := spec.ParseProbability(text)
		if err != nil || p == 0 {
			refuse("%s: %s is not a probability such as 0.99", flag, words.Quote(text))
		}
		*value = p
	case **search.File:
		*value = &search.File{Name: console.FileName(text), Text: read(flag, text)}
	case *[]search.Patch:
		*value = nil
		for _, path := range texts {
			*value = append(*value, search.Patch{Name: console.FileName(path), Diff: []byte(read(flag, path))})
		}
	default:
		panic("no flag can set " + flag)
	}
}
