package probe

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// maxSignal is the highest number of a signal.
const maxSignal = 64

// Rules turn an exit into a verdict, as git bisect does unless told otherwise.
// [evidence.None] stops the search.
type Rules struct {
	OnSignal, OnTimeout evidence.Verdict

	// Gauge is set if a probe gives a number. One that fails is then a skip, and one that would fail
	// for its timeout gives a number too.
	Gauge *Gauge

	// Match is set if a fail counts only with an output that it matches. Any other has the verdict Unmatched.
	Match     *regexp.Regexp
	Unmatched evidence.Verdict

	codes map[int]evidence.Verdict
}

// Assign gives a verdict to a list of statuses such as "1,3,130-140".
func (r *Rules) Assign(list string, v evidence.Verdict) error {
	if r.codes == nil {
		r.codes = map[int]evidence.Verdict{}
	}
	for item := range strings.SplitSeq(list, ",") {
		if list == "" {
			break
		}
		from, to, isRange := strings.Cut(strings.Replace(item, "..", "-", 1), "-")
		if !isRange {
			to = from
		}
		lo, err1 := strconv.ParseUint(strings.TrimSpace(from), 10, 8)
		hi, err2 := strconv.ParseUint(strings.TrimSpace(to), 10, 8)
		if err1 != nil || err2 != nil || lo > hi {
			return fmt.Errorf("--%v-codes: %.40q is not a status from 0 to 255, or a range of them such as 130-140", v, item)
		}
		for code := int(lo); code <= int(hi); code++ {
			if other, ok := r.codes[code]; ok && other != v {
				return fmt.Errorf("the status %d cannot be both a fail and a skip", code)
			}
			r.codes[code] = v
		}
	}
	return nil
}

// statusOf returns the status of an exit as a shell gives it: 128+n for death by the signal n.
func statusOf(e evidence.Exit) int {
	if e.Status != nil {
		return *e.Status
	}
	return 128 + e.Signal
}

// Judge returns the verdict for e, or else why the search has to stop and what
// would let it go on.
func (r Rules) Judge(e evidence.Exit) (evidence.Verdict, error) {
	code := statusOf(e)
	v := r.OnSignal
	advice := "if such a crash is a verdict, add --on-signal fail|skip"
	switch {
	case e.Timeout > 0:
		v = r.OnTimeout
		advice = "--on-timeout fail|skip|pass would make that a verdict"
	case r.codes[code] != evidence.None:
		v = r.codes[code]
	case code == 0:
		v = evidence.Pass
	case code == 125:
		v = evidence.Skip
	case code == 126 || code == 127:
		v = evidence.None
		advice = "a shell says so of a command that it cannot find or run; if it is a verdict, use --fail-codes or --skip-codes"
	case 0 < code && code < 125:
		v = evidence.Fail
	case e.Status != nil && (code == 128 || code > 128+maxSignal):
		advice = "a script exits so to stop a search, as when it cannot set the test up; if it is a verdict, use --fail-codes or --skip-codes"
	case code == 128+int(syscall.SIGKILL):
		advice = "if that is a verdict, as an out-of-memory kill can be, add --on-signal fail|skip"
	}
	switch {
	case v == evidence.None:
		return v, fmt.Errorf("%v; %s", e, advice)
	case v != evidence.Fail || r.Gauge == nil:
		return v, nil
	case e.Timeout > 0:
		return evidence.Pass, nil
	}
	return evidence.Skip, nil
}

// Agree reports a recorded probe to which r, with the given timeout, would have given
// another verdict.
func (r Rules) Agree(o evidence.Observation, timeout time.Duration) error {
	if o.Exit == (evidence.Exit{}) {
		return nil
	}
	v, _ := r.Judge(o.Exit)
	if o.Unmatched && v == evidence.Fail {
		v = r.Unmatched
	}
	hasMoreTime := o.Exit.Timeout > 0 && (timeout == 0 || timeout.Seconds() > o.Exit.Timeout)
	if v != o.Verdict || hasMoreTime {
		return fmt.Errorf("it counts %q as a %s, and these flags do not", o.Exit, o.Verdict)
	}
	return nil
}
