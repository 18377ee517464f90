package measure

import "testing"

func TestAnOutlierAmongTwoPairsIsNoStep(t *testing.T) {
	e := estimateOf([][]float64{{0.01, -0.01}, {0, 1.1}}, spread{scale: 0.015, degrees: mostBorrowed})
	if chance := e.chanceBeyond(0, 1); chance > 0.9 {
		t.Errorf("%+v is a rise with a chance of %v", e, chance)
	}
}
