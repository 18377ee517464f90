package explain

// A Rule is a way to write the recurrence: the set of its departures from the right one. Those are for
// the worst case of the guess game.
type Rule uint64

// Right is the rule without a departure.
const Right Rule = 0

const (
	// These join the two sides of a guess into its total, in place of their max.
	byMin Rule = 1 << iota
	bySum
	byLowerOnly
	byHigherOnly
	byMaxHigherFree // The price is added to the lower side alone.
	byMaxLowerFree
	byChance
	byChancePaid // and the right guess is paid for too
	byHalves
	byWholeHalves

	// These say which guesses are tried, in place of all.
	notTheHighest
	notTheEnds // but the lower of two
	notTheLowest
	theMiddle
	fromTheLast      // from the guess that was taken without the highest value
	betweenTheLast   // and only up to that without the lowest, as in Knuth's speed-up
	threeBelowTheTop // or one below it, in a range that is too short
	fullTreesAbove   // those with 1, 3, 7, 15 and so on values above them

	// These say what the best total so far begins as, in place of infinity.
	fromZero
	fromTooLittle // [Table.Infinity]

	// These can go with any others.
	dearest    // the dearest guess is taken
	payLast    // a range of one value is paid for
	count      // every guess costs 1
	halfOpen   // a range leaves out its highest value
	keep       // the lower side still holds the guess
	freePair   // a range of two values is free
	byRows     // the table is filled from the lowest lo up, so the higher side still reads 0
	up         // the middle is rounded up, and of equal guesses the last is taken
	startsLate // the range that is read off the table starts at 2
	endsLate   // that range ends at n+1
)

// A rule has at most one departure of each of these kinds.
const (
	joins  = byMin | bySum | byLowerOnly | byHigherOnly | byMaxHigherFree | byMaxLowerFree | byChance | byChancePaid | byHalves | byWholeHalves
	loops  = notTheHighest | notTheEnds | notTheLowest | theMiddle | fromTheLast | betweenTheLast | threeBelowTheTop | fullTreesAbove
	starts = fromZero | fromTooLittle
)

// Styles are the usual right ways to write the loop. A mistake may come out differently in each.
var Styles = []Rule{Right, notTheHighest, notTheEnds}

// has reports whether r makes any of some departures.
func (r Rule) has(some Rule) bool { return r&some != 0 }

// With returns the rule that makes the mistakes of both r and later. Where they clash, later wins.
func (r Rule) With(later Rule) Rule {
	for _, kind := range []Rule{joins, loops, starts} {
		if later.has(kind) {
			r &^= kind
		}
	}
	return r | later
}

// Asked returns the range that r reads off its table for 1..n, if a place in that table is a value.
func (r Rule) Asked(n int) Span {
	s := Span{1, n}
	if r.has(startsLate) {
		s.Lo++
	}
	if r.has(endsLate) {
		s.Hi++
	}
	return s
}
