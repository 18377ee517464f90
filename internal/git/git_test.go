package git

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNumbersDoNotDependOnTheOrderOfTheLines(t *testing.T) {
	for _, list := range []string{"m a b\na g\nb s\n", "m a b\nb s\na g\n"} {
		if h := number(list, false); fmt.Sprint(h.Hashes, h.Parents, h.Bad) != "[a b m g s] [[4] [5] [1 2] [] []] 3" {
			t.Errorf("%q reads as %+v", list, h)
		}
	}
}

// read returns the history of a query.
func read(r *Repo, q Query) (*History, error) {
	t := r.reader()
	h := t.history(q)
	return h, t.err
}

// The branch x starts below the good end a, and not below the good end b.
func TestAGoodEndVouchesOnlyForItsOwnAncestors(t *testing.T) {
	r := &Repo{dir: t.TempDir()}
	if _, _, err := r.reader().try("", "init"); err != nil {
		t.Skip(err)
	}
	var stream strings.Builder
	for _, names := range []string{"root", "start root", "a start", "b root", "x start", "bad a b x"} {
		name, parents, _ := strings.Cut(names, " ")
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter test <test@example.com> 0 +0000\ndata <<E\n%[1]s\nE\n", name)
		for parent := range strings.FieldsSeq(parents) {
			fmt.Fprintf(&stream, "merge refs/heads/%s\n", parent)
		}
	}
	r.reader().run(stream.String(), "fast-import")
	hashes := r.reader().resolve("a", "b", "bad", "start")
	h, err := read(r, Query{Good: hashes[:2], Bad: hashes[2]})
	if err != nil {
		t.Fatal(err)
	}
	a, b, start := h.Values[hashes[0]], h.Values[hashes[1]], h.Values[hashes[3]]
	if !slices.Equal(h.Parents[a-1], []uint64{start}) || h.Parents[b-1] != nil {
		t.Errorf("below a is %v, and below b %v; the branch starts at %d", h.Parents[a-1], h.Parents[b-1], start)
	}
}

func TestAnyNameReadsBackFromARecord(t *testing.T) {
	for _, want := range []name{"", "refs/heads/main", "caf\xe9", `"quoted"`, `"`, "`raw`", "'a'"} {
		data, _ := json.Marshal(record{Home: want})
		var got record
		if err := json.Unmarshal(data, &got); err != nil || got.Home != want {
			t.Errorf("%q reads back as %q, %v", want, got.Home, err)
		}
	}
}

func TestHeadMeansHomeWhileTheWorkTreeIsAway(t *testing.T) {
	got := fromHome("main", []string{"HEAD", "@~3", "FETCH_HEAD", "HEADING", "v1..HEAD^"})
	if fmt.Sprint(got) != "[main main~3 FETCH_HEAD HEADING v1..main^]" {
		t.Error(got)
	}
}

func TestATreeThatHasFailedRunsNoGit(t *testing.T) {
	failed := treeAt(t.TempDir())
	failed.failf("first")
	failed.git("init")
	if failed.isSetUp() || failed.err.Error() != "first" {
		t.Errorf("git has run, or the error is %v", failed.err)
	}
}
