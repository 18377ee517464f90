package spec

import (
	"strconv"
	"strings"
)

// ParseProbability reads a number such as 0.99 or 99%. It does not check its size.
func ParseProbability(s string) (float64, error) {
	text, isPercent := strings.CutSuffix(strings.TrimSpace(s), "%")
	p, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if isPercent {
		p /= 100
	}
	return p, err
}
