// Package hilo finds the cheapest way to search when every question has a price.
//
// The classic game hides a number in 1..n. A wrong guess x costs x and tells
// whether the number is higher or lower. [Cost] returns the least money that
// guarantees a win, exactly and at once for any n up to [MaxValue]. [BigCost],
// [BigMove] and [BigReach] go on to 10^1000, for any linear price.
//
// A [Problem] generalises that: any range, a second [Game] with pass and fail
// answers, any prices as a [Series], and the mean as the [Objective]. [Solve]
// turns it into a [Plan], which says what to ask next in any range that is left.
// [Table], [Sum] and [Reach] follow the cost as the range grows, and a [Search]
// carries out a plan on a real test. [First] is such a search in one call, and [Subset]
// finds members of a list that fail together. Package
// plans saves, checks and draws a plan.
//
// A price is what one question takes, a cost is the sum of the prices along a
// path, and a budget is a cap on cost. All three are an [Amount], which is exact.
// A result is proven optimal unless its [Certainty] says otherwise, and a problem
// that is too large for that gives [ErrTooLarge].
//
// Bad input gives an error, never a panic. Everything but a Search is safe for
// concurrent use.
package hilo
