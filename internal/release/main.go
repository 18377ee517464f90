// Command release builds the archives of a release, with their checksums. Run it
// from the root of a clone:
//
//	go run ./internal/release -version v1.0.0
//
// With -page it builds only the explorer, as a folder for any file host.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "devel", "what hilo --version prints")
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64", "the systems to build for")
	page := flag.String("page", "", "build only the explorer without a server, in this folder")
	flag.Parse()

	if *page != "" {
		buildPage(*page)
		return
	}
	check(os.MkdirAll(*out, 0o777))
	var sums []byte
	release := func(kind string, asZip bool, fill func(dir string)) {
		// The folder is put together beside the archives, where it can be looked at if that fails.
		staging, err := os.MkdirTemp(*out, "staging")
		check(err)
		defer os.RemoveAll(staging)
		name := fmt.Sprintf("hilo_%s_%s", *version, kind)
		fill(filepath.Join(staging, name))
		extension, data := pack(os.DirFS(staging), asZip)
		path := filepath.Join(*out, name+extension)
		check(os.WriteFile(path, data, 0o666))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name+extension)
		fmt.Println(path)
	}
	for target := range strings.SplitSeq(*targets, ",") {
		goos, goarch, _ := strings.Cut(target, "/")
		release(goos+"_"+goarch, goos == "windows", func(dir string) {
			check(os.CopyFS(dir+"/docs", os.DirFS("docs")))
			copyFiles(dir, "README.md", "CHANGELOG.md", "LICENSE")
			compile("./cmd/hilo", dir+"/", goos, goarch, "-X github.com/hilo/hilo/internal/cli.version="+*version)
		})
	}
	release("explorer", true, buildPage)
	check(os.WriteFile(filepath.Join(*out, "SHA256SUMS"), sums, 0o666))
}

// check ends the program at an error.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// copyFiles copies files into dir, which it makes if need be. Of two with one name, the later stays.
func copyFiles(dir string, files ...string) {
	check(os.MkdirAll(dir, 0o777))
	for _, file := range files {
		text, err := os.ReadFile(file)
		check(err)
		check(os.WriteFile(filepath.Join(dir, filepath.Base(file)), text, 0o644))
	}
}

// pack returns an archive of the files, and the extension for its name.
func pack(files fs.FS, asZip bool) (extension string, archive []byte) {
	var data bytes.Buffer
	if asZip {
		w := zip.NewWriter(&data)
		check(cmp.Or(w.AddFS(files), w.Close()))
		return ".zip", data.Bytes()
	}
	compressed := gzip.NewWriter(&data)
	w := tar.NewWriter(compressed)
	check(cmp.Or(w.AddFS(files), w.Close(), compressed.Close()))
	return ".tar.gz", data.Bytes()
}
