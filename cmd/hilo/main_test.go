//go:build unix

package main

import (
	"log"
	"os"
	"path/filepath"
	"testing"
)

// TestMain puts hilo on the PATH of the tests, as a link to the test binary. Started under that name,
// the binary is the command. The transcripts are in e2e/transcripts.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "hilo" {
		main()
	}
	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	bin, err := os.MkdirTemp("", "hilo-bin")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	if err := os.Symlink(self, filepath.Join(bin, "hilo")); err != nil {
		log.Fatal(err)
	}
	os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.Run()
}
