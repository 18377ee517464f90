package probe

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
)

// The measures are the numbers that a probe can give. Times are in seconds, and memory is in bytes.
const (
	WallTime   = "time"
	CPUTime    = "cpu"
	PeakMemory = "memory"
	Printed    = "output"
)

// A Gauge takes the number from a probe that has ended.
type Gauge struct {
	measure string
	match   *regexp.Regexp // It may be nil.

	once sync.Once
	unit input.Unit
}

// NewGauge returns the gauge for a measure. match is a regular expression whose first group is the
// number in the output, or is empty if all of the output is.
func NewGauge(m, match string) (*Gauge, error) {
	g := &Gauge{measure: m}
	if (m == PeakMemory || m == CPUTime) && !knowsUsage {
		return nil, fmt.Errorf("--measure %s is not available on this system; have the probe print it, and use --measure output", m)
	}
	if match == "" {
		return g, nil
	}
	if m != Printed {
		return nil, errors.New("--match goes with --measure output, or with no --measure")
	}
	var err error
	if g.match, err = CompileMatch(match); err != nil {
		return nil, err
	}
	if g.match.NumSubexp() == 0 {
		return nil, errors.New(`--match needs a group in brackets around the number, as in '(\S+) ns/op'`)
	}
	return g, nil
}

// read returns the number of a run that has passed or timed out. A timeout counts as slow: it has
// taken at least its limit, and any other number is beyond all bounds.
func (g *Gauge) read(result Result, stdout, all *capture) (float64, error) {
	switch {
	case result.Timeout > 0 && (g.measure == WallTime || g.measure == CPUTime):
		return result.Timeout, nil
	case result.Timeout > 0:
		return math.Inf(1), nil
	case g.measure != Printed && cachedResult().MatchString(result.Tail):
		return 0, errors.New("go test has taken its result from its cache, and run nothing; give it -count=1")
	case g.measure == WallTime:
		return result.Wall.Seconds(), nil
	case g.measure == CPUTime:
		return result.CPU.Seconds(), nil
	case g.measure == PeakMemory:
		return result.Memory, nil
	case stdout.overflowed:
		return 0, errTooLong
	}
	return g.find(stdout.String(), all.String())
}

var cachedResult = spec.Pattern(`(?m)^ok\s.*\(cached\)`)

const maxCaptured = 16 << 20

// A capture keeps what a probe writes, unless that is too long. It never blocks a probe by failing.
type capture struct {
	text       bytes.Buffer
	overflowed bool
}

func (c *capture) Write(p []byte) (int, error) {
	c.overflowed = c.overflowed || c.text.Len()+len(p) > maxCaptured
	if !c.overflowed {
		c.text.Write(p)
	}
	return len(p), nil
}

// String returns what was captured, with plain line ends.
func (c *capture) String() string { return strings.ReplaceAll(c.text.String(), "\r\n", "\n") }

var errTooLong = errors.New("it printed more than 16 MiB; have it print less")

// CompileMatch compiles the expression of --match, in which ^ and $ fit each line.
func CompileMatch(expression string) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(expression); err != nil {
		return nil, fmt.Errorf("--match: %w", err)
	}
	return regexp.Compile("(?m)" + expression)
}
