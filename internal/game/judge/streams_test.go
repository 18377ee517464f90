package judge

import (
	"slices"
	"testing"
)

func TestAnswersAreFoundHoweverTheOutputIsCut(t *testing.T) {
	const output = "debug <hilo <hilo-answer>0</hilo-answer>7<hilo-answer>a\nb</hilo-answer>\n<hilo-answer></hilo-answer><hilo-answer>cut"
	for size := 1; size <= len(output); size++ {
		found := make(chan string, 10)
		finder := answerFinder{found: found}
		for piece := range slices.Chunk([]byte(output), size) {
			finder.Write(piece)
		}
		close(found)
		var got []string
		for answer := range found {
			got = append(got, answer)
		}
		if !slices.Equal(got, []string{"0", "a\nb", ""}) {
			t.Fatalf("in pieces of %d bytes, got %q", size, got)
		}
	}
}
