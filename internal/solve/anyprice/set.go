package anyprice

import "math/bits"

// A set holds places in a list, and finds the nearest one. Each level has a bit for every word of
// the level below that is not empty. Four are enough for 2^24 places.
type set [4][]uint64

// fill makes room for the places up to last, and sets every word: to 0 for none of them, or to
// all ones for all. That also sets some places past the last, which a search never reaches.
func (s *set) fill(last int32, word uint64) {
	for k := range s {
		last >>= 6
		s[k] = zeros(s[k], last+1)
		for i := range s[k] {
			s[k][i] = word
		}
	}
}

func (s *set) has(i int32) bool { return s[0][i>>6]>>(i&63)&1 != 0 }

func (s *set) add(i int32) {
	for k := range s {
		word := &s[k][i>>6]
		was := *word
		*word = was | 1<<(i&63)
		if was != 0 {
			return
		}
		i >>= 6
	}
}

func (s *set) remove(i int32) {
	for k := range s {
		word := &s[k][i>>6]
		*word &^= 1 << (i & 63)
		if *word != 0 {
			return
		}
		i >>= 6
	}
}

// atMost returns the greatest place up to i. There must be one.
func (s *set) atMost(i int32) int32 {
	if word := s[0][i>>6] << (^i & 63); word != 0 {
		return i - int32(bits.LeadingZeros64(word))
	}
	return s.farBelow(i)
}

func (s *set) farBelow(i int32) int32 {
	k := 0
	word := uint64(0)
	for word == 0 {
		k++
		i >>= 6
		word = s[k][i>>6] & (1<<(i&63) - 1)
	}
	for i = i&^63 | int32(bits.Len64(word)-1); k > 0; k-- {
		i = i<<6 | int32(bits.Len64(s[k-1][i])-1)
	}
	return i
}

// atLeast returns the least place from i on. There must be one.
func (s *set) atLeast(i int32) int32 {
	if word := s[0][i>>6] >> (i & 63); word != 0 {
		return i + int32(bits.TrailingZeros64(word))
	}
	return s.farAbove(i)
}

func (s *set) farAbove(i int32) int32 {
	k := 0
	word := uint64(0)
	for word == 0 {
		k++
		i >>= 6
		word = s[k][i>>6] &^ (2<<(i&63) - 1)
	}
	for i = i&^63 | int32(bits.TrailingZeros64(word)); k > 0; k-- {
		i = i<<6 | int32(bits.TrailingZeros64(s[k-1][i]))
	}
	return i
}
