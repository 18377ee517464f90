package explain

// A Mistake is a classic misreading of the game.
type Mistake struct {
	ID, Name string
	Does     string // It follows "It", and says what such a program does.
	Why      string // It says why that is wrong, and what to do instead.
	Forms    []Rule `json:"-"` // The mistake is made in one of these ways. The first is the plainest.
}

// Mistakes lists the classic mistakes: the ID and the name of each, what it does, why that is wrong, and its forms.
var Mistakes = []*Mistake{
	{
		"min", "min where max belongs",
		"takes the cheaper side of a guess",
		"You choose the guess, but not the answer. A guarantee must cover the dearer side, so take the max of the two sides, and then the min over the guesses.",
		[]Rule{byMin},
	},
	{
		"max", "max where min belongs",
		"takes the dearest guess",
		"You choose the guess, so take the min over the guesses. Only the two sides of one guess are joined by max.",
		[]Rule{dearest},
	},
	{
		"sum", "adding the two sides",
		"pays for both sides of a guess",
		"The answer to a guess leaves only one side to search, so you never pay for both. Take their max, not their sum.",
		[]Rule{bySum},
	},
	{
		"side", "forgetting a side",
		"looks at only one side of a guess",
		"The answer may be lower or higher, and either side can be the dearer. Take the max of the two.",
		[]Rule{byHigherOnly, byLowerOnly},
	},
	{
		"bracket", "a misplaced bracket",
		"adds the price to only one side, as in max(x + below, above)",
		"A wrong guess is paid for whichever the answer is. Add its price outside the max.",
		[]Rule{byMaxHigherFree, byMaxLowerFree},
	},
	{
		"last", "paying for the last candidate",
		"pays for a range of one value",
		"Only wrong guesses are paid for. When one value is left you know it, so a range of one value costs 0.",
		[]Rule{payLast},
	},
	{
		"halving", "halving",
		"tries only the middle guess",
		"The middle guess evens out the number of guesses on the two sides, not their cost. Try every guess, not only the middle one.",
		[]Rule{theMiddle, theMiddle | up},
	},
	{
		"three", "always guessing n-3, or near it",
		"tries only guesses near the top of a range",
		"The guess n-3 is the best for small n, but from n = 20 on it leaves too much below it. Try every guess.",
		[]Rule{threeBelowTheTop},
	},
	{
		"powers", "trying only n-1, n-3, n-7 and so on",
		"tries only the guesses n-(2^k-1)",
		"One of those guesses is the best up to n = 123, but at 124 the best has 23 values above it. Try every guess.",
		[]Rule{fullTreesAbove},
	},
	{
		"count", "counting guesses",
		"adds 1 for a guess, not its price",
		"The question is about money, not the number of guesses. Add the price of the guess, not 1.",
		[]Rule{count, count | payLast},
	},
	{
		"mean", "the mean for the worst case",
		"averages over the hidden numbers, or over the two sides",
		"A guarantee must hold for every hidden number, not on average. Take the max of the two sides.",
		[]Rule{byChance, byChancePaid, byHalves, byWholeHalves},
	},
	{
		"range", "an off-by-one range",
		"is out by one in the first call, the loop, a side or the base case",
		"A range holds both its ends. Check the first call, the ends of the loop over guesses, that neither side holds the guess, and the base case: only a range of one value, or none, costs 0.",
		[]Rule{halfOpen, freePair, notTheLowest, keep, endsLate, startsLate | endsLate, startsLate},
	},
	{
		"rising", "assuming that the best guess rises with n",
		"tries no guess below the best one of a shorter range",
		"That holds for some search trees, but not here: a longer range can have a lower best guess. Try every guess.",
		[]Rule{fromTheLast, fromTheLast | up, betweenTheLast, betweenTheLast | up},
	},
	{
		"order", "filling the table in the wrong order",
		"reads a cell before it has filled it",
		"If lo counts upwards in the outer loop, the cell above a guess is read before it is filled, and still holds 0. Fill by increasing length, or let lo count downwards.",
		[]Rule{byRows},
	},
	{
		"zero", "a minimum that starts at 0",
		"takes the min with a cell that still holds 0",
		"No guess costs less than 0, so that start is never replaced. Start the min at infinity, or at the total of the first guess.",
		[]Rule{fromZero},
	},
	{
		"infinity", "too small an infinity",
		"starts the min at a number that real costs pass",
		"A cost above that start can never replace it. Start the min above every cost; n × n is enough.",
		[]Rule{fromTooLittle},
	},
}
