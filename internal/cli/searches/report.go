package searches

import (
	"context"
	"math"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
)

// A report is what --json prints of a search.
type report struct {
	console.Described
	finding
	Cost hilo.Amount  `json:"cost"`
	Plan spec.Figures `json:"plan"`
	*buildsResult
	*confirmation
	statistics
	*nextResult
	Boundaries []boundaryResult `json:"boundaries,omitzero"`
	Command    []string         `json:"command,omitempty"`
	Probes     []probeResult    `json:"probes"`
}

// A finding is what is known of one boundary.
type finding struct {
	Find     string   `json:"find,omitempty"`
	Ending   string   `json:"ending"`
	Message  string   `json:"message,omitempty"`
	Result   *place   `json:"result"`
	Before   *place   `json:"before"`
	After    *place   `json:"after"`
	Left     []*place `json:"left"`
	Suspects []*place `json:"suspects,omitempty"`
	Assumed  []*place `json:"assumed,omitempty"`
	Members  []string `json:"members,omitzero"`
}

// A confirmation says how far a certain search has borne its result out.
type confirmation struct {
	Confirmed    bool              `json:"confirmed"`
	Unconfirmed  evidence.Obstacle `json:"unconfirmed,omitempty"`
	OtherFailure *place            `json:"other_failure,omitempty"`
	SameFailure  *place            `json:"same_failure,omitempty"`
}

// statistics are what an uncertain search adds to that.
type statistics struct {
	*oddsResult
	*numbersResult
}

// A boundaryResult is one of the boundaries of --all.
type boundaryResult struct {
	finding
	statistics
}

// A numbersResult is what a search that measures adds to the report.
type numbersResult struct {
	Measure string        `json:"measure"`
	Gap     *changeResult `json:"gap"`
	Step    *changeResult `json:"step"`
	// Explained is the share of the gap that the steps which were found explain.
	Explained *float64 `json:"explained,omitempty"`
}

// A place is a value in JSON, with its label and how it is known.
type place struct {
	Value    *uint64 `json:"value"` // The value is nil for what precedes the range.
	Label    string  `json:"label,omitempty"`
	Evidence string  `json:"evidence,omitempty"`

	// A commit has these, except in a list of suspects, which may be very long.
	Subject string `json:"subject,omitempty"`
	Author  string `json:"author,omitempty"`
}

// A buildsResult is what a search that builds adds to the report.
type buildsResult struct {
	Builds int `json:"builds"`
	Runs   int `json:"runs"`
}

// A nextResult is what a search by hand adds to the report.
type nextResult struct {
	Next        *place   `json:"next"` // Next is nil once the search has ended.
	NextMembers []string `json:"next_members,omitempty"`
}

type probeResult struct {
	journal.Entry
	Price   hilo.Amount `json:"price"`
	Resumed bool        `json:"resumed,omitempty"`
	Subject string      `json:"subject,omitempty"`
	Author  string      `json:"author,omitempty"`
}

// report returns that of the search. If the search was cut short, ending says how.
func (s *session) report(ending, message string) report {
	r := s.Result()
	result := report{
		Described:  console.Describe(s.problem),
		finding:    s.finding(r.Boundary),
		statistics: s.statistics(r),
		Cost:       hilo.Amount(s.Spent()),
		Plan:       s.problem.Figures(s.planCost()),
		Probes:     []probeResult{},
	}
	if s.All {
		result.finding = finding{Ending: result.Ending, Assumed: result.Assumed}
		result.Boundaries = []boundaryResult{}
		for _, b := range r.Boundaries {
			result.Boundaries = append(result.Boundaries, boundaryResult{s.finding(b), s.statistics(evidence.Result{Boundary: b, Boundaries: []evidence.Boundary{b}})})
		}
	}
	result.Find, result.Message = s.Sought().String(), message
	if ending != "" {
		result.Ending, result.Result = ending, nil
	}
	if !s.Uncertain() {
		result.confirmation = &confirmation{r.Confirmed, s.unconfirmed(r.Boundary), s.sidePlace(r.OtherFailure, false), s.sidePlace(r.SameFailure, false)}
	}
	if s.Commits != nil {
		result.Command = s.LastTest().Command
	}
	if s.Builds {
		builds, runs := s.Counts()
		result.buildsResult = &buildsResult{builds, runs}
	}
	if s.ByHand {
		result.nextResult = new(nextResult)
	}
	for _, o := range s.Log() {
		p := s.place(o.Value)
		o.Lines = nil
		result.Probes = append(result.Probes, probeResult{journal.EntryOf(o, p.Label), hilo.Amount(o.Price), o.Resumed, p.Subject, p.Author})
	}
	return result
}

func (s *session) finding(b evidence.Boundary) finding {
	f := finding{Ending: b.Ending.String()}
	if b.Sought != evidence.None {
		f.Find = b.Sought.String()
	}
	if s.Uncertain() && b.IsAbsent() || b.Ending == evidence.Gradual {
		return f
	}
	if s.Sets != nil && b.After.Evidence == evidence.Seen && !s.doubtsAll() {
		f.Members = s.members(b.After.Value)
	}
	f.Suspects, f.Assumed = s.places(b.Suspects...), s.places(b.Assumed...)
	if b.Ending != evidence.AboveRange && s.Sets == nil && s.Admits(context.Background(), b.Hi) == nil {
		f.Left = s.places(b.Lo, b.Hi)
	}
	f.Before, f.After = s.sidePlace(b.Before, true), s.sidePlace(b.After, false)
	if b.Ending == evidence.Found && f.After != nil {
		f.Result = s.place(b.After.Value)
	}
	return f
}

func (s *session) statistics(r evidence.Result) statistics {
	if !s.Measures() {
		return statistics{oddsResult: s.oddsReport(r.Odds)}
	}
	numbers := &numbersResult{Measure: s.Measure, Gap: s.changeReport(r.Gap), Step: s.changeReport(r.Step)}
	if share, _, ok := r.Explained(); ok {
		numbers.Explained = &share
	}
	return statistics{numbersResult: numbers}
}

func (s *session) place(x uint64) *place {
	p := s.places(x)[0]
	if c := s.commits; c != nil {
		p.Subject, p.Author = c.commit(x).Subject, c.commit(x).Author
	}
	return p
}

// places returns values with only their labels.
func (s *session) places(values ...uint64) (all []*place) {
	for _, x := range values {
		all = append(all, &place{Value: &x, Label: s.OwnLabel(x)})
	}
	return all
}

func (s *session) sidePlace(side evidence.Side, isBefore bool) *place {
	if side.Evidence == evidence.Unseen {
		return nil
	}
	p := new(place)
	if !s.isOutside(side, isBefore) {
		p = s.place(side.Value)
	}
	p.Evidence = side.Evidence.String()
	return p
}

// A changeResult is a change in JSON. A number that a timeout hides is nil.
type changeResult struct {
	From        *place   `json:"from"`
	To          *place   `json:"to"`
	Before      *float64 `json:"before"`
	After       *float64 `json:"after"`
	Low         *float64 `json:"low"`
	High        *float64 `json:"high"`
	Pairs       int      `json:"pairs"`
	Probability float64  `json:"probability,omitempty"`
	Exact       bool     `json:"exact"`
	TimedOut    bool     `json:"timed_out,omitempty"`
}

func (s *session) changeReport(c *evidence.Change) *changeResult {
	if c == nil {
		return nil
	}
	result := &changeResult{From: s.place(c.From), To: s.place(c.To), Pairs: c.Pairs, Probability: roundedDown(c.Probability), Exact: c.Exact, TimedOut: c.TimedOut}
	if !c.TimedOut || c.After > c.Before {
		result.Before = &c.Before
	}
	if !c.TimedOut || c.After < c.Before {
		result.After = &c.After
	}
	if !c.TimedOut {
		result.Low, result.High = &c.Low, &c.High
	}
	return result
}

// oddsResult is the odds in JSON.
type oddsResult struct {
	Confidence  float64        `json:"confidence"`
	Probability float64        `json:"probability"` // of the result, or else of the suspects
	Likeliest   []chanceResult `json:"likeliest"`
	None        float64        `json:"no_boundary"`
	Before      tallyResult    `json:"rate_before"`
	After       tallyResult    `json:"rate_after"`
	LowestFail  *place         `json:"lowest_fail,omitempty"`
	Missed      float64        `json:"missed,omitempty"`
}

type chanceResult struct {
	*place
	Probability float64 `json:"probability"`
}

type tallyResult struct {
	Runs  int `json:"runs"`
	Fails int `json:"fails"`
}

// roundedDown returns a probability for JSON, which never reads as surer than it is.
func roundedDown(p float64) float64 { return min(math.Floor(p*1e9), 1e9-1) / 1e9 }

func (s *session) oddsReport(o *evidence.Odds) *oddsResult {
	if o == nil {
		return nil
	}
	result := &oddsResult{Confidence: s.Confidence, Probability: roundedDown(o.Held), None: roundedDown(o.None),
		Before: tallyResult(o.Before), After: tallyResult(o.After), Missed: o.Missed}
	if o.Before.Fails+o.After.Fails > 0 {
		result.LowestFail = s.place(o.LowestFail)
	}
	for _, c := range o.Likeliest {
		result.Likeliest = append(result.Likeliest, chanceResult{s.place(c.Value), roundedDown(c.Probability)})
	}
	return result
}
