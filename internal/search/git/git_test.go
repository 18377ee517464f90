package git

import (
	"fmt"
	"strings"
	"testing"
)

const sampleLog = `# bad: [aaa] Tip
# good: [bbb] It's old
git bisect start '--first-parent' 'HEAD' 'v1' '--' 'it'\''s here'
# good: [ccc] Taken back by removing the line below it
# status: waiting
git bisect bad ddd
git bisect skip eee fff
`

func TestBisectLog(t *testing.T) {
	if log, err := ParseBisectLog(sampleLog); fmt.Sprint(log) != "{[bbb] [eee fff] ddd [it's here] true}" {
		t.Errorf("%v, %v", log, err)
	}
	for text, want := range map[string]string{"": "no verdict", "commit abc": "line 1 is not", "git bisect odd abc": `"odd" is not`} {
		if _, err := ParseBisectLog(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzBisectLog(f *testing.F) {
	f.Add(sampleLog)
	f.Fuzz(func(t *testing.T, text string) {
		if log, err := ParseBisectLog(text); err == nil && len(log.Good)+len(log.Skip) > len(text) {
			t.Errorf("%q reads as %v", text, log)
		}
	})
}

func TestNumbersDoNotDependOnTheOrderOfTheLines(t *testing.T) {
	for _, list := range []string{"m a b\na g\nb s\n", "m a b\nb s\na g\n"} {
		if h := number(list, false); fmt.Sprint(h.Hashes, h.Parents, h.Bad) != "[a b m g s] [[4] [5] [1 2] [] []] 3" {
			t.Errorf("%q reads as %+v", list, h)
		}
	}
}
