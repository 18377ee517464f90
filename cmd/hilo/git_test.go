//go:build unix

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Random histories with merges, octopus merges and several roots are searched by hilo and
// by git bisect run, with the same script.
func TestGitAgreesWithGitBisect(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			const n = 24
			r, dir := rand.New(rand.NewPCG(seed, 1)), t.TempDir()
			run := func(input, program string, args ...string) string {
				cmd := exec.Command(program, args...)
				cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(input), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
				out, err := cmd.Output()
				if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
					t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, exit.Stderr)
				}
				return strings.TrimSpace(string(out))
			}
			run("", "git", "init", "-q", "-b", "c0")
			run(randomHistory(r, n), "git", "fast-import", "--quiet")
			run("", "git", "checkout", "-q", fmt.Sprint("c", n))

			for _, flags := range [][]string{nil, {"--first-parent"}, {"--worktree"}} {
				goods := []string{"c1", fmt.Sprint("c", 1+r.IntN(n/3))}
				suspects := strings.Fields(run("", "git", "rev-list", "HEAD", "^"+goods[0], "^"+goods[1]))
				culprit := suspects[r.IntN(len(suspects))]
				test := []string{"sh", "-c", "! test -e " + run("", "git", "log", "-1", "--format=%s", culprit)}
				got := run("", "hilo", slices.Concat([]string{"git", goods[0] + "..", "--good", goods[1]}, flags, []string{"--"}, test)...)
				if branch := run("", "git", "branch", "--show-current"); branch != fmt.Sprint("c", n) {
					t.Fatalf("hilo ends on %q", branch)
				}

				flags = slices.DeleteFunc(flags, func(f string) bool { return f == "--worktree" })
				run("", "git", slices.Concat([]string{"bisect", "start"}, flags, []string{"HEAD"}, goods)...)
				run("", "git", append([]string{"bisect", "run"}, test...)...)
				if want := run("", "git", "rev-parse", "refs/bisect/bad"); got != want || len(flags) == 0 && got != culprit {
					t.Errorf("%v: hilo blames %s, and git %s; the culprit is %s", flags, got, want, culprit)
				}
				run("", "git", "bisect", "reset")
			}
		})
	}
}

// randomHistory returns a stream for git fast-import. Commit i is the branch ci, and has the
// file fi and those of its ancestors.
func randomHistory(r *rand.Rand, n int) string {
	var b strings.Builder
	files, childless := make([]uint64, n+1), map[int]bool{}
	for i := 1; i <= n; i++ {
		var parents []int
		for p := i - 1; p >= 1; p-- {
			if p >= i-4 && r.IntN(5) < 2 || i == n && childless[p] || p == 1 && i == 2 {
				parents, childless[p], files[i] = append(parents, p), false, files[i]|files[p]
			}
		}
		childless[i], files[i] = true, files[i]|1<<i
		fmt.Fprintf(&b, "commit refs/heads/c%d\nmark :%[1]d\ncommitter test <test@example.com> %d +0000\ndata <<E\nf%[1]d\nE\n", i, 1e9+int64(i))
		for k, p := range parents {
			fmt.Fprintf(&b, "%s :%d\n", []string{"from", "merge"}[min(k, 1)], p)
		}
		for f := range i + 1 {
			if files[i]>>f&1 == 1 {
				fmt.Fprintf(&b, "M 644 inline f%d\ndata 0\n", f)
			}
		}
	}
	return b.String()
}
