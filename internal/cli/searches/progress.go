package searches

import (
	"fmt"
	"math"
	"time"
)

// This file has the line that shows on a terminal how far a search has come.

// showProgress begins to show the line, unless probes write to the terminal. It returns what ends that.
func (s *session) showProgress() (stop func()) {
	if s.Quiet || s.interactive || s.showOutput {
		return func() {}
	}
	if s.Jobs == 1 { // Only then does a process start on the goroutine that may read the search.
		s.processes.Started = func(doing string, x uint64) func() {
			s.progress.Store(s.howFar() + ": " + doing + " " + s.name(x))
			return func() {
				if s.dialogue != nil { // A question may come next.
					s.progress.Store("")
					s.Messages().Write(nil)
				}
			}
		}
	}
	s.progress.Store("")
	s.updateProgress()
	return s.Status(func() string { return s.progress.Load().(string) })
}

func (s *session) updateProgress() {
	if s.Jobs > 1 {
		s.progress.Store(s.howFar())
	}
}

// howFar gives the number of the next probe, and the time that is likely left.
func (s *session) howFar() string {
	text := fmt.Sprint("probe ", len(s.Log())+1)
	if left := s.timeLeft(); left >= time.Second {
		text += ", perhaps " + roughly(left) + " left"
	}
	return text
}

// timeLeft guesses how long the search will go on, or returns 0. It takes each halving of what is left to be
// as slow as those so far, and the last checks to be worth a few more.
func (s *session) timeLeft() time.Duration {
	b := s.Result().Boundary
	if s.All || s.Sets != nil || s.Unbounded || s.dialogue != nil || comparesEnds(b) {
		return 0
	}
	all := float64((s.Problem.End-1-s.Problem.Lo)/s.Step) + 1
	left := float64((b.Hi-b.Lo)/s.Step) + 1
	if c := s.commits; c != nil {
		all, left = float64(c.history.Count()), float64(max(len(b.Suspects), 1))
	}
	if b.Odds != nil && b.Odds.Likeliest != nil { // Many suspects remain to the end, though few are likely.
		left = min(all, 1/b.Odds.Likeliest[0].Probability)
	}
	done, checks := math.Log2(all/left), float64(s.Confirm)
	if s.Uncertain() {
		checks = 2
	}
	if done < 0.9 { // Less than about one halving gives no pace.
		return 0
	}
	pace := float64(timeOf(s.Log())) / float64(s.Jobs) / done
	return time.Duration(pace * (math.Log2(left) + checks))
}

// roughly writes a duration with no more digits than a guess deserves.
func roughly(d time.Duration) string {
	switch {
	case d < 10*time.Second:
		return fmt.Sprintf("%.0f s", d.Seconds())
	case d < time.Minute:
		return fmt.Sprintf("%.0f s", d.Round(10*time.Second).Seconds())
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.0f h", d.Hours())
}
