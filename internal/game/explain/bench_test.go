package explain

import (
	"testing"

	"github.com/hilo/hilo/internal/input/spec"
)

// The judge fills a table of this size for each mistake that fits the first answers.
func BenchmarkTable(b *testing.B) {
	p, _ := spec.Spec{Range: "200"}.Build()
	right := NewTable(b.Context(), p, p.Range)
	for b.Loop() {
		right.Under(Right).Cost(Span{0, 199})
	}
}
