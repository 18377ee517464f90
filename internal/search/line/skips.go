package line

// Skips cut what is left into intervals. A line may be too long to weigh each candidate's
// chance of a verdict, so it picks an interval, and plans within that.

func (s *suspects) Skip(x uint64) {
	if i := s.indexFrom(x); s.Tells(x) && !s.avoid.Has(i) {
		s.skips.Add(i, s.amidSkips(i))
	}
}

// skipped returns the skips among what is left, in order.
func (s *suspects) skipped() []uint64 { return s.skips.Within(s.lo, s.hi) }

// amidSkips reports whether the index i lies between two of those.
func (s *suspects) amidSkips(i uint64) bool {
	skipped := s.skipped()
	return len(skipped) > 0 && skipped[0] < i && i <= skipped[len(skipped)-1]
}

// besideSkips returns the interval to probe when several skips are left. They may be one long
// run, so it prefers the larger interval outside them: each probe there halves the distance
// to the run or leaves it behind. An interval amid the skips counts an eighth as much for each
// probe of the streak.
func (s *suspects) besideSkips() Span {
	skipped := s.skipped()
	var amid Span
	var widest uint64
	for k, end := range skipped[1:] {
		between := Span{skipped[k] + 1, end}
		if between.End-between.Lo > widest && s.avoid.open(between) > widest {
			amid, widest = between, s.avoid.open(between)
		}
	}
	outside := Span{s.lo, skipped[0]}
	above := Span{skipped[len(skipped)-1] + 1, s.hi}
	if s.avoid.open(above) > s.avoid.open(outside) {
		outside = above
	}
	size := s.avoid.open(outside)
	if !s.skips.GivenUp() && (size == 0 || widest>>(3*s.skips.Streak) > size) {
		return amid
	}
	return outside
}
