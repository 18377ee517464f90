package input

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
)

// A version is the numbers of a release, and a suffix such as -rc.1 or .post2.
type version struct {
	release string // It starts with the epoch.
	written string // This is the suffix as its label has it.

	// These are two readings of the suffix, in words, numbers and the marks below. The first gives
	// the order. The second is that of PEP 440, if it has one, and may contradict the first.
	suffix, pep string
}

// Versions are compared by their sort keys, byte by byte. These marks stand for the parts that are
// no word or number, from the lowest to the highest. Dashes, digits and letters come in that order
// between point and final, as SemVer has them.
const (
	development = "!" // 1.0.dev1 precedes 1.0a1, and 1.0a1.dev1 precedes 1.0a1.
	end         = "#" // 1.0-alpha precedes 1.0-alpha.1.
	point       = "," // 1.0-a.c precedes 1.0-a-b.
	final       = "{" // It is the suffix of the release itself.
	patch       = "}" // 1.0.post1 and 1.0-p1 follow 1.0.
)

var (
	// What follows a + is left out, since SemVer gives builds no order.
	versionForm = spec.Pattern(`^v?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-._](?:final|ga|release)|([-._~a-z0-9]*))(?:\+.*)?$`)

	pepSuffix = spec.Pattern(`^(?:[-._]?(alpha|beta|preview|pre|rc|a|b|c)[-._]?(\d*))?` +
		`(-(\d+)|[-._]?(?:post|rev|r)[-._]?(\d*))?([-._]?dev[-._]?(\d*))?$`)

	// A dash and a number may start a revision of a release, as from Debian or git describe,
	// unless a point follows as in SemVer's 1.0.0-0.3.7.
	revisionSuffix = spec.Pattern(`^-\d+([^.\d]|$)`)

	// The usual words for a patch make no pre-release.
	patchWord = spec.Pattern(`^(?:post|rev|r|p|pl|patch|sp|hotfix)([^a-z]|$)`)

	points    = spec.Pattern(`[._~]+`)
	digitRun  = spec.Pattern(`\d+`)
	lastZeros = spec.Pattern(`(\.0+)+$`)
)

// parseVersion reads a version in lower case. It reports false for any other text, and for a version
// such as 1.1.1a or 9.6p1, whose letters no standard places.
func parseVersion(text string) (v version, ok bool) {
	m := versionForm().FindStringSubmatch(text)
	if m == nil || len(m[3]) == 1 {
		return v, false
	}
	v = version{release: "0" + m[1] + "." + m[2], written: m[3], pep: pepReading(m[3])}
	if !v.hasDash() {
		v.suffix = v.pep
		return v, v.pep != ""
	}

	v.suffix = patchWord().ReplaceAllString(points().ReplaceAllString(v.written[1:], point), patch+"$1")
	if revisionSuffix().MatchString(v.written) {
		v.pep = patch + point + v.suffix
		return v, strings.Contains(m[2], ".") // Without a point it is more likely a date such as 31-01-2024, or a span.
	}
	if strings.HasPrefix(v.written, "-pre") {
		v.pep = "" // With a dash, as in .NET, previews come before all release candidates.
	}
	return v, true
}

// hasDash reports whether the suffix starts as SemVer's do, or with Debian's tilde.
func (v version) hasDash() bool { return strings.IndexAny(v.written, "-~") == 0 }

// pepReading reads a suffix as PEP 440 does, or returns "". A number that is left out is 0.
func pepReading(suffix string) (reading string) {
	m := pepSuffix().FindStringSubmatch(suffix)
	if m == nil {
		return ""
	}
	if m[1] != "" {
		stage := map[byte]string{'a': "alpha", 'b': "beta"}[m[1][0]]
		reading = cmp.Or(stage, "rc") + point + "0" + m[2]
	}
	if m[3] != "" {
		reading += patch + point + "0" + m[4] + m[5]
	}
	if m[6] != "" {
		reading += development + "0" + m[7]
	}
	return cmp.Or(reading, final)
}

// sortKey returns the key of a release with a reading of a suffix. Each number in it starts with
// its length, so that rc2 precedes rc10.
func sortKey(release, reading string) string {
	return digitRun().ReplaceAllStringFunc(lastZeros().ReplaceAllString(release, "")+" "+reading+end, func(digits string) string {
		digits = strings.TrimLeft(digits, "0")
		return fmt.Sprintf("%09d%s", len(digits), digits)
	})
}
