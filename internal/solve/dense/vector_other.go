//go:build !amd64 || purego

package dense

func wholeVector(bool) vector[int64] { return vector[int64]{} }
func floatVector() vector[float64]   { return vector[float64]{} }
