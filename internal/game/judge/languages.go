package judge

import (
	"path"
	"strings"
)

// These are parts of the languages' patterns.
const (
	// leetCodeName is LeetCode's name in any of its spellings, perhaps with an ending such as 2.
	leetCodeName = `(?i:get_?money_?amount)\w*`
	functionName = `\b(?P<name>` + leetCodeName + `)`

	// oneParameter is a list of parameters in which only the first has no default, apart from Python's self.
	oneParameter = `\s*\((?:\s*(?:self|cls)\s*,)?\s*[^,()\s][^,()]*(?:,[^,()=]+=[^,()]*)*,?\s*\)`

	slashComments = `//.*|/\*(?s:.*?)\*/`
	doubleQuoted  = `"(?:\\(?s:.)|[^"\\\n])*"`
	singleQuoted  = `'(?:\\(?s:.)|[^'\\\n])*'`
	character     = `'(?:\\.|[^'\\\n])'`
	backQuoted    = "`[^`]*`"
	cLiterals     = slashComments + `|` + doubleQuoted + `|` + character
)

// These two patterns serve every language.
const (
	// readsStdin matches a way to read stdin.
	readsStdin = `\b(?:(?i:stdin)\b|input\s*\(|open\(0\)|cin\b|scanf|getchar\b|gets\b|ARGF\b|readFileSync\b|` +
		`System\s*\.\s*in\b|Console\s*\.\s*(?:Read|In\b|OpenStandardInput)|fmt\.Scan)`

	// noise matches what a compiler prints that says nothing of the solution: whole lines, and dotnet's project file.
	noise = `(?m)^(?:Note: |Picked up |Compilation failed|\s+at .*node:|Node\.js v|\(node:\d+\)|\(Use |` +
		`# command-line-arguments|error: aborting|For more information|Some errors have).*\n?| \[.*hilo\.csproj\]`
)

// executable is what a compiler makes. Windows needs the ending, and nothing else minds it.
const executable = "./program.exe"

// environment keeps the tools to the job: the settings of a Go project do not apply, memory that is never
// freed is no fault, and there are no colours, no greetings and no telemetry.
const environment = "GOFLAGS=-buildvcs=false GOWORK=off ASAN_OPTIONS=detect_leaks=0:handle_abort=1 PYTHON_COLORS=0 " +
	"DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_TELEMETRY_OPTOUT=1"

// asItIs is all that most programs need.
var asItIs = []layer{{perN: true}}

var languages = []Language{
	{
		name:          "Python",
		extensions:    ".py .py3",
		literals:      `#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|` + doubleQuoted + `|` + singleQuoted,
		definition:    `\bdef\s+` + functionName + oneParameter,
		scope:         `^\s*class\s+(?P<type>\w+)`,
		indented:      true,
		cause:         `(?m)^([\w.]*(?:Error|Exception)\b.*)`,
		innermostLast: true,
		sample:        "def getMoneyAmount(n): return 0",
		toolchains: []layer{
			// With -B, no cache is written among the neighbours that a file imports.
			{build: "python3 hilo_program.py", run: "python3 -B"},
			{build: "python hilo_program.py", run: "python -B"},
			{build: "py hilo_program.py", run: "py -B"},
		},
		program: []layer{{run: "hilo_program.py {folder}", perN: true}},
		function: layer{
			// LeetCode also takes Python 2, whose debugging prints have no brackets.
			erase: `(?m)(?:^|:)[ \t]*(print[ \t]+[^(=\s].*)`,
			word:  "pass",
			run:   "hilo_driver.py {folder} {function}",
		},
	},
	{
		name:       "Java",
		extensions: ".java",
		literals:   `"""(?s:.*?)"""|` + cLiterals,
		definition: functionName + oneParameter + `[\w\s.,]*\{`,
		scope:      `\b(?:class|interface|enum|record)\s+(?P<type>[\pL\w$]+)`,
		cause:      `Exception in thread "[^"]*" (.*)`,
		sample:     "class Solution { int getMoneyAmount(int n) { return 0; } }",
		toolchains: []layer{{
			// Without a package and a public class, a file may have any name and be in any folder.
			erase: `\bpackage\s+[^;]*;|\b(public)\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\b`,
			build: "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none -cp . -d . {file} HiloDriver.java",
			run:   "java -cp .",
		}},
		program: []layer{
			// The driver loads a program anew for each n, so only the quick compiler pays for itself.
			{run: "-XX:TieredStopAtLevel=1 HiloDriver {function}"},
			// A program that uses one of these cannot share a JVM with its other runs.
			{when: `\b(?:exit|halt|Thread|FileDescriptor)\b`, perN: true},
		},
		function: layer{run: "HiloDriver {function}"},
		leetCode: []layer{{
			erase: `\bimport\s+(?:static\s+)?(?:[^j\s]|j[^a])[\w.*]*\s*;|` +
				`(?:@Test\b[^{;]*|(?:(?:public|private|static|final)\s+)*void\s+main\s*\([^{;]*)\{`,
			before: "import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; " +
				"import java.util.function.*; import java.util.stream.*; import java.math.*; import javafx.util.*; ",
		}},
	},

	// A compiler that does not know C++23 cannot build the sample, and so gets C++20.
	// Compilers take .C to mean C++, so this row comes before that of C.
	cFamily("C++", ".cpp .C .cc .cxx .c++ .hpp .h", "c++ -std=gnu++2b", "c++ -std=gnu++2a",
		"g++ -std=gnu++2b", "g++ -std=gnu++2a", "clang++ -std=gnu++2b", "clang++ -std=gnu++2a"),
	cFamily("C", ".c", "cc -std=gnu11", "gcc -std=gnu11", "clang -std=gnu11"),
	{
		name:       "C#",
		extensions: ".cs",
		literals:   cLiterals,
		definition: functionName + oneParameter + `\s*(?:\{|=>)`,
		scope:      `\b(?:class|struct|record)\s+(?P<type>[\pL\w]+)|\bnamespace\b`,
		cause:      `(?m)(\bSystem\.[\w.]*Exception: .*|^Stack overflow)`,
		sample:     "class Solution { int GetMoneyAmount(int n) { return 0; } }",
		toolchains: []layer{
			{build: "dotnet msbuild hilo.csproj -restore -nologo -verbosity:quiet -nodeReuse:false", run: "dotnet out/hilo.dll"},
			{build: "mcs -debug -warn:0 -r:System.Numerics -out:program.exe {file} HiloDriver.cs", run: "mono --debug program.exe"},
		},
		program: asItIs,
		function: layer{
			erase: `\bstatic\b[\w\s<>]*\s(Main)\s*\(`,
			word:  "Demo",
			after: "\nclass HiloStart { static void Main(string[] args) { HiloDriver.Serve(args); } }",
			run:   "{function}",
		},
		leetCode: []layer{{
			erase: `(?m)^[ \t]*using\s+(?:static\s+)?(?:[^S\s]|S[^y])[\w.]*\s*;|^(?:var\s|Console\.).*;|\[Test(?:Fixture|Class)\]|` +
				`(?:\[(?:Test|TestCase|TestMethod|Fact|Theory)\b[^{;]*|(?:(?:public|private|static)\s+)+void\s+Demo\s*\([^{;]*)\{`,
			before: "using System; using System.Collections; using System.Collections.Generic; using System.Linq; " +
				"using System.Numerics; using System.Text; ",
		}},
	},
	javascript,

	// Types are not checked, since those of a demo are seldom at hand. Only a tsc before 5.6 insists.
	nodeFamily("TypeScript", ".ts .mts .cts", "--enable-source-maps hilo_solution.js", "",
		tsc+" --noCheck", "node --no-warnings hilo_strip.cjs", tsc),
	{
		name:       "Go",
		extensions: ".go",
		literals:   cLiterals + `|` + backQuoted,
		definition: `\bfunc\s*(?:\([\w\s]*?\*?\s*(?P<type>\w+)\s*\)\s*)?` + functionName + oneParameter,
		method:     "new(%s).%s",
		cause:      `(?m)^((?:panic|fatal error): .*)`,
		sample:     "func getMoneyAmount(n int) int { return 0 }",
		toolchains: []layer{{
			erase:  `\bpackage[ \t]+[\pL\w]+;?`,
			before: "package main;",
			build:  "go build -o program.exe {file}",
			run:    executable,
		}},
		program: asItIs,
		function: layer{
			erase: `\bfunc\s+(main)\s*\(`,
			word:  "_",
			after: "\nfunc main() { hiloServe({callee}) }",
			build: "hilo_driver.go",
		},
		leetCode: goImports("bytes cmp container/heap container/list errors fmt log maps math math/big math/bits " +
			"math/rand os slices sort strconv strings sync time"),
	},
	{
		name:       "Rust",
		extensions: ".rs",
		literals:   slashComments + `|"(?:\\(?s:.)|[^"\\])*"|` + character,
		definition: `\bfn\s+` + functionName + oneParameter,
		scope:      `\bmod\s+(?P<module>\w+)\s*$|\bimpl\b(?:[^:]*|\s+\w+::)\b(?P<type>\w+)\s*$`,
		method:     "%s::%s",
		cause:      `(?:panicked at (?:.*:\n|')|fatal runtime error: )(.*)`,
		sample:     "fn get_money_amount(n: i32) -> i32 { 0 }",
		toolchains: []layer{{build: "rustc --edition=2021 --crate-name=solution --cap-lints=allow -O -o program.exe {file}", run: executable}},
		program:    asItIs,
		function: layer{
			// A file from a larger crate takes Solution, traits, and helpers for other problems, from there.
			erase: `(?m)^use\s+(?:crate|super)::[^;]*;|(?:^impl\s+(?:crate|super)::[\w:]+\s+for\b|(?:\bpub\s+)?\bfn\s+main\s*\()[^{;]*\{`,
			// The order of items does not matter in Rust, and a file's own Solution hides the driver's.
			after: "\nmod hilo_driver; use hilo_driver::*; fn main() { hilo_serve({callee}) }",
		},
		leetCode: []layer{{
			erase: `(?m)^(?:use\s+(?:[a-rt-z]|s[^t])|extern\s+crate\b)[^;]*;`,
			after: "\nuse std::collections::*;",
		}},
	},
	{
		name:       "Ruby",
		extensions: ".rb",
		literals:   `#.*|(?ms:^=begin.*?^=end)|` + doubleQuoted + `|` + singleQuoted,
		definition: `\bdef\s+(?:self\.)?` + functionName + `(?:` + oneParameter + `|(?m: +\w+\s*$))`,
		scope:      `^\s*(?:class|module)\s+(?P<type>\w+)|^\s*class\s*<<`,
		indented:   true,
		cause:      `': (.* \(\w*(?:Error|Exception)\))`,
		sample:     "def get_money_amount(n) 0 end",
		toolchains: []layer{{build: "ruby -c {file}", run: "ruby"}},
		program:    []layer{{run: "{file}", perN: true}},
		function: layer{
			// A demo of one line is left out, since it could be slow or leave state behind.
			erase: `(?m)^(?:p|pp|puts|print)\b.*\b` + leetCodeName + `\(.*\)[ \t]*$`,
			run:   "hilo_driver.rb {folder} {function}",
		},
	},
}

var javascript = nodeFamily("JavaScript", ".js .mjs .cjs", "{file}", ".mjs", "node --check {file}")

// cFamily returns C or C++, which differ only in their compilers.
func cFamily(name, extensions string, compilers ...string) Language {
	// Even in the fast build, an index outside a vector and an endless recursion are crashes.
	const flags = " -w -O2 -D_GLIBCXX_ASSERTIONS -fno-optimize-sibling-calls -iquote {folder} -idirafter . -o program.exe {file} -lm"
	return Language{
		name:       name,
		extensions: extensions,
		literals:   `(?ms:^#if 0\b.*?^#(?:else|endif))|` + cLiterals,
		definition: `(?:(?P<type>\w+)\s*::\s*)?` + functionName + oneParameter + `[\w\s>-]*\{`,
		scope:      `\b(?:class|struct)\s+(?P<type>\w+)|\bnamespace\b\s*(?P<module>[\w:]*)\s*$|\bextern\s*"`,
		method:     "std::make_unique<%s>()->%s",
		cause:      `(runtime error: .*|Assertion .* failed|what\(\): .*|ERROR: AddressSanitizer: (?:SEGV|FPE|[a-z-]+))`,
		sample:     "int getMoneyAmount(int n) { return n / INT_MAX; }",
		toolchains: toolchainsOf(compilers, flags, executable),
		program:    asItIs,
		function: layer{
			build: "-include ./hilo_driver.h",
			after: "\nstatic hilo_answer hilo_call(hilo_number hilo_n) { return {callee}(hilo_n); }",
		},
		leetCode: []layer{{
			erase: `#\s*include\s*(?:"[^"]*"|<(?:gtest|catch2|doctest)/.*>)|` +
				`(?:\b\w+\s+main|\bTEST\w*)\s*\([^{;]*\{`,
			build: "-DHILO_SUPPLY",
		}},
		checks: "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all",
	}
}

// importStatement matches one import of an ES module.
const importStatement = `(?m)^[ \t]*import\b[^"(;]*"[^"]*";?`

const tsc = "tsc --target es2022 --module commonjs --sourceMap --skipLibCheck {file}"

// nodeFamily returns JavaScript, or a language that its compilers turn into it. Node runs a program by the
// words of run. An ES module needs its own extension, unless a compiler sees to that.
func nodeFamily(name, extensions, run, moduleExtension string, compilers ...string) Language {
	return Language{
		name:       name,
		extensions: extensions,
		literals:   slashComments + `|` + doubleQuoted + `|` + singleQuoted + `|` + backQuoted,
		// An assignment that declares nothing counts only if it is of a function, and does not just wrap or export one.
		definition: `\b(?:const|let|var)\s+` + functionName + `\s*[:=]|(?:(?P<type>\w+)\.prototype\.)?` + functionName +
			`(?:\s*=\s*(?:function\b|\(|\w+\s*=>)|` + oneParameter + `(?:\s*:[\w |]+)?\s*\{)`,
		scope:      `\bclass\s+(?P<type>\w+)`,
		cause:      `(?m)^(\w*Error\b.*)`,
		sample:     "function getMoneyAmount(n) { return 0; }",
		toolchains: toolchainsOf(compilers, "", "node"),
		program: []layer{
			{run: run, perN: true},
			{when: importStatement + `|^(?:export|(?:for |(?:const|let|var) [^=]*= *\(?)?await)\b|\bimport\.meta\b`, extension: moduleExtension},
		},
		function: layer{
			// The driver runs the file as a script, which can neither import nor export. A demo of one
			// line is left out, since it could be slow or leave state behind.
			erase: importStatement + `|^[ \t]*export\b(?:\s*\{[^}]*\}|\s+default\b)?|` +
				`^(?:console\.\w+|assert[.\w]*)\(.*\b` + leetCodeName + `\(.*\);?[ \t]*$`,
			run: "hilo_driver.cjs {folder} {function}",
		},
	}
}

// goImports returns layers that take out a demo, tests and all imports, and then import those of some
// packages that are still used. Go allows no import that is not.
func goImports(packages string) []layer {
	layers := []layer{{erase: `\bimport\s*(?:\([^)]*\)|.*)|\bfunc\s+(?:_|Test\w*|Benchmark\w*)\s*\([^{]*\{`}}
	for name := range strings.FieldsSeq(packages) {
		layers = append(layers, layer{when: `\b` + path.Base(name) + `\.[A-Z]`, before: ` import "` + name + `";`})
	}
	return layers
}

// toolchainsOf returns a toolchain for each of some compilers, which take the same flags and whose results run alike.
func toolchainsOf(compilers []string, flags, run string) (all []layer) {
	for _, compiler := range compilers {
		all = append(all, layer{build: compiler + flags, run: run})
	}
	return all
}
