package judge

import (
	"fmt"
	"strings"
	"testing"
)

func TestFunctionsAreFound(t *testing.T) {
	for _, c := range []struct {
		language   *Language
		text, want string
	}{
		{&python, "# def getMoneyAmount(n):\n'''\ndef getMoneyAmount(n):\n'''", "[]"},
		{&python, "def main():\n  def getMoneyAmount(n): pass", "[]"},
		{&python, "def get_money_amount(lo, hi): pass", "[]"},
		{&python, "class A(\n  object\n):\n\n  def f(self): pass\n  def getMoneyAmount(self, n: int, paid=0): pass", "[A.getMoneyAmount]"},
		{&python, "class A: pass\ndef getMoneyAmount(n): pass\ndef getMoneyAmount(n): pass", "[getMoneyAmount]"},
		{&java, "class A { int getMoneyAmount2(int n) {} int getMoneyAmount(int n) {} class Solution { int getMoneyAmount(int n) {} } }",
			"[A.Solution.getMoneyAmount A.getMoneyAmount A.getMoneyAmount2]"},
		{&java, `class A { char c = '}'; String s = "}\"}"; int getMoneyAmount(int n) throws Exception {} }`, "[A.getMoneyAmount]"},
		{&cpp, "namespace a { struct B { int getMoneyAmount(int n); }; int B::getMoneyAmount(int n) const {} }", "[a.B.getMoneyAmount]"},
		{&cpp, "int main() { return getMoneyAmount(10); } /* int getMoneyAmount(int n) {} */", "[]"},
		{&javascript, "const url = 'http://x'; const getMoneyAmount = n => 0", "[getMoneyAmount]"},
		{&javascript, "Game.prototype.getMoneyAmount = function (n) {}", "[Game.getMoneyAmount]"},
		{&golang, "func (s *Solution) GetMoneyAmount(n int) int {}\nfunc getMoneyAmount375(n int) int {}", "[Solution.GetMoneyAmount getMoneyAmount375]"},
		{&rust, "fn f<'a>(x: &'a i32) {} pub mod m { impl Solution { pub fn get_money_amount(n: i32) {} } }", "[m.Solution.get_money_amount]"},
	} {
		if got := fmt.Sprint(sourceOf(t, c.language, "", c.text).Functions()); got != c.want {
			t.Errorf("in %q, got %s, want %s", c.text, got, c.want)
		}
	}
}

func FuzzEveryLineStaysInItsPlace(f *testing.F) {
	f.Add("package\na;\nimport\nb.C;\npublic\nclass A {\nint getMoneyAmount(int n) {}\n}")
	f.Add("package\np\nfunc main() {}\nfunc getMoneyAmount(n int) int { return math.MaxInt }")
	f.Add("# coding: é\nprint 1\ndef getMoneyAmount(n): '\\\n'")
	f.Add("import {\na } from 'b'\nexport {\nc }\nuse crate::{\nd};\nfn main() {}")
	f.Fuzz(func(t *testing.T, text string) {
		const lastLine = "\n@last"
		for _, l := range languages {
			s := sourceOf(t, l, "", text+lastLine)
			for _, call := range append(s.Functions(), Function{Name: "f"}) {
				copied := s.recipe(s, buildOptions{Call: &call}).Files
				for name, copy := range copied {
					before, _, kept := strings.Cut(copy, lastLine)
					if strings.HasPrefix(name, copyName) && kept && !strings.Contains(text, lastLine) && strings.Count(before, "\n") != strings.Count(text, "\n") {
						t.Errorf("%s makes %q of it", l.name, copy)
					}
				}
			}
		}
	})
}
