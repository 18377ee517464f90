package judge

import (
	"fmt"
	"strings"
	"testing"
)

func TestFunctionsAreFound(t *testing.T) {
	for _, c := range []struct {
		extension, text, want string
	}{
		{".py", "# def getMoneyAmount(n):\n'''\ndef getMoneyAmount(n):\n'''", "[]"},
		{".py", "def main():\n  def getMoneyAmount(n): pass", "[]"},
		{".py", "def get_money_amount(lo, hi): pass", "[]"},
		{".py", "class A(\n  object\n):\n\n  def f(self): pass\n  def getMoneyAmount(self, n: int, paid=0): pass", "[A.getMoneyAmount]"},
		{".py", "class A: pass\ndef getMoneyAmount(n): pass\ndef getMoneyAmount(n): pass", "[getMoneyAmount getMoneyAmount]"},
		{".py", "def getMoneyAmount(size): pass\ndef getMoneyAmountOf(values): pass\ndef getMoneyAmountFast(n): pass", "[getMoneyAmount getMoneyAmountFast]"},
		{".java", "class A { int getMoneyAmount2(int n) {} int getMoneyAmount(int n) {} class Solution { int getMoneyAmount(int n) {} } }",
			"[A.getMoneyAmount2 A.getMoneyAmount A.Solution.getMoneyAmount]"},
		{".java", `class A { char c = '}'; String s = "}\"}"; int getMoneyAmount(int n) throws Exception {} }`, "[A.getMoneyAmount]"},
		{".cpp", "namespace a { struct B { int getMoneyAmount(int n); }; int B::getMoneyAmount(int n) const {} }", "[a.B.getMoneyAmount]"},
		{".cpp", "int main() { return getMoneyAmount(10); } /* int getMoneyAmount(int n) {} */", "[]"},
		{".js", "const url = 'http://x'; const getMoneyAmount = n => 0", "[getMoneyAmount]"},
		{".js", "Game.prototype.getMoneyAmount = function (n) {}", "[Game.getMoneyAmount]"},
		{".js", "let getMoneyAmount = solve\ngetMoneyAmount = memoize(getMoneyAmount)\nexports.getMoneyAmount = getMoneyAmount", "[getMoneyAmount]"},
		{".c", "int getMoneyAmount(int n) {}\n#if 0\nint getMoneyAmount2(int n) {}\n#endif", "[getMoneyAmount]"},
		{".go", "func (s *Solution) GetMoneyAmount(n int) int {}\nfunc getMoneyAmount375(n int) int {}", "[Solution.GetMoneyAmount getMoneyAmount375]"},
		{".rs", "fn f<'a>(x: &'a i32) {} pub mod m { impl Solution { pub fn get_money_amount(n: i32) {} } }", "[m.Solution.get_money_amount]"},
	} {
		if got := fmt.Sprint(languageOf(t, c.extension).Source("", c.text).Attempts("")); got != c.want {
			t.Errorf("in %q, got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAnAttemptIsFoundByAnyPartOfItsName(t *testing.T) {
	source := languageOf(t, ".java").Source("", "class A { int getMoneyAmount(int n) {} int solve(int n) {} } class AB { int getMoneyAmount(int n) {} }")
	for name, want := range map[string]string{
		"A":                 "[A.getMoneyAmount]",
		"AB.getMoneyAmount": "[AB.getMoneyAmount]",
		"getMoneyAmount":    "[A.getMoneyAmount AB.getMoneyAmount]",
		"solve":             "[A.solve]",
		"B":                 "[]",
		"(.":                "[]",
	} {
		if got := fmt.Sprint(source.Attempts(name)); got != want {
			t.Errorf("%s finds %s, want %s", name, got, want)
		}
	}
}

func FuzzEveryLineStaysInItsPlace(f *testing.F) {
	f.Add("package\na;\nimport\nb.C;\npublic\nclass A {\nint getMoneyAmount(int n) {}\n}")
	f.Add("package\np\nfunc main() {}\nfunc getMoneyAmount(n int) int { return math.MaxInt }")
	f.Add("# coding: é\nprint 1\ndef getMoneyAmount(n): '\\\n'")
	f.Add("import {\na } from 'b'\nexport {\nc }\nuse crate::{\nd};\nfn main() {}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, l := range languages {
			b := builder{Source: l.Source("", text).Submitted(), toolchain: l.toolchains[0]}
			lines := strings.Count(b.text, "\n")
			for _, call := range b.Attempts("") {
				b.dropRivals(call)
			}
			if copy, _ := b.merge(append([]layer{l.function}, l.leetCode...)...); strings.Count(copy, "\n") != lines || lines != strings.Count(text, "\n") {
				t.Errorf("%s makes %q of it", l.name, copy)
			}
		}
	})
}

func languageOf(t *testing.T, name string) Language {
	l, err := LanguageOf(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}
