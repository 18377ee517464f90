package searches

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
)

// signatures tell the files that each flag has written from any other.
var signatures = map[string]string{"report": "^" + reportTitle, "plot": "(?s)^<svg.* a search of ", "log": "(?m)^== hilo: "}

// checkOutput refuses the path of a flag before the search, so that neither its result nor a file of the
// user's is lost. It makes the path absolute, since a checkout may remove the current folder and make it again.
func (r *request) checkOutput(flag string, path *string) {
	otherWords := r.given()
	otherWords[flag] = r.cmd.Flags().Args()
	switch _, noJournal := journal.Read(*path, journal.Parse); {
	case *path == "":
		return
	case noJournal == nil || isSameFile(*path, r.journalPath):
		refuse("--%s: %s is a journal; name another file", flag, *path)
	case slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(otherWords))...), func(word string) bool { return isSameFile(*path, word) }):
		refuse("--%s: %s has another use in this command; name another file", flag, *path)
	case !isFolder(filepath.Dir(*path)) || isFolder(*path) || *path == "-":
		refuse("--%s: %s is not a file in a folder that exists", flag, *path)
	case !mayWrite(flag, *path):
		refuse("--%s: %s is not a %[1]s of hilo's; name another file, or remove that one", flag, *path)
	}
	*path = core.Must(filepath.Abs(*path))
}

// mayWrite reports whether a file is new, empty, or one that the same flag has written. Any log may be added to.
func mayWrite(flag, path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || flag == "log" && filepath.Ext(path) == ".log" {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<12))
	return regexp.MustCompile(signatures[flag]).Match(start)
}

// isSameFile compares two paths, which need not exist yet.
func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// writeFiles writes those that were asked for. summary is what has been said of the result.
func (s *session) writeFiles(end outcome, summary string) error {
	if len(s.Log()) == 0 && !s.ByHand {
		return nil // An earlier report is worth more than that of a command that never started.
	}
	report := func() string { return s.markdown(end, summary) }
	return errors.Join(write("report", s.reportPath, report), write("plot", s.plotPath, s.svg))
}

// write writes the file of a flag, if that was given. It looks at the path again, since the search may have made a file there.
func write(flag, path string, text func() string) error {
	if path == "" {
		return nil
	}
	if !mayWrite(flag, path) {
		return fmt.Errorf("%s is not a %s of hilo's, and is left as it was", path, flag)
	}
	return os.WriteFile(path, []byte(text()), 0o666)
}
