//go:build ignore

package main

// The packages get other names, since the solution may declare theirs.
import (
	hilofmt "fmt"
	hiloos "os"
	hilodebug "runtime/debug"
	hilotime "time"
)

// hiloServe calls a Go solution, whichever types it takes and returns. The arguments are the values of n.
func hiloServe[N, Answer any](solution func(N) Answer) {
	hilodebug.SetMaxStack(64 << 20) // An endless recursion then fails before the time is up.
	stdout := hiloos.Stdout
	for _, argument := range hiloos.Args[1:] {
		// Go does not buffer prints, so they are dropped. Those of a slow call are not, so that the judge can name them.
		hiloos.Stdout = nil
		slow := hilotime.AfterFunc(hilotime.Second, func() { hiloos.Stdout = stdout })
		var n N
		hilofmt.Sscan(argument, &n)
		hilofmt.Fprintf(stdout, "<hilo-answer>%v</hilo-answer>\n", solution(n))
		slow.Stop()
	}
}
