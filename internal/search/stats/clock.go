package stats

import (
	"context"
	"math"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Timing is how long one probe took.
type Timing struct {
	Value   *uint64 // Value is nil if the probe was of no value of this search.
	Verdict evidence.Verdict
	Took    time.Duration

	// Stayed says that its slot was at the value already. If not, it took Arrival to get there.
	Stayed  bool
	Arrival time.Duration
}

// TimingOf returns the run that an observation is.
func TimingOf(o evidence.Observation) Timing {
	return Timing{&o.Value, o.Verdict, o.Took, o.Stayed, o.Arrival}
}

// A Clock expects a probe of x to take a time that depends on its verdict, times a power of x.
//
// It is a Bayesian regression of the logarithm of the time. Its priors pull the two
// verdicts together and the power to 0, and pull harder the more the runs scatter. So
// noise does not pass for a pattern.
type Clock struct {
	// WarmsUp says that a first run at a value may do work that later ones need not, as make
	// test does. The model then counts that work as arriving.
	WarmsUp bool
	// Grows says that the values are sizes, and not only names.
	Grows bool

	runs []Timing
	regression
}

// A regression is what the runs have shown. Its zero value expects a run to take a second, and arriving no time.
type regression struct {
	// The log of the time is level, plus gap for a fail, plus power times the distance of
	// the value's log from centre.
	level, gap, power, centre float64

	arrival float64 // Arriving takes so many seconds.
	fitted  bool
}

// The standard deviations that are expected before any run, all of logarithms.
const (
	usualNoise = 0.2
	usualGap   = 2.0
	usualPower = 0.7
)

// Reset has m know just the given runs.
func (m *Clock) Reset(runs []Timing) {
	m.runs, m.regression = nil, regression{}
	for _, r := range runs {
		m.Learn(r)
	}
}

// Learn takes the time of a pass or a fail.
func (m *Clock) Learn(r Timing) {
	if r.Took > 0 && (r.Verdict == evidence.Pass || r.Verdict == evidence.Fail) {
		m.runs = append(m.runs, r)
		m.fitted = false
	}
}

// IsBlank reports whether nothing has been timed yet.
func (m *Clock) IsBlank() bool { return len(m.runs) == 0 }

func size(x uint64) float64 { return math.Log(float64(x) + 1) }

func (m *Clock) fit() {
	if m.fitted || len(m.runs) == 0 {
		return
	}
	m.fitted = true
	share := m.shareOfRun()
	m.arrival = m.usualArrival(share)

	// Each run is a point: whether it failed, its size, and its time.
	var points [][3]float64
	var mean [3]float64
	sized := 0.0
	for _, r := range m.runs {
		if r.Value != nil {
			mean[1] += size(*r.Value)
			sized++
		}
	}
	n := float64(len(m.runs))
	mean[1] /= max(sized, 1)
	for _, r := range m.runs {
		p := [3]float64{float64(r.Verdict - evidence.Pass), mean[1], math.Log(r.Took.Seconds())}
		if !r.Stayed {
			p[2] += math.Log(share)
		}
		if r.Value != nil && m.Grows {
			p[1] = size(*r.Value)
		}
		points = append(points, p)
		mean[0] += p[0] / n
		mean[2] += p[2] / n
	}
	var s [3][3]float64 // These are the sums of products about the mean.
	for _, p := range points {
		for i := range 3 {
			for j := range 3 {
				s[i][j] += (p[i] - mean[i]) * (p[j] - mean[j])
			}
		}
	}

	// The noise and the fit depend on each other, and settle in a few rounds.
	noise := usualNoise * usualNoise
	var a, b, determinant float64
	for range 5 {
		a = s[0][0] + noise/(usualGap*usualGap)
		b = s[1][1] + noise/(usualPower*usualPower)
		determinant = a*b - s[0][1]*s[0][1]
		m.gap = (b*s[0][2] - s[0][1]*s[1][2]) / determinant
		m.power = (a*s[1][2] - s[0][1]*s[0][2]) / determinant
		missed := s[2][2] - 2*m.gap*s[0][2] - 2*m.power*s[1][2] + m.gap*m.gap*s[0][0] + 2*m.gap*m.power*s[0][1] + m.power*m.power*s[1][1]
		noise = (2*usualNoise*usualNoise + max(missed, 0)) / (2 + max(n-3, 0))
	}
	if m.power*m.power < 2*noise*a/determinant { // The power is too faint to be worth a slower plan.
		m.gap = s[0][2] / a
		m.power = 0
	}
	m.level = mean[2] - m.gap*mean[0]
	m.centre = mean[1]
}

// Source returns the expected seconds of a probe with the given verdict. For none, they are those of arriving.
func (m *Clock) Source(v evidence.Verdict) core.Source { return clockPrice{m, v} }

// A clockPrice is the time of a run with a verdict, or without one that of arriving.
type clockPrice struct {
	*Clock
	verdict evidence.Verdict
}

func (s clockPrice) At(ctx context.Context, x uint64) exact.Num {
	s.fit()
	seconds := s.arrival
	if s.verdict != evidence.None {
		seconds = max(math.Exp(s.level+s.gap*float64(s.verdict-evidence.Pass)+s.power*(size(x)-s.centre)), 1e-6)
	}
	return core.Must(exact.Int(int64(min(seconds, 1e9)*1e6)).Quo(exact.Int(1e6)), ctx.Err())
}

func (s clockPrice) Slope() (exact.Num, bool) {
	s.fit()
	return exact.Num{}, s.power == 0 || s.verdict == evidence.None
}
