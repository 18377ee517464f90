package searches

import (
	"fmt"
	"slices"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/measure"
)

// A visit is probes that follow each other and share one line of the account. Those are the runs of one value,
// with any runs of its reference. A flaky search may move on after every run, so there it is also a streak of
// one verdict.
type visit struct {
	first int // This is the number of its first probe.
	runs  []evidence.Observation
}

// longestVisit keeps a slow search from falling silent, which some CI services take for a hang.
const longestVisit = 5 * time.Minute

// visits divides the log.
func (s *session) visits() (all []visit) {
	for i, o := range s.Log() {
		if len(all) == 0 || !s.continues(all[len(all)-1], o) {
			all = append(all, visit{first: i + 1})
		}
		last := &all[len(all)-1]
		last.runs = append(last.runs, o)
	}
	return all
}

// sharesLine reports whether a run may be one of several in a visit.
func (s *session) sharesLine(o evidence.Observation) bool {
	return (s.Uncertain() || s.Repeat > 1) && o.Tested() && o.Exit.Timeout == 0 && s.Measures() == (o.Number != nil)
}

// isOver reports whether no run can join a visit.
func (s *session) isOver(v visit) bool {
	last := v.runs[len(v.runs)-1]
	return !s.sharesLine(last) || !s.Uncertain() && last.Settles || timeOf(v.runs) >= longestVisit
}

// continues reports whether a run belongs to the visit before it.
func (s *session) continues(v visit, o evidence.Observation) bool {
	if !s.sharesLine(o) || s.isOver(v) {
		return false
	}
	moves := slices.ContainsFunc(v.runs, func(r evidence.Observation) bool { return r.Reference == o.Reference && r.Value != o.Value })
	differs := slices.ContainsFunc(v.runs, func(r evidence.Observation) bool { return r.Verdict != o.Verdict })
	wanders := s.Flaky && (!s.Builds || s.Jobs > 1)
	return !moves || wanders && !differs
}

// timeOf returns how long some probes took, with their builds.
func timeOf(runs []evidence.Observation) (sum time.Duration) {
	for _, o := range runs {
		sum += o.Arrival + o.Took
	}
	return sum
}

// visitLine says what a visit has shown.
func (s *session) visitLine(v visit) string {
	if len(v.runs) == 1 {
		return s.probeLine(v.first, v.runs[0])
	}
	shown := s.failsOf(v)
	if s.Measures() {
		shown = s.mediansOf(v)
	}
	var building time.Duration
	for _, o := range v.runs {
		building += o.Arrival
	}
	if s.Builds && building > 0 {
		shown += fmt.Sprintf(" (built in %v)", rounded(building))
	}
	return fmt.Sprintf("probes %d-%d: %s", v.first, v.first+len(v.runs)-1, shown)
}

func (s *session) failsOf(v visit) string {
	values := map[uint64]bool{}
	for _, o := range v.runs {
		values[o.Value] = true
	}
	where := s.name(v.runs[0].Value)
	if len(values) > 1 {
		where = fmt.Sprintf("%d %s", len(values), s.plural)
	}
	return failsAmong(tallyOf(v.runs)) + " failed at " + where
}

func (s *session) mediansOf(v visit) string {
	var own, reference []float64
	var x, referenceX uint64
	for _, o := range v.runs {
		if o.Reference {
			referenceX, reference = o.Value, append(reference, *o.Number)
		} else {
			x, own = o.Value, append(own, *o.Number)
		}
	}
	if own == nil {
		return s.name(referenceX) + " gave " + s.usual(reference) + " as the reference"
	}
	text := s.name(x) + " gave " + s.usual(own)
	if reference != nil {
		text += fmt.Sprintf(", beside %s at %s", s.usual(reference), s.shortName(referenceX))
	}
	return text
}

// usual writes the number that some runs have given, or their median if they differ.
func (s *session) usual(numbers []float64) string {
	if slices.Min(numbers) == slices.Max(numbers) {
		return s.number(numbers[0], s.digitsOfRun())
	}
	return "about " + s.number(measure.Median(numbers), fewDigits)
}

func (s *session) probeLine(number int, o evidence.Observation) string {
	return fmt.Sprintf("probe %d: %s %s", number, s.name(o.Value), s.outcomeOf(o))
}

func (s *session) outcomeOf(o evidence.Observation) string {
	switch {
	case o.Stopped:
		return "stopped, as it no longer matters"
	case o.Unreached != "":
		return fmt.Sprintf("%v (%s)", o.Verdict, o.Unreached)
	case o.Number != nil:
		return s.reading(o)
	case o.Exit == (evidence.Exit{}):
		return o.Verdict.String()
	}
	how := o.Exit.String()
	if o.Unmatched {
		how += " without a match"
	} else if s.Builds && o.Arrived() {
		how = fmt.Sprintf("built in %v; %s", rounded(o.Arrival), how)
	}
	return fmt.Sprintf("%v (%s, %v)", o.Verdict, how, rounded(o.Took))
}

func rounded(d time.Duration) time.Duration { return d.Round(time.Millisecond) }
