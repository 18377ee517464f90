//go:build js && wasm

// Command worker answers the page's calls within a browser. worker.js runs it.
package main

import (
	"context"
	"syscall/js"
	"time"

	"github.com/hilo/hilo/internal/game/page"
)

func main() {
	// No timer can fire here while a call is at work, so the page keeps the time, and ends the worker.
	p := &page.Page{Work: time.Hour}
	js.Global().Set("hilo", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer := p.Call(context.Background(), args[0].String(), []byte(args[1].String()))
		body := js.Global().Get("Uint8Array").New(len(answer.Body))
		js.CopyBytesToJS(body, answer.Body)
		return map[string]any{"ok": answer.Status == page.StatusOK, "type": answer.Type, "file": answer.File, "body": body}
	}))
	select {}
}
