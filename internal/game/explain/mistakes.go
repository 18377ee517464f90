package explain

import "math/bits"

// A Rule is a way to write the recurrence. The zero Rule is the right one. The others are for the
// worst case of the guess game.
type Rule struct {
	join     join
	among    among
	dearest  bool // the dearest guess is taken
	payLast  bool
	count    bool // every guess costs 1
	halfOpen bool // a range leaves out its highest value
	keep     bool // the lower side still holds the guess
	freePair bool
	byRows   bool // the table is filled from the lowest lo up, so the higher side still reads 0
	up       bool // the middle is rounded up, and of equal guesses the last is taken

	// With finiteStart, the best total so far begins as start, and not as infinity.
	finiteStart bool
	start       int64

	// Moved is added to both ends of 1..n, to give the range that is read off the table.
	Moved Span
}

// WithInfinity returns r with another value for its infinity, if it has one that is too small.
func (r Rule) WithInfinity(v int64) Rule {
	if r.start > 0 {
		r.start = v
	}
	return r
}

// skips reports whether r leaves out the guess x, which is one of asks.
func (r Rule) skips(asks Span, x int) bool {
	if r.among != fullTreesAbove {
		return false
	}
	above := asks.Hi + 1 - x // The highest value is not among the asks.
	return bits.OnesCount(uint(above+1)) != 1
}

// A join is how the two sides of a guess make its total.
type join int

const (
	byMax join = iota
	byMin
	bySum
	byLowerOnly
	byHigherOnly
	byMaxHigherFree // The price is added to the lower side alone.
	byMaxLowerFree
	byChance
	byChancePaid // and the right guess is paid for too
	byHalves
	byWholeHalves
)

// An among says which guesses are tried.
type among int

const (
	all among = iota
	notTheHighest
	notTheEnds // but the lower of two
	notTheLowest
	theMiddle
	fromTheLast      // from the guess that was taken without the highest value
	betweenTheLast   // and only up to that without the lowest, as in Knuth's speed-up
	threeBelowTheTop // or one below it, in a range that is too short
	fullTreesAbove   // those with 1, 3, 7, 15 and so on values above them
)

// Styles are the usual right ways to write the loop. A mistake may come out differently in each.
var Styles = []Rule{{}, {among: notTheHighest}, {among: notTheEnds}}

// A Mistake is a classic misreading of the game.
type Mistake struct {
	ID, Name string
	Does     string        // It follows "It", and says what such a program does.
	Why      string        // It says why that is wrong, and what to do instead.
	Forms    []func(*Rule) // The mistake is made in one of these ways. The first is the plainest.
}

// Mistakes lists the classic mistakes.
var Mistakes = []Mistake{
	{
		ID:    "min",
		Name:  "min where max belongs",
		Does:  "takes the cheaper side of a guess",
		Why:   "You choose the guess, but not the answer. A guarantee must cover the dearer side, so take the max of the two sides, and then the min over the guesses.",
		Forms: []func(*Rule){func(r *Rule) { r.join = byMin }},
	},
	{
		ID:    "max",
		Name:  "max where min belongs",
		Does:  "takes the dearest guess",
		Why:   "You choose the guess, so take the min over the guesses. Only the two sides of one guess are joined by max.",
		Forms: []func(*Rule){func(r *Rule) { r.dearest = true }},
	},
	{
		ID:    "sum",
		Name:  "adding the two sides",
		Does:  "pays for both sides of a guess",
		Why:   "The answer to a guess leaves only one side to search, so you never pay for both. Take their max, not their sum.",
		Forms: []func(*Rule){func(r *Rule) { r.join = bySum }},
	},
	{
		ID:   "side",
		Name: "forgetting a side",
		Does: "looks at only one side of a guess",
		Why:  "The answer may be lower or higher, and either side can be the dearer. Take the max of the two.",
		Forms: []func(*Rule){
			func(r *Rule) { r.join = byHigherOnly },
			func(r *Rule) { r.join = byLowerOnly },
		},
	},
	{
		ID:   "bracket",
		Name: "a misplaced bracket",
		Does: "adds the price to only one side, as in max(x + below, above)",
		Why:  "A wrong guess is paid for whichever the answer is. Add its price outside the max.",
		Forms: []func(*Rule){
			func(r *Rule) { r.join = byMaxHigherFree },
			func(r *Rule) { r.join = byMaxLowerFree },
		},
	},
	{
		ID:    "last",
		Name:  "paying for the last candidate",
		Does:  "pays for a range of one value",
		Why:   "Only wrong guesses are paid for. When one value is left you know it, so a range of one value costs 0.",
		Forms: []func(*Rule){func(r *Rule) { r.payLast = true }},
	},
	{
		ID:   "halving",
		Name: "halving",
		Does: "tries only the middle guess",
		Why:  "The middle guess evens out the number of guesses on the two sides, not their cost. Try every guess, not only the middle one.",
		Forms: []func(*Rule){
			func(r *Rule) { r.among = theMiddle },
			func(r *Rule) { r.among, r.up = theMiddle, true },
		},
	},
	{
		ID:    "three",
		Name:  "always guessing n-3, or near it",
		Does:  "tries only guesses near the top of a range",
		Why:   "The guess n-3 is the best for small n, but from n = 20 on it leaves too much below it. Try every guess.",
		Forms: []func(*Rule){func(r *Rule) { r.among = threeBelowTheTop }},
	},
	{
		ID:    "powers",
		Name:  "trying only n-1, n-3, n-7 and so on",
		Does:  "tries only the guesses n-(2^k-1)",
		Why:   "One of those guesses is the best up to n = 123, but at 124 the best has 23 values above it. Try every guess.",
		Forms: []func(*Rule){func(r *Rule) { r.among = fullTreesAbove }},
	},
	{
		ID:   "count",
		Name: "counting guesses",
		Does: "adds 1 for a guess, not its price",
		Why:  "The question is about money, not the number of guesses. Add the price of the guess, not 1.",
		Forms: []func(*Rule){
			func(r *Rule) { r.count = true },
			func(r *Rule) { r.count, r.payLast = true, true },
		},
	},
	{
		ID:   "mean",
		Name: "the mean for the worst case",
		Does: "averages over the hidden numbers, or over the two sides",
		Why:  "A guarantee must hold for every hidden number, not on average. Take the max of the two sides.",
		Forms: []func(*Rule){
			func(r *Rule) { r.join = byChance },
			func(r *Rule) { r.join = byChancePaid },
			func(r *Rule) { r.join = byHalves },
			func(r *Rule) { r.join = byWholeHalves },
		},
	},
	{
		ID:   "range",
		Name: "an off-by-one range",
		Does: "is out by one in the first call, the loop, a side or the base case",
		Why:  "A range holds both its ends. Check the first call, the ends of the loop over guesses, that neither side holds the guess, and the base case: only a range of one value, or none, costs 0.",
		Forms: []func(*Rule){
			func(r *Rule) { r.halfOpen = true },
			func(r *Rule) { r.freePair = true },
			func(r *Rule) { r.among = notTheLowest },
			func(r *Rule) { r.keep = true },
			func(r *Rule) { r.Moved = Span{0, 1} },
			func(r *Rule) { r.Moved = Span{1, 1} },
			func(r *Rule) { r.Moved = Span{1, 0} },
		},
	},
	{
		ID:   "rising",
		Name: "assuming that the best guess rises with n",
		Does: "tries no guess below the best one of a shorter range",
		Why:  "That holds for some search trees, but not here: a longer range can have a lower best guess. Try every guess.",
		Forms: []func(*Rule){
			func(r *Rule) { r.among = fromTheLast },
			func(r *Rule) { r.among, r.up = fromTheLast, true },
			func(r *Rule) { r.among = betweenTheLast },
			func(r *Rule) { r.among, r.up = betweenTheLast, true },
		},
	},
	{
		ID:    "order",
		Name:  "filling the table in the wrong order",
		Does:  "reads a cell before it has filled it",
		Why:   "If lo counts upwards in the outer loop, the cell above a guess is read before it is filled, and still holds 0. Fill by increasing length, or let lo count downwards.",
		Forms: []func(*Rule){func(r *Rule) { r.byRows = true }},
	},
	{
		ID:    "zero",
		Name:  "a minimum that starts at 0",
		Does:  "takes the min with a cell that still holds 0",
		Why:   "No guess costs less than 0, so that start is never replaced. Start the min at infinity, or at the total of the first guess.",
		Forms: []func(*Rule){func(r *Rule) { r.finiteStart, r.start = true, 0 }},
	},
	{
		ID:    "infinity",
		Name:  "too small an infinity",
		Does:  "starts the min at a number that real costs pass",
		Why:   "A cost above that start can never replace it. Start the min above every cost; n × n is enough.",
		Forms: []func(*Rule){func(r *Rule) { r.finiteStart, r.start = true, 10 }},
	},
}
