//go:build unix

package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	trees     = flag.Int("trees", 24, "how many work trees TestGitLosesNothingOfTheUsers draws")
	firstTree = flag.Int("first-tree", 0, "the seed of the first of those")
)

// Each case draws a history, a state of the work tree, steps by hand, a patch, a build, a probe, edits that the
// user makes meanwhile, and a kill or a fault of git. Each probe checks what it sees. Afterwards each of the user's files must be in its place, with its bytes
// and its mode, and in no commit. A search that was not killed must also name the culprit.
func TestGitLosesNothingOfTheUsers(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for seed := *firstTree; seed < *firstTree+*trees; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w := &world{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 28)), home: t.TempDir()}
			w.top = filepath.Join(w.home, "repo")
			w.drawHistory()
			w.drawWorkTree()
			w.searchAndCompare()
		})
	}
}

// A world is a repository and its user.
type world struct {
	*testing.T
	*rand.Rand
	home, top string
	commits   []string
	culprit   int
	flags     []string
	carries   bool
	sparse    bool
	env       []string
}

// Commits and the user draw from the same few paths, so that those collide in every way.
var somePaths = []string{"a", "a/x", "a/x/y", "b", "b/x", "c", "c/x", "sub", "sub/x", "sub/file", "src/a", "src/a/x", ".env", "é d"}

// secret is in each of the user's untracked files, and in nothing that git may store.
const secret = "SECRET"

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

func (w *world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *world) try(input, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdin = w.top, strings.NewReader(input)
	cmd.Env = append(os.Environ(), "HOME="+w.home, "TMPDIR="+w.home, "XDG_CONFIG_HOME=", "GIT_CONFIG_NOSYSTEM=1")
	if program == "hilo" {
		cmd.Env = append(cmd.Env, w.env...)
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (w *world) sh(input, line string) string {
	out, err := w.try(input, "sh", "-ec", line)
	if err != nil {
		w.Fatalf("%s: %v\n%s", line, err, out)
	}
	return out
}

// drawHistory makes commits whose paths are by turns absent, files, links, folders and a submodule.
func (w *world) drawHistory() {
	os.MkdirAll(w.top, 0o777)
	os.WriteFile(filepath.Join(w.home, ".gitconfig"), []byte("[user]\nname=u\nemail=u@example.com\n[protocol \"file\"]\nallow=always\n[gc]\nauto=0\n"), 0o666)
	versions := strings.Fields(w.sh("", `git init -q; git symbolic-ref HEAD refs/heads/main; git init -q ../lib; cd ../lib
		for f in file x; do echo lib >$f; git add .; git commit -qm $f; git rev-parse HEAD; done`))
	var stream strings.Builder
	add := func(mode, file, text string) {
		fmt.Fprintf(&stream, "M %s inline %s\ndata %d\n%s\n", mode, file, len(text), text)
	}
	const commits = 6
	hasSubmodules := w.oneIn(3)
	for i := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter u <u@example.com> %d +0000\ndata 0\ndeleteall\n", 1e9+int64(i))
		add("644", "src/count", fmt.Sprintln(i))
		add("644", "src/conf", "base\n")
		add("644", "src/test", fmt.Sprintln("test", i/2))
		add("644", ".gitignore", w.pick("", ".env\n", "a\nb\n", "x\n.env\nout\n"))
		for _, file := range somePaths {
			switch w.IntN(12) {
			case 0, 1:
				add("644", file, fmt.Sprintln("tracked", w.IntN(2)))
			case 2:
				add("120000", file, w.pick("src", "b", "../outside", "absent"))
			}
		}
		if hasSubmodules && !w.oneIn(3) {
			fmt.Fprintf(&stream, "M 160000 %s sub\n", w.pick(versions...))
			add("644", ".gitmodules", fmt.Sprintf("[submodule \"sub\"]\npath=sub\nurl=%s/lib\n", w.home))
		}
	}
	w.commits = strings.Fields(w.sh(stream.String(), "git fast-import --quiet; git reset -q --hard; git rev-list --reverse HEAD"))
	w.culprit = 1 + w.IntN(commits-1)
	w.sh("", w.pick("true", "true", "true", "git checkout -q --detach",
		"cd ..; mv repo first; git -C first worktree add -q -b linked ../repo"))
	if hasSubmodules {
		w.sh("", w.pick("true", "git submodule -q update --init", "git submodule -q update --init",
			"if grep -qs sub .gitmodules; then c=$(git rev-parse HEAD:sub); git clone -q ../lib sub; git -C sub checkout -qb mine $c; fi"))
	}
}

// drawWorkTree gives the user settings, untracked files, links, repositories and edits.
func (w *world) drawWorkTree() {
	w.sparse = w.oneIn(3) && !w.has("sub/.git")
	if w.sparse {
		// An old git has no cone mode, or no sparse index.
		w.sh("", w.pick("false", "git sparse-checkout set --cone src", "git sparse-checkout set --cone --sparse-index src")+` || {
			info=$(git rev-parse --git-dir)/info; mkdir -p $info; printf '/src/\n/.git*\n' >$info/sparse-checkout
			git config core.sparseCheckout true; git read-tree -mu HEAD; }`)
	}
	tracked := strings.Split(w.sh("", "git ls-files -z; git submodule -q foreach 'git ls-files -z | xargs -0 printf \"sub/%s\\0\"'"), "\x00")
	w.sh("", "mkdir ../outside; echo "+secret+" >../outside/x")
	for _, file := range somePaths {
		collides := func(other string) bool {
			isWithinSubmodule := other == "sub" && file != "sub" && w.has("sub/.git")
			return !isWithinSubmodule && (strings.HasPrefix(file+"/", other+"/") || strings.HasPrefix(other, file+"/"))
		}
		isFree := !w.has(file) && !slices.ContainsFunc(tracked, collides)
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			info, err := os.Lstat(filepath.Join(w.top, folder))
			isFree = isFree && (err != nil || info.IsDir())
		}
		if isFree && w.oneIn(2) {
			w.sh("", fmt.Sprintf(`f='%s'; mkdir -p "$(dirname "$f")"; `, file)+w.pick(
				`echo SECRET "$f" >"$f"`, `echo SECRET "$f" >"$f"; chmod 700 "$f"`, `ln -s "$HOME/outside" "$f"`,
				`mkdir "$f"; echo SECRET >"$f/notes"`,
				`git init -q "$f"; cd "$f"; echo nested >notes; git add .; git commit -qm Nested; echo SECRET >untracked`))
		}
	}
	switch w.IntN(6) {
	case 0:
		w.sh("", "git update-index --assume-unchanged src/conf; echo hidden >src/conf")
	case 1:
		if !w.sparse {
			w.sh("", "git update-index --skip-worktree src/conf; echo hidden >src/conf")
		}
	case 2:
		w.sh("", "git config core.ignoreStat true; git update-index -q --really-refresh")
	}
	if w.carries = w.oneIn(3); w.carries {
		w.sh("", "git update-index --no-assume-unchanged src/test; echo SECRET >src/extra; "+w.pick("echo edited >src/test",
			"echo staged >src/test; git add -f src/test; echo edited >src/test", "echo edited >src/test; git add -f src/test"))
		w.flags = append(w.flags, "--carry", "src/test", "--carry", "src/extra")
	}
	if w.oneIn(4) {
		w.sh("--- /dev/null\n+++ b/src/patched\n@@ -0,0 +1 @@\n+patch\n", "cat >../patch; "+w.pick("true", "echo SECRET >src/patched"))
		w.flags = append(w.flags, "--patch", "../patch")
	}
}

func (w *world) has(file string) bool {
	_, err := os.Lstat(filepath.Join(w.top, file))
	return err == nil
}

// files returns the mode and the bytes of all in the work tree and in a folder outside it, apart
// from git's own files.
func (w *world) files() map[string]string {
	files := map[string]string{}
	for _, root := range []string{w.top, filepath.Join(w.home, "outside")} {
		filepath.WalkDir(root, func(file string, d fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if d.Name() == ".git" && d.IsDir() {
				files[file] = "a repository"
				return fs.SkipDir
			}
			text, _ := os.ReadFile(file)
			if target, err := os.Readlink(file); err == nil {
				text = []byte(target)
			}
			if info, _ := d.Info(); !d.IsDir() {
				files[file] = fmt.Sprintf("%v %s", info.Mode(), text)
			}
			return nil
		})
	}
	return files
}

// gitState returns the branch, the index with its bits, and the HEAD of any submodule.
func (w *world) gitState() string {
	return w.sh("", "exec 2>/dev/null; git rev-parse HEAD --symbolic-full-name HEAD; git ls-files -sv; git worktree list | wc -l; git submodule -q foreach 'git rev-parse HEAD --symbolic-full-name HEAD' || true")
}

// drawMeanwhile returns the start of a build or a probe. It has the user save a file, and at one
// call it may kill hilo: at once, or from outside the probe's session at any moment of what follows.
func (w *world) drawMeanwhile() (line string, kills bool) {
	line = `n=$(echo >>$HOME/calls; wc -l <$HOME/calls | xargs); if [ $n -le 3 ]; then echo SECRET $n >$HOME/repo/src/saved$n; echo $n >>$HOME/saved; fi; `
	if w.oneIn(2) {
		w.drawFaultyGit()
		return line, true
	}
	if !w.oneIn(2) {
		return line, false
	}
	later := fmt.Sprintf(`setsid sh -c "sleep 0.%03d; kill -9 $PPID; rm $HOME/armed" >/dev/null 2>&1 & sleep 0.05`, 50+w.IntN(200))
	kill := w.pick("rm $HOME/armed; kill -9 $PPID; sleep 5", later, later)
	if _, err := exec.LookPath("setsid"); err != nil {
		kill = "rm $HOME/armed; kill -9 $PPID; sleep 5"
	}
	return line + fmt.Sprintf(`if [ $n = %d ] && [ ! -e $HOME/disarmed ]; then touch $HOME/armed; %s; fi; `, 1+w.IntN(3), kill), true
}

// drawFaultyGit gives hilo a git that at one call fails, or kills hilo before or after its work. It does not fail
// at a question that its exit status answers.
func (w *world) drawFaultyGit() {
	git, _ := exec.LookPath("git")
	fault := w.pick(`kill -9 $PPID; exit`, git+` "$@"; kill -9 $PPID; exit`,
		`case "$*" in *" config "* | *" cat-file "* | *" --verify "* | *" diff-"*" --quiet "* | *" apply "* | *" worktree "*) ;; *) exit 128 ;; esac`)
	script := fmt.Sprintf(`#!/bin/sh
		if [ -z "$HILO_VALUE" ] && [ ! -e $HOME/disarmed ]; then
			read n <$HOME/gits; echo $((n + 1)) >$HOME/gits
			if [ $n = %d ]; then %s; fi
		fi
		exec %s "$@"`, 15+w.IntN(20+w.IntN(200)), fault, git)
	w.sh(script, "mkdir ../bin; cat >../bin/git; chmod +x ../bin/git; echo 0 >../gits")
	w.env = []string{"PATH=" + filepath.Join(w.home, "bin") + ":" + os.Getenv("PATH")}
}

// searchByHand takes the first steps of a search by hand, and returns what hilo said.
func (w *world) searchByHand() string {
	said, err := w.try("", "hilo", append([]string{"git", w.commits[0] + "..", "--start"}, w.flags...)...)
	for marks := w.IntN(3); marks > 0 && err == nil; marks-- {
		verdict := w.sh("", fmt.Sprintf("test $(cat src/count) -lt %d && printf good || printf bad", w.culprit))
		var more string
		more, err = w.try("", "hilo", "mark", verdict)
		said += more
	}
	return said
}

// removeTracked removes those of some files that are checked out.
const removeTracked = `git ls-files -t a b c .env x file | sed -n "s/^H //p" | xargs rm -f`

func (w *world) drawSearch() (args []string, kills bool) {
	hook, kills := w.drawMeanwhile()
	args = append([]string{"git", w.commits[0] + ".."}, w.flags...)
	check := fmt.Sprintf("test $count -lt %d", w.culprit)
	if w.oneIn(2) {
		build := "test -e src/built || cp src/count src/built; " + w.pick("true", "true", "echo out >.gitignore", "mkdir -p out; echo made >out/made", "echo built >src/conf", "git add -A || true")
		args = append(args, "--build", hook+build)
		// The build's file shows which commit it is of, unless git ignores it.
		check = `test "$(cat src/built)" = $count || exit 255; ` + check
	}
	if w.carries {
		hook += "grep -q edited src/test && grep -q SECRET src/extra || exit 255; "
	}
	if slices.Contains(w.flags, "--patch") {
		hook += "grep -q patch src/patched || exit 255; "
	}
	hook += "! grep -q probed src/conf && git diff --quiet --ignore-submodules=dirty $HILO_VALUE -- a b c .env sub src/a src/count || exit 255; "
	mischief := w.pick("true", "true", "git add -A", "git add -Af", "echo probed >src/conf", "echo 9 >src/count", "git reset -q --hard", "git add -A; git commit -qm Probe", "echo made >made; git add made",
		"git add -Nf .", removeTracked, "git submodule -q foreach '"+removeTracked+"'", "git update-index --assume-unchanged src/conf; echo probed >src/conf")
	args = append(args, strings.Fields(w.pick("", "", "", "--repeat 2", "--worktree", "--clean"))...)
	return append(args, "--", "sh", "-c", "count=$(cat src/count); "+hook+mischief+"; "+check), kills
}

func (w *world) searchAndCompare() {
	before, stateBefore := w.files(), w.gitState()
	args, kills := w.drawSearch()
	said := ""
	if w.oneIn(4) {
		said = w.searchByHand()
	}
	more, err := w.try("", "hilo", args...)
	said += more
	if kills {
		// The kill may be yet to come.
		w.sh("", "touch ../disarmed; for i in $(seq 100); do test -e ../armed || break; sleep 0.02; done")
		next := []string{"git", "--reset"}
		if w.oneIn(2) {
			next = args
		}
		more, err = w.try("", "hilo", next...)
		if said += more; strings.Contains(more, "index.lock") {
			// The kill has hit the probe's own git. The user does what git then says.
			w.sh("", "find .. -name index.lock -delete")
			more, err = w.try("", "hilo", next...)
			said += more
		}
	}
	defer func() {
		if w.Failed() {
			w.Logf("hilo %s\n%s", strings.Join(args, " "), said)
		}
	}()

	// hilo may stop at a repository of the user's where a commit has a submodule.
	mayStop := strings.Contains(said, "the submodule sub")
	if (err != nil || !kills && !strings.Contains(said, "commit "+w.commits[w.culprit])) && !mayStop {
		w.Errorf("the culprit is %.7s, and hilo ends with: %v", w.commits[w.culprit], err)
	}
	calls, _ := os.ReadFile(filepath.Join(w.home, "saved"))
	after := w.files()
	for n := range strings.FieldsSeq(string(calls)) {
		saved := filepath.Join(w.top, "src/saved"+n)
		if !strings.HasSuffix(after[saved], fmt.Sprintln(secret, n)) {
			w.Errorf("%s, which was saved meanwhile, is %q", saved, after[saved])
		}
	}
	for _, file := range slices.Sorted(maps.Keys(before)) {
		if after[file] != before[file] {
			w.Errorf("%s was %q, and is %q", file, before[file], after[file])
		}
	}
	if state := w.gitState(); state != stateBefore {
		w.Errorf("git had\n%s\nand has\n%s", stateBefore, state)
	}
	if leaks := w.sh("", "for c in $(git log --all --reflog --committer=hilo --format=%H); do git -c core.sparseCheckout=false grep -l "+secret+" $c 2>/dev/null || true; done"); leaks != "" {
		w.Errorf("an untracked file is in a commit: %s", leaks)
	}
}
