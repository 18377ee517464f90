//go:build ignore

// This program calls a Go solution. The arguments are the values of n.
package main

// The packages get other names, since the solution may declare theirs.
import (
	hilofmt "fmt"
	hiloos "os"
	hilodebug "runtime/debug"
	hilostrconv "strconv"
)

func main() {
	hilodebug.SetMaxStack(64 << 20) // An endless recursion then fails before the time is up.
	answers := hiloos.Stdout
	hiloos.Stdout = nil // What the solution prints is dropped.
	for _, argument := range hiloos.Args[1:] {
		n, _ := hilostrconv.Atoi(argument)
		hilofmt.Fprintf(answers, "<hilo-answer>%v</hilo-answer>\n", hiloCall(HILO_FUNCTION, n))
	}
}

// hiloCall calls f, whichever types it takes and returns.
func hiloCall[N ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64, Answer any](f func(N) Answer, n int) Answer {
	return f(N(n))
}
