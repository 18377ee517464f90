// Package dense solves by the recurrence itself, arranged for speed: the mean, and the worst case
// for prices that no faster family takes.
//
// "The table" in docs/method.md gives the idea. Its lemmas and their proofs follow here.
//
// # Dropping questions
//
// For the mean, a total is a cost weighed by its outcomes, so that the two sides of a question add.
// Write A(i, x) for the lower side of the question x from the start i, and B(x, j) for its higher
// side up to the end j, each with its price paid.
//
// The table is filled in tiles of 32 starts by 32 ends. Each tile has a champion c, a question that
// looks best, and drops the questions that are nowhere in the tile better than c. Let i₀..j₀ be the
// tile's shortest range.
//
// Lemma 11 (the mean). For a block X of 32 questions, let dA(i) be the least A(i, x) - A(i₀, x)
// over the x in X, and dB(j) likewise. Let α be the greatest A(i, c) - dA(i) over the tile's
// starts, and β the greatest B(c, j) - dB(j) over its ends. An x in X with
// A(i₀, x) + B(x, j₀) ≥ α + β is nowhere better than c.
//
// Proof. For each start i and end j of the tile,
//
//	A(i, x) + B(x, j) ≥ A(i₀, x) + dA(i) + B(x, j₀) + dB(j)
//	                  ≥ (α + dA(i)) + (β + dB(j))
//	                  ≥ A(i, c) + B(c, j).
//
// Lemma 12 (either objective). If x costs no less on the tile's shortest range than c does on its
// longest, then x is nowhere better than c.
//
// Proof. Neither side gets cheaper as the range grows. That is Lemma 1 of docs/method.md, whose
// proof also holds for totals, for pass and fail prices and under a cap.
//
// For the mean, Lemma 12 drops most blocks at a glance, and Lemma 11 sifts the rest. The questions
// that are left are tried on the whole tile, with AVX2 unless the build tag purego is set. A finished
// tile of 64-bit whole numbers is packed into a third of the bytes where that loses nothing.
//
// # Long weights
//
// For weights that do not scale to short whole numbers, the sieve runs the recurrence in floats
// first.
//
// Every term of a total is positive, so nothing cancels. In a range of m values each term goes
// through at most 3m + 4 roundings. The float total of a question is therefore within a factor of
// 1 ± (3m + 4)·2^-53 of the true one, and a question whose float total is above the least by more
// than twice that cannot be the best. The others, most often just one, are added up in whole
// numbers of any length, and so are their sides.
//
// Lemma 11 does subtract. But a total never falls as its range grows, since a plan for the longer
// range serves the shorter one. So each difference is between 0 and the total that it came from,
// and its rounding is small beside that. The champion's sides are raised by 2^-32 of themselves.
// That is more than those six roundings can lose, and more than the error of the four totals that
// Lemma 12 compares, since a table has fewer than 2^15 values.
//
// A weight that is too light for the floats' exponents counts as 0, and the margin is widened by
// the most that all such weights can add.
//
// # A cap on fails
//
// There is a table for each number of fails that are left. A pass stays in its table, and a fail
// goes on in the one below. With one fail left, only the lowest value may be probed, since a fail
// anywhere else would leave two outcomes. If a table equals the one below it, so do all above it.
package dense
