package judge

import (
	"os"
	"regexp"
	"strings"
)

var python = Language{
	name:          "Python",
	extensions:    []string{".py", ".py3"},
	literals:      `#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|` + doubleQuoted + `|` + singleQuoted,
	function:      `\bdef\s+` + functionName + `\s*\((?:\s*(?:self|cls)\s*,)?` + oneParameter + `\)`,
	scope:         `^\s*class\s+(?P<type>\w+)`,
	stdin:         `\binput\s*\(|\bstdin\b|\bopen\(0\)`,
	indented:      true,
	noise:         `Traceback |  File "<string>"|    f = '` + copyName + `|    +~+\^`,
	cause:         `(?m)^([\w.]*(?:Error|Exception)\b.*)`,
	innermostLast: true,
	recipe:        pythonRecipe,
}

func pythonRecipe(s Source, o buildOptions) recipe {
	const file = copyName + ".py"
	interpreter := firstInstalled("python3", "python", "py")
	r := recipe{
		Files: map[string]string{},
		Build: []string{interpreter, "-c", "f = '" + file + "'; compile(open(f, 'rb').read(), f, 'exec')"},
		Run:   []string{interpreter, file},
		// The file may import its neighbours, but no cache may be written among them.
		Env: []string{"PYTHONDONTWRITEBYTECODE=1", "PYTHON_COLORS=0"},
	}
	if o.Call == nil {
		path := strings.TrimPrefix(os.Getenv("PYTHONPATH")+string(os.PathListSeparator)+s.dir, string(os.PathListSeparator))
		r.Env = append(r.Env, "PYTHONPATH="+path)
	} else {
		// LeetCode also takes Python 2, whose debugging prints have no brackets.
		s.overwrite(`(?m)(?:^|:)[ \t]*(print[ \t]+[^(=\s].*)`, "pass")
		r.Files["hilo_driver.py"] = template("driver.py")
		r.Run = []string{interpreter, "hilo_driver.py", s.dir, o.Call.String()}
		r.Driven = true
	}
	// The copy is in UTF-8, whatever encoding a comment declares.
	r.Files[file] = regexp.MustCompile(`(?m)^#.*coding[:=].*`).ReplaceAllString(s.text, "")
	return r
}
