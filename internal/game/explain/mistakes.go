package explain

import "cmp"

// A Rule is a way to write the recurrence. The zero Rule is the right one. The others are for the
// worst case of the guess game.
type Rule struct {
	join  join
	among among
	slips slip

	// start is what the best total so far begins as. If it is nil, that is infinity.
	start *int64

	// Moved is added to both ends of 1..n, to give the range that is read off the table.
	Moved Span
}

// With returns the rule that makes the mistakes of both r and later. Where they clash, later wins.
func (r Rule) With(later Rule) Rule {
	return Rule{
		join:  cmp.Or(later.join, r.join),
		among: cmp.Or(later.among, r.among),
		slips: later.slips | r.slips,
		start: cmp.Or(later.start, r.start),
		Moved: cmp.Or(later.Moved, r.Moved),
	}
}

// WithInfinity returns r with another value for its infinity, if it has one that is too small.
func (r Rule) WithInfinity(v int64) Rule {
	if r.start != nil && *r.start > 0 {
		r.start = &v
	}
	return r
}

// A slip is a set of the mistakes that can be made together with any others.
type slip int

const (
	dearest  slip = 1 << iota // the dearest guess is taken
	payLast                   // a range of one value is paid for
	count                     // every guess costs 1
	halfOpen                  // a range leaves out its highest value
	keep                      // the lower side still holds the guess
	freePair                  // a range of two values is free
	byRows                    // the table is filled from the lowest lo up, so the higher side still reads 0
	up                        // the middle is rounded up, and of equal guesses the last is taken
)

// makes reports whether the rule of t has a slip.
func (t *Table) makes(s slip) bool { return t.rule.slips&s != 0 }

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
	Does     string // It follows "It", and says what such a program does.
	Why      string // It says why that is wrong, and what to do instead.
	Forms    []Rule // The mistake is made in one of these ways. The first is the plainest.
}

// Mistakes lists the classic mistakes.
var Mistakes = []*Mistake{
	{
		ID:    "min",
		Name:  "min where max belongs",
		Does:  "takes the cheaper side of a guess",
		Why:   "You choose the guess, but not the answer. A guarantee must cover the dearer side, so take the max of the two sides, and then the min over the guesses.",
		Forms: []Rule{{join: byMin}},
	},
	{
		ID:    "max",
		Name:  "max where min belongs",
		Does:  "takes the dearest guess",
		Why:   "You choose the guess, so take the min over the guesses. Only the two sides of one guess are joined by max.",
		Forms: []Rule{{slips: dearest}},
	},
	{
		ID:    "sum",
		Name:  "adding the two sides",
		Does:  "pays for both sides of a guess",
		Why:   "The answer to a guess leaves only one side to search, so you never pay for both. Take their max, not their sum.",
		Forms: []Rule{{join: bySum}},
	},
	{
		ID:   "side",
		Name: "forgetting a side",
		Does: "looks at only one side of a guess",
		Why:  "The answer may be lower or higher, and either side can be the dearer. Take the max of the two.",
		Forms: []Rule{
			{join: byHigherOnly},
			{join: byLowerOnly},
		},
	},
	{
		ID:   "bracket",
		Name: "a misplaced bracket",
		Does: "adds the price to only one side, as in max(x + below, above)",
		Why:  "A wrong guess is paid for whichever the answer is. Add its price outside the max.",
		Forms: []Rule{
			{join: byMaxHigherFree},
			{join: byMaxLowerFree},
		},
	},
	{
		ID:    "last",
		Name:  "paying for the last candidate",
		Does:  "pays for a range of one value",
		Why:   "Only wrong guesses are paid for. When one value is left you know it, so a range of one value costs 0.",
		Forms: []Rule{{slips: payLast}},
	},
	{
		ID:   "halving",
		Name: "halving",
		Does: "tries only the middle guess",
		Why:  "The middle guess evens out the number of guesses on the two sides, not their cost. Try every guess, not only the middle one.",
		Forms: []Rule{
			{among: theMiddle},
			{among: theMiddle, slips: up},
		},
	},
	{
		ID:    "three",
		Name:  "always guessing n-3, or near it",
		Does:  "tries only guesses near the top of a range",
		Why:   "The guess n-3 is the best for small n, but from n = 20 on it leaves too much below it. Try every guess.",
		Forms: []Rule{{among: threeBelowTheTop}},
	},
	{
		ID:    "powers",
		Name:  "trying only n-1, n-3, n-7 and so on",
		Does:  "tries only the guesses n-(2^k-1)",
		Why:   "One of those guesses is the best up to n = 123, but at 124 the best has 23 values above it. Try every guess.",
		Forms: []Rule{{among: fullTreesAbove}},
	},
	{
		ID:   "count",
		Name: "counting guesses",
		Does: "adds 1 for a guess, not its price",
		Why:  "The question is about money, not the number of guesses. Add the price of the guess, not 1.",
		Forms: []Rule{
			{slips: count},
			{slips: count | payLast},
		},
	},
	{
		ID:   "mean",
		Name: "the mean for the worst case",
		Does: "averages over the hidden numbers, or over the two sides",
		Why:  "A guarantee must hold for every hidden number, not on average. Take the max of the two sides.",
		Forms: []Rule{
			{join: byChance},
			{join: byChancePaid},
			{join: byHalves},
			{join: byWholeHalves},
		},
	},
	{
		ID:   "range",
		Name: "an off-by-one range",
		Does: "is out by one in the first call, the loop, a side or the base case",
		Why:  "A range holds both its ends. Check the first call, the ends of the loop over guesses, that neither side holds the guess, and the base case: only a range of one value, or none, costs 0.",
		Forms: []Rule{
			{slips: halfOpen},
			{slips: freePair},
			{among: notTheLowest},
			{slips: keep},
			{Moved: Span{0, 1}},
			{Moved: Span{1, 1}},
			{Moved: Span{1, 0}},
		},
	},
	{
		ID:   "rising",
		Name: "assuming that the best guess rises with n",
		Does: "tries no guess below the best one of a shorter range",
		Why:  "That holds for some search trees, but not here: a longer range can have a lower best guess. Try every guess.",
		Forms: []Rule{
			{among: fromTheLast},
			{among: fromTheLast, slips: up},
			{among: betweenTheLast},
			{among: betweenTheLast, slips: up},
		},
	},
	{
		ID:    "order",
		Name:  "filling the table in the wrong order",
		Does:  "reads a cell before it has filled it",
		Why:   "If lo counts upwards in the outer loop, the cell above a guess is read before it is filled, and still holds 0. Fill by increasing length, or let lo count downwards.",
		Forms: []Rule{{slips: byRows}},
	},
	{
		ID:    "zero",
		Name:  "a minimum that starts at 0",
		Does:  "takes the min with a cell that still holds 0",
		Why:   "No guess costs less than 0, so that start is never replaced. Start the min at infinity, or at the total of the first guess.",
		Forms: []Rule{{start: new(int64(0))}},
	},
	{
		ID:    "infinity",
		Name:  "too small an infinity",
		Does:  "starts the min at a number that real costs pass",
		Why:   "A cost above that start can never replace it. Start the min above every cost; n × n is enough.",
		Forms: []Rule{{start: new(int64(10))}},
	},
}
