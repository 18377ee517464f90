//go:build unix

package probe

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

var labels = []string{"1", "1.0~rc4", "a  b", "$(touch ran)", "`touch ran`", "x; touch ran", "'; touch ran; '", `"; touch ran; "`, "*", `\`, "{}", "a\nb"}

// The shells themselves are the oracle: each command must print just its label.
func TestAProbeGetsExactlyItsLabel(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("t.sh", []byte(`printf %s "$2"`), 0o666); err != nil {
		t.Fatal(err)
	}
	const show = "printf %s {}"
	commands := [][]string{
		{"printf", "%s", "{}"}, {"sh", "t.sh", "-config", "{}"}, {"sh", "t.sh", "-c", "{}"}, {"sh", "-c", `printf %s "$1"`, "sh", "{}"},
		{"sh", "-c", "-e", show}, {"sh", "-c", "--", show}, {"sh", "-o", "errexit", "-c", "+x", show}, {"env", "-i", "/bin/sh", "-ec", show},
		{"bash", "--norc", "-co", "pipefail", show}, {"bash", "-c", `printf %s $'{}'`}, {"zsh", "-fc", show},
	}
	for _, line := range []string{
		`printf %s "{}"`, `printf %s '{}'`, `printf %s "$(printf %s {})"`, `printf %s "$(printf %s "{}")"`, "printf %s \"`printf %s {}`\"",
		`: "'" \"; printf %s {}`, `printf %s "$HILO_VALUE"`, "# it's {}\n" + show, `: "$((1+(2)))"; ` + show, `printf %s "$(: $((1)); printf %s {})"`,
		"printf %s \"$(cat <<E\n{}\nE\n)\"", "cat <<E >/dev/null\nit's\nE\n" + show, `printf %s "$(case a in a) printf %s {};; esac)"`,
		`x=; printf %s $x{}`, `printf %s {}>out; cat out`, `v={}; printf %s "$v"`, `sh -c 'printf %s "$0"' {}`,
	} {
		commands = append(commands, []string{"sh", "-c", line})
	}
	for _, args := range commands {
		if _, err := exec.LookPath(args[0]); err != nil {
			continue
		}
		for _, label := range labels {
			if r, err := (Command{Args: args, Placeholder: DefaultPlaceholder}).Run(t.Context(), label); r.Tail != label {
				t.Errorf("%q with %q prints %q, %v", args, label, r.Tail, err)
			}
		}
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("a label was run")
	}
}

func TestASpecialLabelIsRefusedWhereItWouldBeCode(t *testing.T) {
	commands := []Command{
		{Args: []string{"ssh", "host", "test", "{}"}}, {Args: []string{"sudo", "su", "user", "-c", "test {}"}}, {Args: []string{"fish", "-c", "test {}"}},
		{Args: []string{"python3.11", "-c", `print("{}")`}}, {Args: []string{"perl", "-le", "print {}"}}, {Args: []string{`C:\Windows\CMD.EXE`, "/c", "echo", "{}"}},
		{Args: []string{"./test", "--shell", "bash", "-c", "{}"}},
		{Args: []string{"awk", `BEGIN{print("{}")}`}}, {Args: []string{"./unknown", "--run", "test {}"}}, {Args: []string{"sqlite3", "db", "select'{}'"}},
	}
	for _, line := range []string{
		"eval test {}", "sh -c 'test {}'", `ssh host "test $(echo {})"`, "echo test {} | sh", "sh <<E\ntest {}\nE", "cat <<'E'\n{}\nE",
		"echo $(({} + 1))", "echo ${x:-{}}", `echo \{}`, "echo '{}",
		`"$SHELL" -c "echo {}"`, `"/bin/sh" "-c" "echo {}"`, "echo echo {} | sh -s x", "bash -o pipefail <<E\ntest {}\nE", `python3 -c'print("{}")'`,
		`awk 'BEGIN{print("{}")}'`, `hyperfine "./t $(echo {})"`, "echo {} | python3",
	} {
		commands = append(commands, Command{Args: []string{line}, Shell: true})
	}
	for _, c := range commands {
		c.Placeholder = DefaultPlaceholder
		if err := c.Check([]string{"v1.2", "a b"}); !strings.HasPrefix(fmt.Sprint(err), `the label "a b" has special characters`) {
			t.Errorf("%q: %v", c.Args, err)
		}
		if cmd, err := c.build("v1.2"); err != nil || !strings.Contains(cmd.String(), "v1.2") {
			t.Errorf("%q does not take a plain label: %v", c.Args, err)
		}
	}
	for _, args := range [][]string{{"python3", "t.py", "-c", "{}"}, {"python3", "-m", "pytest", "-c", "{}"}, {"perl", "t.pl", "-e", "{}"},
		{"sh", "t.sh", "./cmd", "{}"}, {"./t", "eval", "{}"}, {"./t", "ssh", "{}"}, {"./t", "releases/{}", "--name={}", `C:\x\{}`, "http://h/?a={}&b", "^{}$"},
		{"my tools/{}"}, {"awk", "-v", "x={}", "BEGIN{print(x)}"}, {"sh", "-c", `echo "trying {} now"; ./t "$dir/{}" "$(echo {})"`}} {
		if err := (Command{Args: args, Placeholder: DefaultPlaceholder}).Check(labels); err != nil {
			t.Errorf("%q: %v", args, err)
		}
	}
}

func TestALabelThatEndsNothingGoesIntoAnyArgument(t *testing.T) {
	c := Command{Args: []string{"curl", "-d", `{"v": "{}"}`}, Placeholder: DefaultPlaceholder}
	if err := c.Check([]string{"1.0~rc4", "a=1,b=2", "50%"}); err != nil {
		t.Error(err)
	}
	if c.Check([]string{"1.0~rc4", `~"~`}) == nil {
		t.Error("a label with a quote is let through")
	}
}

func TestAnyTextCanBeThePlaceholder(t *testing.T) {
	for _, placeholder := range []string{"@", "/", "%%", "<the value>", "$V", "`", "\n", "値"} {
		for _, c := range []Command{
			{Args: []string{"printf", "%s%s{}", "", "-P-P"}},
			{Args: []string{`printf %s -P"-P"'{}' # P`}, Shell: true},
			{Args: []string{"sh", "-c", `printf %s '-P'-P{}`}},
		} {
			for i, arg := range c.Args {
				c.Args[i] = strings.ReplaceAll(arg, "P", placeholder)
			}
			c.Placeholder = placeholder
			for _, label := range labels {
				r, err := c.Run(t.Context(), label)
				if want := "-" + label + "-" + label + "{}"; r.Tail != want || !c.UsesPlaceholder() {
					t.Errorf("%q prints %q, %v; want %q", c.Args, r.Tail, err, want)
				}
			}
		}
	}
}

func TestWithoutAPlaceholderTheArgumentsStay(t *testing.T) {
	for _, c := range []Command{{Args: []string{"printf", "%s", "{}"}}, {Args: []string{"printf %s {}"}, Shell: true}} {
		r, err := c.Run(t.Context(), "a b")
		if r.Tail != "{}" || c.UsesPlaceholder() {
			t.Errorf("%q prints %q, %v", c.Args, r.Tail, err)
		}
	}
}

func TestLinesForCmdExe(t *testing.T) {
	for _, c := range [][3]string{
		{`t {} "{}" "x{}"`, "v1", `t v1 "v1" "xv1"`}, {`t {} "{}" "x{}"`, "a & b", `t "a & b" "a & b" "xa & b"`},
		{`t {}`, "%PATH%", ""}, {`t {}`, `a"b`, ""}, {`t {}`, "a!", ""}, {`t {}`, `a\`, ""}, {`t ^" {}`, "a b", ""}, {`cmd /c t {}`, "a b", ""},
		{`t x\{}`, "a b", ""}, {`python -c "print('{}')"`, "a'b", ""}, {`t "a b" {}`, "c d", `t "a b" "c d"`},
	} {
		if got, err := expandCmdLine(strings.Split(c[0], "{}"), c[1]); got != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("%s with %s is %s, %v", c[0], c[1], got, err)
		}
	}
	for line, want := range map[string]string{"nosuch {}": "nosuch", "ECHO. x": "", "if x": "", `"a b" c`: "", "%TOOL% {}": ""} {
		if got := firstProgram(line); got != want {
			t.Errorf("%s starts with %q", line, got)
		}
	}
}

// A special label may stand only in the assignment that opens the line.
func FuzzExpandLine(f *testing.F) {
	f.Add("echo {} '{}' \"$(cat <<E\n{}\nE\n)\" # {}")
	f.Fuzz(func(t *testing.T, line string) {
		const label = "\x01 \x02"
		got, err := expandLine(strings.Split(line, "{}"), "sh", label)
		if rest := strings.TrimPrefix(got, labelVariable+"='"+label+"'; "); err == nil && !strings.Contains(line, "\x01") && strings.Contains(rest, "\x01") {
			t.Errorf("%q becomes %q", line, got)
		}
	})
}
