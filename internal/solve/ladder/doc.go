// Package ladder solves the worst case for prices that only rise, only fall, or fall and then rise.
// If they are linear it does so on any range, and sweeps the rows of their tables.
//
// docs/method.md gives the idea, a worked example and Lemma 1: removing a value from an end of a
// range never raises its cost, and nor does lowering a price. The proofs of Lemmas 2 to 7 and 13
// follow here. In all but the last prices rise, and the dear end is called the top.
//
// # One engine for both games
//
// Lemma 2 (one engine). The guess game on lo..hi costs the same as the threshold game on the probes
// hi-1, hi-3, … that are at least lo.
//
// Proof. A threshold plan on those probes is a guess plan, since it leaves at most one value in
// each gap. For the converse use induction on the size, and let x be a best first guess.
//
//   - If hi-x is odd, x is a probe, and the probes of its two sides are just those above and below
//     it.
//   - If hi-x is even and x > lo, probe x-1 instead. It is no dearer, and it has the same probes
//     above it. Below it are x-3, x-5, …, which are no more and no dearer than the x-2, x-4, … that
//     the guess x leaves.
//   - If hi-x is even and x = lo, the part above x already holds all the probes.
//
// # How many probes fit in a budget
//
// From here on the game is the threshold game. Number the probes 0, 1, 2, … from the top, and let
// p(j) be their prices, with P = p(0). Let size(B) be the greatest m such that the top m probes fit
// in the budget B.
//
// Lemma 3 (bounds). Let k = ⌊B/P⌋. Any 2^k - 1 probes fit. And if e·p(2^(e-1) - 1) > B, then
// size(B) < 2^(e-1).
//
// Proof. Halving searches 2^k - 1 probes with k on each path. The top 2^(e-1) probes need a path of
// e, and each costs at least p(2^(e-1) - 1). Lemma 1 extends that to more probes.
//
// Lemma 4 (the first probe). Say that t is affordable if the t probes above probe t fit in
// B - p(t). The largest range that fits starts with the greatest affordable t. Repeating
// t ← min(t, size(B - p(t))) from any limit ends at the greatest affordable t within that limit.
//
// Proof. Any plan's first probe is affordable. A greater affordable t is no dearer, and leaves less
// and cheaper below it, so by Lemma 1 it reaches at least as far. For the iteration, suppose that
// u = size(B - p(t)) < t. Any t' in u+1..t has p(t') ≥ p(t), so at most u probes fit above it, and
// it is not affordable. The iteration passes over only those, and stops at an affordable one.
//
// Lemma 5 (a third of the way). Some best plan for m probes has at least ⌊(m-1)/3⌋ of them below
// its first probe.
//
// Proof. Let a best plan start with x, with L probes below and U above. If L is less than that
// bound, U ≥ 2L + 3. Let y be the root of the upper subtree. One of y's two subtrees has at least L
// probes, all dearer than those below x. So the part below x costs no more than that subtree.
// Rotate y to the root. Paths above y lose x; paths between x and y keep both; paths below x gain
// y, and are then no dearer than the paths of that subtree were. The root has moved up at no cost,
// so this ends.
//
// In the picture of that rotation, prices rise to the right. A is the part below x. It costs no
// more than the larger of B and C, so it can afford to move down to where they were.
//
//	  x                       y
//	 / \                     / \
//	A   y        ──►        x   C
//	   / \                 / \
//	  B   C               A   B
//
// # Linear prices
//
// Let p(j) = P - b·j with b > 0, and k = ⌊B/P⌋. Suppose that no path of k+2 probes fits. A path of
// D = k+1 probes fits just when its sum, the total of its probes' numbers j, is at least
// s = ⌈(D·P - B)/b⌉.
//
// A complete tree of depth k has 2^k empty slots under it; number them from the top. The two-level
// tree T(u) fills slot u and all slots below it. Let S(u) be the sum of the path to slot u in T(u).
//
// Lemma 6 (two levels). The largest tree that fits is T(u) for the least u with S(u) ≥ s, or the
// complete tree of depth k if there is no such u.
//
// Proof. A path to a lower slot leaves the path to u downward, so each of its later probes has a
// greater number. So T(u) fits if S(u) ≥ s. Conversely take any tree that fits and has a path of D
// probes, and let u be the highest slot that it fills. It is a part of T(u), so it is no larger. A
// probe's number is the count of probes above it, so no probe on the path to u has a greater number
// than in T(u). Hence S(u) ≥ s.
//
// If T(u) is larger than the range, remove its lowest probes. A path that loses a probe has at most
// k left, and fits.
//
// # The walk to the least slot
//
// S(u) is not monotone, so u is found bit by bit, from the root. Let d be the depth that remains,
// and c the number of probes on the path that lie below the current subtree. Each probe added to
// the subtree raises all their numbers by one.
//
//   - A step up leaves a full lower subtree behind. It adds 2^(d-1) probes, adds c·2^(d-1) to the
//     sum, and raises c by one.
//   - A step down, for d ≥ 2, leaves an upper subtree that is one level short. It adds q = 2^(d-2)
//     probes, adds (q-1) + (d-1+c)·q to the sum, and leaves c as it is.
//
// In a step down, the node itself has q-1 more probes above it, and the d-1 later probes and the c
// earlier ones have q more. Let best(d, c) be the most that d more steps can add. Stepping up gives
// a lower u than any step down can, so step up whenever best shows that s can still be reached.
// That takes O(log n) steps.
//
// A closed form. G(d, c) = best(d, c) + d + c + 1 is (c+1)·2^d for d ≤ c+2, and
// (d+c-1)·2^(d-1) + 2^(c+1) for d ≥ c+2.
//
// Proof. The two agree at d = c+2, and best(1, c) = c. For d ≥ 2 use induction. By the two steps
// above, G(d, c) is the larger of c·2^(d-1) + G(d-1, c+1), for a step up, and
// (d+c)·2^(d-2) + G(d-1, c), for a step down.
//
//   - If d ≤ c+2, up gives (c+1)·2^d. Down gives (d+3c+2)·2^(d-2), which is no more.
//   - If d > c+2, down gives the second form. Up gives (d-c-1)·2^(d-2) - 2^(c+1) less, and that
//     loss is positive.
//
// So the walk starts with the slack best - s, and steps up whenever the slack pays for the loss.
//
// # The walk as a division
//
// In binary, the size of the tree is a 1 and then the walk: a 1 for each step up, and a 0 for each
// step down. The step at depth d has the bit d-2.
//
// Let m = d-c-1, and rest = slack - 2^(c+1). A step up lowers rest by just m·2^(d-2), and is allowed
// if that leaves at least -2^(c+2). While rest stays at 0 or more, that is a long division by m, which
// reads rest one bit at a time. The divisor falls by 2 at a step up, and by 1 at a step down.
//
//   - Once the remainder is m or more, it stays so, and all later steps go up. They also do from
//     m = 2 on, where a step up loses nothing.
//   - A rest below 0 pays for no step up that loses anything, so the walk goes down until d = c+2.
//   - A step up leaves such a rest only if the remainder is one short of m, and all bits from d-3 to
//     c+2 are ones. The division goes down there, and then ends by the first rule. Adding 2^(c+2)
//     carries through those ones, and so mends that step.
//
// Eight steps with the bits q take q·m less a rebate that depends only on q. For m > 64 that rises
// with q, so the eight steps are the greatest q that the dividend pays for.
//
// # Tables
//
// Let C(n) be the cost of 1..n. It is linear over long stretches, and the sweep proves a stretch at
// a time. As n grows, the top t probes keep their differences and all grow dearer.
//
// Lemma 7 (shifting). Let k = ⌊B/P⌋. If a set of plans has none that fits in B, then with every
// price raised by δ it has none that fits in B + (k+1)·δ.
//
// Proof. Each plan has a path dearer than B. That path has at least k+1 probes, since k fit.
//
// So one refutation gives a lower bound for all later rows, along a line. The sweep keeps a stair:
// a first probe with a two-level tree of t probes above it, of depth K in all and with the sum S.
// For row n there are three lines:
//
//   - U(n) = K·P - b·S, the cost of the first probe and the part above it. The sweep uses a stair
//     only while b·S < P, so that the shallower paths are no dearer.
//   - L(n), the price of the first probe plus the cost of the part below it, which is an earlier
//     row.
//   - N(n), the U of the next stair: the cheapest two-level tree with more than t probes.
//
// Its invariant is C(n) ≥ U(n), for this row and all later ones. The first stair is the top probe
// alone, which every plan pays for.
//
//  1. If L ≤ U, the stair's plan costs U, so C = U.
//  2. Otherwise every first probe with t or fewer above it costs at least L, by Lemma 1. A
//     refutation shows that those with more cost at least some F. While U ≤ L ≤ F, C = L.
//  3. If L and F are both at least N, then C ≥ N. Since N > (K'-1)·P for the next stair's depth K',
//     Lemma 7 carries that to all later rows, and the next stair takes over.
//  4. If none of these can be shown, the row is solved on its own.
//
// A refutation is one exact question (Lemma 4) in one row. It shows that no first probe with t+1 to
// u probes above it fits in F-1, and Lemma 7 makes F a line for all later rows.
//
// A refutation says nothing of first probes with more than u above them. By Lemma 5 those do not
// matter while the row has at most 3u/2 probes. After that row, F is dropped and a new refutation
// is made.
//
// To save work, a refutation has two parts. The far one rules out all first probes below some probe
// v, with a larger budget. The near one starts at v. Together they cover t+1 to u.
//
// Most often the near one needs no question. Let K'+1 times the price of v be more than N-1. A plan that
// fits in N-1 then has at most K'-1 levels above its first probe, and needs them all for more than t
// probes. As in Lemma 6, they are a part of a two-level tree whose sum is no less. So the plan costs at
// least N, and none fits.
//
// Each case lasts until two lines cross or F expires, and the sum of a stretch is an arithmetic
// series.
//
// # Valleys
//
// Let prices fall as far as a value c, and rise from there. Its two sides are slopes, which a ladder
// solves. Say that a side is paid for if it fits in B - p(c).
//
// Lemma 13 (valleys). If both sides are paid for, the range fits in B. If neither is, it does not.
// If only the higher one is, let x be the greatest question below c whose lower side fits in B - p(x).
// The range fits just when there is such an x, and its higher side fits in B - p(x) too. The other
// case is the mirror image.
//
// Proof. If both are paid for, ask c. Suppose that the lower side is not. A first question from c on is
// no cheaper than c, and has all of that side below it, so by Lemma 1 it fails. If neither side is paid
// for, that rules out every question. Otherwise the first question is below c, and its lower side
// fits. Of those x is a cheapest, and leaves the least above it.
//
// What x leaves is again a valley or a slope, so one chain of such steps decides a budget. The cost is
// at least that of either side, and at most p(c) more than the dearer one.
//
// The best first questions of one price lie next to each other. They are on one slope or on a flat
// bottom, where the lower side fits up to some question, and the higher side from some question on.
package ladder
