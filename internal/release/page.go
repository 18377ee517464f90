package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const web = "internal/game/web"

// buildPage writes the explorer to dir, as files that any host can serve: those of hilo serve, with
// the program as WebAssembly in the place of the server. dir may hold an earlier build.
func buildPage(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		if _, err := os.Stat(filepath.Join(dir, "hilo.wasm")); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s holds other files; give a new or empty folder", dir)
		}
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	files, _ := filepath.Glob(web + "/static/*") // the patterns are valid
	scripts, _ := filepath.Glob(web + "/worker/*.js")
	if err == nil && files == nil {
		err = errors.New("run this from the root of a clone")
	}
	if err != nil {
		return err
	} else if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	env := append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	return cmp.Or(compile("./"+web+"/worker", filepath.Join(dir, "hilo.wasm"), dir, env, ""),
		copyFiles(dir, append(append(files, scripts...), "LICENSE", filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"))...))
}
