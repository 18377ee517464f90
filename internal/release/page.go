package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const web = "internal/game/page"

// buildPage writes the explorer to dir, as files that any host can serve: those of hilo serve, with
// the program as WebAssembly in the place of the server. dir may hold an earlier build.
func buildPage(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		if _, err := os.Stat(filepath.Join(dir, "hilo.wasm")); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s holds other files; give a new or empty folder", dir)
		}
	}
	files, _ := filepath.Glob(web + "/static/*") // The patterns are valid.
	scripts, _ := filepath.Glob(web + "/worker/*.js")
	if files == nil {
		return errors.New("run this from the root of a clone")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	loader := filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js")

	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	env := append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if err := compile("./"+web+"/worker", filepath.Join(dir, "hilo.wasm"), dir, env, ""); err != nil {
		return err
	}
	return copyFiles(dir, slices.Concat(files, scripts, []string{"LICENSE", loader})...)
}
