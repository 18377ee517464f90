package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
)

// A version is the numbers of a release, and a suffix such as -rc.1 or .post2.
// Each part is a list of tokens, so that comparing them is a total order.
type version struct {
	release []token // It starts with the epoch, and has no zeros at its end.
	suffix  []token

	// The suffix as PEP 440 reads it, or nil if that cannot. It may contradict suffix.
	pep []token

	written string // This is the suffix as its label has it.
}

// A token is a word, a number or a dash. Tokens are ordered by rank, and then by their text.
type token struct {
	rank rank
	text string // A number starts with its length, so that its text sorts as it does.
}

type rank int

const (
	development rank = iota // 1.0.dev1 precedes 1.0a1, and 1.0a1.dev1 precedes 1.0a1.
	end                     // 1.0-alpha precedes 1.0-alpha.1.
	number                  // 1.0-alpha.1 precedes 1.0-alpha.beta.
	word                    // A word that starts a suffix makes a pre-release.
	afterDash               // A number that a dash joins to a word makes that longer, so 1.0-rc-1 follows 1.0-rc.x.
	dash                    // Any other dash joins its two sides too, so 1.0-a-b follows 1.0-a.c.
	afterLetter             // A number may also touch its word, and 1.0-rc1 follows 1.0-rc-x.
	final                   // It is the suffix of the release itself.
	patch                   // 1.0.post1 and 1.0-p1 follow 1.0.
)

var (
	// What follows a + is left out, since SemVer gives builds no order.
	versionForm = spec.Pattern(`^v?(?:(\d+)!)?(\d+(?:\.\d+)*)([-._~a-z0-9]*)(?:\+.*)?$`)
	tokenForm   = spec.Pattern(`(-?)(?:(\d+)|([a-z]+)(?:(-?)(\d+))?)`)

	pepSuffix = spec.Pattern(`^(?:[-._]?(alpha|beta|preview|pre|rc|a|b|c)[-._]?(\d*))?` +
		`(?:(-)(\d+)|[-._]?(post|rev|r)[-._]?(\d*))?(?:[-._]?(dev)[-._]?(\d*))?$`)

	// A dash and a number may start a revision of a release, as from Debian or git describe,
	// unless a point follows as in SemVer's 1.0.0-0.3.7.
	revisionSuffix = spec.Pattern(`^-(\d+)([^.\d].*)?$`)
	finalSuffix    = spec.Pattern(`^[-._](final|ga|release)$`)

	// Such suffixes as -a1 and -b2 may stand for alpha and beta.
	shortPreRelease = spec.Pattern(`^-[ab]\d+$`)
)

// parseVersion reads a version in lower case. It reports false for any other text, and for a version
// such as 1.1.1a or 9.6p1, whose letters no standard places.
func parseVersion(text string) (version, bool) {
	m := versionForm().FindStringSubmatch(text)
	if m == nil {
		return version{}, false
	}
	v := version{release: tokens("0" + m[1] + "." + m[2])}
	for len(v.release) > 0 && v.release[len(v.release)-1] == numberToken("0") {
		v.release = v.release[:len(v.release)-1]
	}

	suffix := finalSuffix().ReplaceAllString(m[3], "")
	v.written = suffix
	v.pep = pepTokens(suffix)
	switch {
	case len(suffix) == 1:
		return v, false
	case !v.hasDash():
		v.suffix = v.pep
		return v, v.pep != nil
	}

	v.suffix = semverTokens(suffix)
	if revisionSuffix().MatchString(suffix) {
		// Without a point it is more likely a date such as 31-01-2024, or a span.
		if !strings.Contains(m[2], ".") {
			return v, false
		}
		v.pep = slices.Concat([]token{{rank: patch}}, v.suffix)
	}
	if strings.HasPrefix(suffix, "-pre") {
		v.pep = nil // With a dash, as in .NET, previews come before all release candidates.
	}
	return v, true
}

// hasDash reports whether the suffix starts as SemVer's do, or with Debian's tilde.
func (v version) hasDash() bool { return strings.IndexAny(v.written, "-~") == 0 }

// unifyStages makes -a1 and -b2 an alpha and a beta, in a list that also has a pre-release such as
// 1.0a3, which only PEP 440 can read. In any other list they keep the place that SemVer gives them.
func unifyStages(versions []version) {
	needsPEP := func(v version) bool { return !v.hasDash() && v.suffix[0].rank == word }
	if !slices.ContainsFunc(versions, needsPEP) {
		return
	}
	for i, v := range versions {
		if shortPreRelease().MatchString(v.written) {
			versions[i].suffix = v.pep
		}
	}
}

// semverTokens reads a suffix as SemVer does, with two exceptions. A number within a word counts
// as a number, so that rc2 precedes rc10. And the usual words for a patch make no pre-release.
func semverTokens(suffix string) []token {
	list := append(tokens(suffix), token{rank: end})
	if slices.Contains([]string{"post", "rev", "r", "p", "pl", "patch", "sp", "hotfix"}, list[0].text) {
		list[0] = token{rank: patch}
	}
	return list
}

// pepTokens reads a suffix as PEP 440 does, or returns nil.
func pepTokens(suffix string) []token {
	m := pepSuffix().FindStringSubmatch(suffix)
	if m == nil {
		return nil
	}
	if suffix == "" {
		return []token{{rank: final}}
	}
	var list []token
	if m[1] != "" {
		stage := map[byte]string{'a': "alpha", 'b': "beta"}[m[1][0]]
		list = append(list, token{word, cmp.Or(stage, "rc")}, numberToken(m[2]))
	}
	if m[3] != "" || m[5] != "" {
		list = append(list, token{rank: patch}, numberToken(m[4]+m[6]))
	}
	if m[7] != "" {
		list = append(list, token{rank: development}, numberToken(m[8]))
	}
	return append(list, token{rank: end})
}

// tokens returns the words and numbers of a text, and the dashes that join them. SemVer parts
// identifiers only at points, so a token's rank has to say how it is joined to the one before.
func tokens(text string) (list []token) {
	for _, m := range tokenForm().FindAllStringSubmatch(text, -1) {
		dashBefore, digits, letters, dashWithin, wordDigits := m[1], m[2], m[3], m[4], m[5]
		if dashBefore != "" && len(list) > 0 {
			list = append(list, token{rank: dash})
		}
		if digits != "" {
			list = append(list, numberToken(digits))
			continue
		}
		list = append(list, token{word, letters})
		switch {
		case dashWithin != "":
			list = append(list, token{afterDash, numberToken(wordDigits).text})
		case wordDigits != "":
			list = append(list, token{afterLetter, numberToken(wordDigits).text})
		}
	}
	return list
}

// unifyNumbers makes rc2, rc-2 and rc.2 the same, as PEP 440 has them, in a list that numbers a word
// in more than one way. No one order serves all lists, since SemVer puts rc.x between them.
func unifyNumbers(versions []version) {
	lastWay := map[token]rank{}
	isMixed := map[token]bool{}
	for _, v := range versions {
		for i := 1; i < len(v.suffix); i++ {
			before, t := v.suffix[i-1], v.suffix[i]
			if !t.isNumber() {
				continue
			}
			if way, ok := lastWay[before]; ok && way != t.rank {
				isMixed[before] = true
			}
			lastWay[before] = t.rank
		}
	}
	for _, v := range versions {
		for _, list := range [][]token{v.suffix, v.pep} {
			for i := 1; i < len(list); i++ {
				if list[i].isNumber() && isMixed[list[i-1]] {
					list[i].rank = number
				}
			}
		}
	}
}

func (t token) isNumber() bool {
	return t.rank == number || t.rank == afterDash || t.rank == afterLetter
}

// numberToken returns the token of a number of any length. No digits count as 0.
func numberToken(digits string) token {
	digits = strings.TrimLeft(digits, "0")
	return token{number, fmt.Sprintf("%09d%s", len(digits), digits)}
}

func compareTokens(a, b []token) int {
	return slices.CompareFunc(a, b, func(x, y token) int {
		return cmp.Or(cmp.Compare(x.rank, y.rank), strings.Compare(x.text, y.text))
	})
}

func (v version) compare(w version) int {
	return cmp.Or(compareTokens(v.release, w.release), compareTokens(v.suffix, w.suffix))
}
