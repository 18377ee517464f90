package browser

import (
	"fmt"
	"strings"
)

// The Play view, with a hidden number, after a loss, and on a phone.

func browserPlaysTheUsualExample(t tab) {
	t.open()
	t.click("#setup summary")
	t.enter("secret", "11")
	t.expect("#secret-error", "11 is outside the range")
	t.focus("#secret")
	t.press("8")
	t.enter("budget", "21")
	t.expect("#view h2", "Can you win with 21?")
	for _, guess := range []string{"5", "7", "9"} {
		t.enter("guess", guess)
	}
	t.expect("#result", "You win: it is 8. You spent 21 of 21.")
	t.reload()
	t.expect("#result", "You win: it is 8.")

	// The hidden number belongs to its problem, as the moves do.
	t.enter("range", "5")
	t.expect("#view h2", "Can you win with 6?")
	t.expect("#rules", "adversary")
	t.enter("range", "10")
	t.expect("#result", "You win: it is 8.")

	t.open("budget", "lots")
	t.expect("#budget-error", "lots")
	t.enter("budget", "30")
	t.expect("#purse", "30")
}

func browserDrawsANumber(t tab) {
	const seed = `new URLSearchParams(location.hash).get("seed")`
	t.open("range", "1e18", "budget", "0")
	t.click("#draw")
	t.expect("#rules", "fixed before your first move")
	t.enter("guess", "1")
	t.expect("#result", "In fact it is")
	result := evaluate[string](t, `document.getElementById("result").textContent`)
	first := evaluate[string](t, seed)
	t.reload()
	t.expect("#result", result)
	t.click("#restart")
	t.holds(fmt.Sprintf("%s !== %q", seed, first))
	t.expect("#rules", "fixed before your first move")
}

func browserExplainsALoss(t tab) {
	for _, c := range []struct {
		address      []string
		left, chosen string
	}{
		{[]string{"guesses", "7 8 9"}, "move 2, with 8..10 left and 9 in the purse", "Starting with 8 costs 17"},
		{[]string{"costs", "label,cost\na,1\nb,1\nc,1\nd,1\ne,1\nf,1\ng,1", "guesses", "4 5 6"}, "move 2, with e..g left", "Starting with e costs 2"},
		{[]string{"range", "14", "game", "threshold", "cost", "1", "max-fails", "3", "budget", "6", "guesses", "13 12 1 2 3 4 5"}, "move 2, with 1..13 left", "Starting with 12 costs 12"},
	} {
		t.open(c.address...)
		t.expect(".result", "You play against an adversary")
		t.click("#why-lost")
		t.expect("#before", c.left)
		t.expect("#chosen h3", c.chosen)
		t.reload()
		t.expect("#chosen h3", c.chosen)
		t.click("#before a")
		t.expect("#result", "You lose")
	}
}

func browserNotesAFreePlan(t tab) {
	t.open("cost", "x^-40")
	t.expect("#view h2", "Can you win with 0?")
	t.expect("#view .note", "rounded to 0")
}

func browserPlaysOnAPhone(t tab) {
	t.chromium() // A window of Firefox cannot be this narrow.
	t.resize(360, 640)
	t.open("range", "100", "game", "threshold", "cost", "1", "max-fails", "2", "guesses", "14 27 39 50")
	t.click(`.cell[data-value="99"]`)
	t.expect("#caution", "only 51 is safe")
	t.inSight("#safe")
	t.inSight("#undo")
	t.click("#safe")
	t.expect("#safe", "Probe 52")

	table := "label,cost"
	for i := range 30 {
		table += fmt.Sprintf("\n%s%02d,3", strings.Repeat("nightly-build-", 6), i+1)
	}
	t.open("costs", table, "guesses", "15")
	t.inSight("#view h2")
	t.expect("#left", "ld-16..")
	t.holds(`document.querySelector(".standing").offsetHeight < innerHeight / 4`)
}
