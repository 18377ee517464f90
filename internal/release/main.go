// Command release builds the archives of a release, with their checksums. Run it
// from the root of a clone:
//
//	go run ./internal/release -version v1.0.0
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
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "devel", "what hilo --version prints")
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64", "the systems to build for")
	flag.Parse()

	if err := os.MkdirAll(*out, 0o777); err != nil {
		log.Fatal(err)
	}
	var sums bytes.Buffer
	for target := range strings.SplitSeq(*targets, ",") {
		name, data, err := build(target, *version)
		if err == nil {
			err = os.WriteFile(filepath.Join(*out, name), data, 0o666)
		}
		if err != nil {
			log.Fatalf("%s: %v", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(*out, name))
	}
	if err := os.WriteFile(filepath.Join(*out, "SHA256SUMS"), sums.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}

// build returns the archive for one target: the program, its documents and the licences.
func build(target, version string) (name string, data []byte, err error) {
	goos, goarch, _ := strings.Cut(target, "/")
	dir, err := os.MkdirTemp("", "hilo-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(dir)
	name = fmt.Sprintf("hilo_%s_%s_%s", version, goos, goarch)
	top := filepath.Join(dir, name)
	if err := os.CopyFS(filepath.Join(top, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	for _, file := range []string{"README.md", "LICENSE"} {
		text, err := os.ReadFile(file)
		if err = cmp.Or(err, os.WriteFile(filepath.Join(top, file), text, 0o644)); err != nil {
			return "", nil, err
		}
	}

	env := append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	if err := copyLicences(filepath.Join(top, "licenses"), env); err != nil {
		return "", nil, err
	}

	// Without cgo the program is portable, and starts about a millisecond sooner.
	cmd := exec.Command("go", "build", "-trimpath", "-o", top+string(filepath.Separator),
		"-ldflags", "-s -w -X github.com/hilo/hilo/internal/cli.version="+version, "./cmd/hilo")
	cmd.Env, cmd.Stderr = env, os.Stderr
	if err := cmd.Run(); err != nil {
		return "", nil, err
	}

	var archive bytes.Buffer
	if goos == "windows" {
		w := zip.NewWriter(&archive)
		err = cmp.Or(w.AddFS(os.DirFS(dir)), w.Close())
		return name + ".zip", archive.Bytes(), err
	}
	err = writeTarGz(&archive, dir)
	return name + ".tar.gz", archive.Bytes(), err
}

func writeTarGz(to io.Writer, dir string) error {
	compressed := gzip.NewWriter(to)
	w := tar.NewWriter(compressed)
	return cmp.Or(w.AddFS(os.DirFS(dir)), w.Close(), compressed.Close())
}
