package git

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/search"
)

const sampleLog = `# bad: [aaa] Tip
# good: [bbb] It's old
git bisect start '--first-parent' 'HEAD' 'v1' '--' 'it'\''s # here'
# good: [ccc] Taken back by removing the line below it
# status: waiting
git bisect bad ddd
git bisect skip eee fff
`

// readLog reads a log for the repository around the current folder.
func readLog(text string) (log search.Commits, err error) {
	err = new(Repo).ReadBisectLog(text, &log)
	return log, err
}

func TestAPastedBisectLogReadsLikeAClean(t *testing.T) {
	eachLine := func(before, after string) string {
		return before + strings.ReplaceAll(strings.TrimSpace(sampleLog), "\n", after+"\n"+before) + after + "\n"
	}
	for _, text := range []string{
		sampleLog, eachLine("> ", ""), eachLine(" >>\t", " "), eachLine("    ", ""), eachLine("\u00a0", ""), eachLine("`", "`"),
		eachLine("", "  # it's 12:04"), eachLine("", "\n"),
		"Here is the git bisect log:\n```console\n$ git bisect log\n" + sampleLog + "```\nThanks",
		"root@box:~/src# git bisect log | cat\n" + sampleLog + "root@box:~/src#",
		`PS C:\src> git bisect log` + "\n" + sampleLog + "% git bisect reset\nSwitched to branch 'main'",
		strings.ReplaceAll(sampleLog, "git bisect", "me@box:~$ git bisect"),
		strings.ReplaceAll(sampleLog, " old", "\nold"),
	} {
		if log, err := readLog(text); fmt.Sprintln(log.Good, log.Skip, log.LoggedBad, log.Paths, log.FirstParent) != "[bbb] [eee fff] ddd [:/it's # here] true\n" {
			t.Errorf("%q reads as %v, %v", text, log, err)
		}
	}
}

func TestABisectLogLosesNoVerdictInSilence(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "no verdict",
		"commit abc":                             "line 1 is not",
		"git bisect odd abc":                     `"odd" is not`,
		"git bisect bad a\ngit bisect good\n":    "line 2: \"git bisect good\" names no commit",
		"git bisect bad a\ngit bisect skip b\nc": "rest of line 2",
		"git bisect bad a\n\n2. git bisect good b": "line 3 is not from git bisect log, but may hold a verdict",
	} {
		if _, err := readLog(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestPathsOfABisectLogNeedNoDashes(t *testing.T) {
	t.Chdir(t.TempDir())
	repo := treeAt("")
	repo.git("init")
	for _, tag := range []string{"v1", "v2"} {
		repo.git("update-ref", "refs/tags/"+tag, repo.commit(repo.git("mktree"), tag))
	}
	if repo.err != nil {
		t.Skip(repo.err)
	}
	const bad, good = "# bad: [a]\n", "# good: [b]\n"
	for start, want := range map[string]string{
		bad + good + "git bisect start 'gone' 'v1' 'vendor' 'src'":                 "[:/vendor :/src]",
		bad + good + "git bisect start '--term-old' 'x' 'v2' '--no-checkout' 'v1'": "[]",
		bad + "git bisect start 'gone' 'src'":                                      "[:/src]",
		"git bisect start 'src'":                                                   "[:/src]",
		"git bisect start v2 v1 src":                                               "[:/src]",
		"git bisect start gone v1 -- src":                                          "[:/src]",
	} {
		if log, err := readLog(start + "\ngit bisect bad c"); err != nil || fmt.Sprint(log.Paths) != want {
			t.Errorf("%q has the paths %v, %v", start, log.Paths, err)
		}
	}
}

// git is the oracle: from a folder below, the paths of its log must match what they did at the top.
func TestPathsOfABisectLogAreFromTheTop(t *testing.T) {
	top := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) string {
		cmd := exec.Command("git", slices.Concat([]string{"-C", top, "-c", "user.name=a", "-c", "user.email=a@example.com"}, args)...)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("git %q: %v", args, err)
		}
		return string(out)
	}
	git("init")
	if err := os.Mkdir(filepath.Join(top, "sub"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a", "sub/a", "!b", "c.txt"} {
		if err := os.WriteFile(filepath.Join(top, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		git("add", ".")
		git("commit", "-m", name)
	}
	for _, spec := range []string{"a", "./sub/", ".", "!b", "*.txt", ":!a", ":/a", ":(icase)A", "sub/../a"} {
		git("bisect", "start", "--no-checkout", "HEAD", spec)
		log, err := readLog(git("bisect", "log"))
		git("bisect", "reset")
		got := git(append([]string{"-C", "sub", "rev-list", "HEAD", "--"}, log.Paths...)...)
		if want := git("rev-list", "HEAD", "--", spec); err != nil || len(log.Paths) != 1 || got != want || got == "" {
			t.Errorf("%s becomes %q, %v", spec, log.Paths, err)
		}
	}
}

func FuzzBisectLog(f *testing.F) {
	f.Add(sampleLog)
	f.Fuzz(func(t *testing.T, text string) {
		log, err := readLog(text)
		if err == nil && len(log.Good)+len(log.Skip) > len(text) {
			t.Errorf("%q reads as %v", text, log)
		}
	})
}
