package textbook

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

	// Moved is added to both ends of 1..n, to give the range that is read off the table.
	Moved Span
}

// A join is how the two sides of a guess make its total.
type join int

const (
	byMax join = iota
	byMin
	bySum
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
	fromTheLast    // from the guess that was taken without the highest value
	betweenTheLast // and only up to that without the lowest, as in Knuth's speed-up
)

// Styles are the usual right ways to write the loop. A mistake may come out differently in each.
var Styles = []Rule{{}, {among: notTheHighest}, {among: notTheEnds}}

// A Mistake is a classic misreading of the game.
type Mistake struct {
	ID, Name string
	Why      string        // it is wrong, and what to do instead
	Forms    []func(*Rule) // that it takes, the plainest first
}

// Mistakes lists them.
var Mistakes = []Mistake{
	{"min", "min where max belongs",
		"You choose the guess, but not the answer. A guarantee must cover the dearer side, so take the max of the two sides, and then the min over the guesses.",
		forms(func(r *Rule) { r.join = byMin })},
	{"max", "max where min belongs",
		"You choose the guess, so take the min over the guesses. Only the two sides of one guess are joined by max.",
		forms(func(r *Rule) { r.dearest = true })},
	{"sum", "adding the two sides",
		"The answer to a guess leaves only one side to search, so you never pay for both. Take their max, not their sum.",
		forms(func(r *Rule) { r.join = bySum })},
	{"last", "paying for the last candidate",
		"Only wrong guesses are paid for. When one value is left you know it, so a range of one value costs 0.",
		forms(func(r *Rule) { r.payLast = true })},
	{"halving", "halving",
		"The middle guess evens out the number of guesses on the two sides, not their cost. Try every guess, not only the middle one.",
		forms(func(r *Rule) { r.among = theMiddle }, func(r *Rule) { r.among, r.up = theMiddle, true })},
	{"count", "counting guesses",
		"The question is about money, not the number of guesses. Add the price of the guess, not 1.",
		forms(func(r *Rule) { r.count = true }, func(r *Rule) { r.count, r.payLast = true, true })},
	{"mean", "the mean for the worst case",
		"A guarantee must hold for every hidden number, not on average. Take the max of the two sides.",
		forms(func(r *Rule) { r.join = byChance }, func(r *Rule) { r.join = byChancePaid },
			func(r *Rule) { r.join = byHalves }, func(r *Rule) { r.join = byWholeHalves })},
	{"range", "an off-by-one range",
		"A range holds both its ends. Check the first call, the ends of the loop over guesses, that neither side holds the guess, and the base case: only a range of one value, or none, costs 0.",
		forms(func(r *Rule) { r.halfOpen = true }, func(r *Rule) { r.freePair = true }, func(r *Rule) { r.among = notTheLowest },
			func(r *Rule) { r.keep = true }, func(r *Rule) { r.Moved = Span{0, 1} }, func(r *Rule) { r.Moved = Span{1, 1} }, func(r *Rule) { r.Moved = Span{1, 0} })},
	{"rising", "assuming that the best guess rises with n",
		"That holds for some search trees, but not here: a longer range can have a lower best guess. Try every guess.",
		forms(func(r *Rule) { r.among = fromTheLast }, func(r *Rule) { r.among, r.up = fromTheLast, true },
			func(r *Rule) { r.among = betweenTheLast }, func(r *Rule) { r.among, r.up = betweenTheLast, true })},
	{"order", "filling the table in the wrong order",
		"If lo counts upwards in the outer loop, the cell above a guess is read before it is filled, and still holds 0. Fill by increasing length, or let lo count downwards.",
		forms(func(r *Rule) { r.byRows = true })},
}

func forms(all ...func(*Rule)) []func(*Rule) { return all }
