package journal

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/search/evidence"
)

var sample = Identity{Range: "1..100", Test: Test{Command: []string{"./test.sh", "{}"}}, Find: "fail", Step: 1, Repeat: 1}

// version1 is a journal as the first format has it. It must always open whole.
const version1 = `{"kind":"hilo journal","version":1,"search":{"range":"1..100","command":["./test.sh","{}"],"find":"fail","step":1,"repeat":1}}
{"value":50,"verdict":"pass","seconds":1.5,"status":0,"time":"2026-12-25T06:00:00Z"}
{"value":75,"verdict":"fail","seconds":60,"timeout":60,"time":"2026-12-25T06:01:00Z"}
{"verdict":"undo","seconds":0}
`

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "search.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestATearAnywhereLosesOnlyItsLine(t *testing.T) {
	for length := range len(version1) + 1 {
		path := write(t, version1[:length])
		whole := max(0, strings.Count(version1[:min(length+1, len(version1))], "\n")-1)
		for _, want := range []int{whole, whole + 1} {
			j, err := Open(path, sample)
			if err != nil || len(j.Entries) != want {
				t.Fatalf("cut at %d: %+v, %v; want %d entries", length, j, err, want)
			}
			if err := errors.Join(j.Begin(), j.Append(evidence.Observation{Value: 9, Verdict: evidence.Skip}, ""), j.Close()); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		"my notes":             "not a hilo journal",
		`{"version":1}` + "\n": "not a hilo journal",
		strings.Replace(version1, ":1,", ":2,", 1): "has version 2",
		strings.Replace(version1, "100", "99", 1):  "different range",
		strings.Replace(version1, "test", "t", 1):  "different command",
		strings.Replace(version1, "75,", "75", 1):  "line 3 is damaged",
	} {
		path := write(t, content)
		_, err := Open(path, sample)
		if after, _ := os.ReadFile(path); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("%v, want %q; the file is now %q", err, want, after)
		}
	}
}

func TestAJournalHasOneUser(t *testing.T) {
	path := write(t, version1)
	j, err := Open(path, sample)
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	if _, err := Open(path, sample); !errors.Is(err, ErrRefused) {
		t.Errorf("a second user gets %v", err)
	}
	if os.Remove(path) == nil && j.AppendUndo() == nil {
		t.Error("writing to a removed journal succeeds")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(version1))
	f.Add([]byte(version1[:200]))
	f.Fuzz(func(t *testing.T, data []byte) {
		j, err := sample.Parse(data)
		if err != nil {
			return
		}
		repaired := append(bytes.Clone(data[:j.sound]), j.repair...)
		if again, err := sample.Parse(repaired); err != nil || again.Torn || len(again.Entries) != len(j.Entries) {
			t.Errorf("%q is repaired to %q: %v", data, repaired, err)
		}
	})
}
