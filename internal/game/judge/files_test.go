package judge

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestFiles judges the sources in testdata, which has an archive for each language. The name of each
// source is followed by a colon and a pattern for its verdict.
func TestFiles(t *testing.T) {
	os.Unsetenv("PYTHONDONTWRITEBYTECODE") // It would hide a cache that is written beside a source.
	for _, l := range languages {
		archive, err := os.ReadFile(filepath.Join("testdata", strings.Fields(l.extensions)[0][1:]+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		files := strings.Split("\n"+string(archive), "\n-- ")[1:]
		if testing.Short() {
			files = files[:1]
		}
		for _, file := range files {
			heading, text, _ := strings.Cut(file, " --\n")
			name, says, _ := strings.Cut(heading, ": ")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				v := judgedFile(t, name, strings.TrimSuffix(text, "\n")+"\n", time.Minute)
				expect(t, v, says)
				if strings.Contains(v.String(), "hilo_") || strings.Contains(v.String(), "hilo-judge") {
					t.Errorf("the verdict speaks of the judge's own files:\n%v", v)
				}
			})
		}
	}
}

func TestTheTimeoutIsForEachN(t *testing.T) {
	const slow = `#include <unistd.h>
		int getMoneyAmount(int n) {
			usleep(600000);
			while (n == 5) sleep(1);
			return n == 4 ? 4 : n - 1;
		}`
	expect(t, judgedFile(t, "slow.c", slow, 2*time.Second), `^Timeout at n = 5: no answer within 2s`)
}

func TestTheCauseOfATimeoutIsNamed(t *testing.T) {
	const right = "int getMoneyAmount(int n) { int costs[] = {0, 0, 1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 21}; %s; return costs[n]; }"
	for says, fault := range map[string]string{
		`^Timeout at n = 11[^\n]*\nThat looks like an endless loop`: "while (n == 11) pause()",
		`^Timeout at n = 11[^\n]*\nIt had printed more than`:        `if (n == 11) { for (int i = 0; i < 1 << 20; i++) puts("row"); pause(); }`,
		`^Timeout at n = 11[^\n]*\nA recursion that keeps no table`: "if (n == 10) usleep(600000); while (n == 11) pause()",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			expect(t, judgedFile(t, "slow.c", "#include <unistd.h>\n"+fmt.Sprintf(right, fault), 5*time.Second), says)
		})
	}
}

// judgedFile saves a source and judges it up to n = 12. It fails the test if anything is written
// beside the source.
func judgedFile(t *testing.T, name, text string, timeout time.Duration) Verdict {
	dir := t.TempDir()
	neighbour := filepath.Join(dir, "neighbour.py")
	if err := errors.Join(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666), os.WriteFile(neighbour, []byte("FREE = 0\n"), 0o666)); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if entries, _ := os.ReadDir(dir); len(entries) != 2 {
			t.Errorf("the folder of the source now holds %v", entries)
		}
	}()

	source := languageOf(t, name).Source(filepath.Join(dir, name), text).Submitted()
	source.path = name
	var call *Function
	if attempts := source.Attempts(""); len(attempts) > 0 {
		call = &attempts[len(attempts)-1]
	}
	v, err := Judge{Last: 12, Timeout: timeout}.File(t.Context(), source, call)
	if err != nil && strings.Contains(err.Error(), "not on the PATH") && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}
