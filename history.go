package hilo

import "github.com/hilo/hilo/internal/search"

// A History orders the values 1..n as commits are ordered, with branches and merges. A
// search through it finds a value that fails although all its parents pass. With FindPass,
// read pass for fail and fail for pass.
//
// A value is found only once it was seen to fail and each of its parents was seen to pass,
// so a result rests neither on the declared ends nor on a change never being reverted. A good
// end that fails ends the search as [BelowRange], and a bad end that passes as [AboveRange].
// Only a history without branches has a plan that is proven optimal.
//
// Parents[x-1] lists the parents of x. Between the ends, a parent must have a lower value than its child.
// The values in Good pass, and so do their ancestors. The value Bad fails.
type History = search.History
