//go:build !amd64 || purego

package dense

func wholeVector(bool) func(*row[int64], *int64, *row[int64], int)   { return nil }
func floatVector() func(*row[float64], *float64, *row[float64], int) { return nil }
