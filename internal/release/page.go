package main

import (
	"log"
	"os"
	"path/filepath"
)

const pageSource = "./internal/game/page"

// buildPage writes the explorer to dir, as files that any host can serve: those of hilo serve, with
// the program as WebAssembly in the place of the server. dir may hold an earlier build.
func buildPage(dir string) {
	program := filepath.Join(dir, "hilo.wasm")
	entries, _ := os.ReadDir(dir)
	if _, err := os.Stat(program); err != nil && len(entries) > 0 {
		log.Fatalf("%s holds other files; give a new or empty folder", dir)
	}
	files, _ := filepath.Glob(pageSource + "/static/*") // The patterns are valid.
	scripts, _ := filepath.Glob(pageSource + "/worker/*.js")
	if files == nil {
		log.Fatal("run this from the root of a clone")
	}
	compile(pageSource+"/worker", program, "js", "wasm", "")
	loader := runGo("js", "wasm", "env", "GOROOT") + "/lib/wasm/wasm_exec.js"
	copyFiles(dir, append(append(files, scripts...), "LICENSE", loader)...)
}
