package judge

import (
	"slices"
	"strings"
)

var java = Language{
	name:       "Java",
	extensions: []string{".java"},
	literals:   slashComments + `|"""(?s:.*?)"""|` + doubleQuoted + `|` + character,
	function:   functionName + `\s*\(` + oneParameter + `\)[\w\s.,]*\{`,
	scope:      `\b(?:class|interface|enum|record)\s+(?P<type>[\pL\w$]+)`,
	stdin:      `\bSystem\s*\.\s*in\b`,
	noise:      `Note: |Picked up `,
	cause:      `Exception in thread "[^"]*" (.*)`,
	recipe:     javaRecipe,
}

const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.math.*; import javafx.util.*; "

func javaRecipe(s Source, o buildOptions) recipe {
	const file = copyName + ".java"
	// Without a package and a public class, a file may have any name and be in any folder.
	s.overwrite(`\b(package\s+[^;]*;)`, "")
	s.overwrite(`\b(public)\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\b`, "")
	r := recipe{
		Files:  map[string]string{file: s.text, "HiloDriver.java": template("HiloDriver.java")},
		Build:  []string{"javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", ".", file, "HiloDriver.java"},
		Driven: true,
	}
	if o.Call != nil && !o.Bare {
		// An import from outside the JDK is usually a helper for other problems, and is not needed.
		s.overwrite(`\b(import\s+(?:static\s+)?(?:[^j\s]|j[^a])[\w.*]*\s*;)`, "")
		r.Files[file] = javaImports + s.text
		r.Files["javafx/util/Pair.java"] = template("Pair.java")
		r.Build = append(r.Build, "javafx/util/Pair.java")
	}

	call := Function{Name: "main"}
	if o.Call != nil {
		call = *o.Call
	} else if mains := s.definitions(`\bvoid\s+(?P<name>main)\s*\(`); len(mains) > 0 {
		call = mains[0]
	}
	class := strings.Join(call.Types, "$")
	if class == "" { // Java names a class that is not declared after its file.
		class = copyName
	}
	r.Run = []string{"java", "-cp", ".", "HiloDriver", class, call.Name}
	if o.Call != nil {
		return r
	}

	// The driver loads a program anew for each n, so only the quick compiler pays for itself.
	r.Run = slices.Insert(r.Run, 1, "-XX:TieredStopAtLevel=1")
	// A program that uses one of these cannot share a JVM with the driver.
	if s.has(`\b(?:exit|halt|Thread|FileDescriptor)\b`) {
		r.Run = []string{"java", "-cp", ".", class}
		r.Driven = false
	}
	return r
}
