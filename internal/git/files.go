package git

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// from returns a path that is meant from dir, unless it is absolute.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// isFile reports whether a path leads to a regular file. To read anything else may never end.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// copyTo writes the bytes of a regular file to w, up to a limit.
func copyTo(w io.Writer, path string, limit int64) error {
	if !isFile(path) {
		return fmt.Errorf("%s is not a file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, io.LimitReader(f, limit))
	return err
}

// startOf returns the first MiB of a file, or "" if it is none.
func startOf(path string) string {
	var start strings.Builder
	copyTo(&start, path, 1<<20)
	return start.String()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isFolder does not follow a link, as git does not.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// children returns what is in a folder below root, sorted, by the paths from root.
func children(root, folder string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Join(root, folder))
	for _, entry := range entries {
		paths = append(paths, path.Join(folder, entry.Name()))
	}
	return paths
}

// walk returns all that lies at or below a path. It follows no link.
func walk(root string) (paths []string) {
	filepath.WalkDir(root, func(path string, found fs.DirEntry, _ error) error {
		if found != nil {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// removeEmpty removes the folders at and below a path that hold no file.
func removeEmpty(root string) {
	for _, path := range slices.Backward(walk(root)) {
		if isFolder(path) {
			os.Remove(path)
		}
	}
}

// modified returns the time of a file or a link in nanoseconds, or 0 if there is none.
func modified(path string) int64 {
	info, err := os.Lstat(path)
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}

func isBinary(path string) bool { return strings.Contains(startOf(path), "\x00") }

// digest returns a hash of a file's bytes or of where a link leads, or "" if it cannot be read.
func digest(path string) string {
	if target, err := os.Readlink(path); err == nil {
		return "link " + target
	}
	hash := sha256.New()
	if copyTo(hash, path, math.MaxInt64) != nil {
		return ""
	}
	return string(hash.Sum(nil))
}

func sameContent(a, b string) bool {
	ofA := digest(a)
	return ofA != "" && ofA == digest(b)
}

// copyFolders makes the folders on the way to a path below dst, with the permissions that they
// have below src.
func copyFolders(src, dst, folder string) error {
	if folder == "." {
		return os.MkdirAll(dst, 0o700)
	}
	if err := copyFolders(src, dst, path.Dir(folder)); err != nil || isFolder(filepath.Join(dst, folder)) {
		return err
	}
	info, err := os.Stat(filepath.Join(src, folder))
	if err != nil {
		return err
	}
	return os.Mkdir(filepath.Join(dst, folder), info.Mode().Perm()|0o700)
}

// copyFile copies a file or a link from below src to the same path below dst, where nothing may be.
// The copy of a file keeps its time. A folder is not copied, but shared by a link.
func copyFile(src, dst, file string) error {
	original, duplicate := filepath.Join(src, file), filepath.Join(dst, file)
	if err := copyFolders(src, dst, path.Dir(file)); err != nil {
		return err
	}
	info, err := os.Lstat(original)
	if err != nil {
		return err
	}
	if target, err := os.Readlink(original); err == nil || info.IsDir() {
		return os.Symlink(cmp.Or(target, original), duplicate)
	}
	out, err := os.OpenFile(duplicate, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	return errors.Join(copyTo(out, original, math.MaxInt64), out.Close(), os.Chtimes(duplicate, info.ModTime(), info.ModTime()))
}
