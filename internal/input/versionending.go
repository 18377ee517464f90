package input

import (
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
)

var (
	// An ending starts with a separator and a word.
	endingWord = spec.Pattern(`[-._]\pL[\pL\d]*`)

	// PEP 440's .dev starts no ending, since it changes the order.
	devWord = spec.Pattern(`^\.dev\d*\b`)

	// This is SemVer's form of a pre-release, but for a release of two or more numbers.
	preRelease = spec.Pattern(`(?i)^v?\d+(\.\d+)+-[-.a-z\d]+(\+.*)?$`)

	// A single letter or the name of a stage is taken for a part of a pre-release.
	stageWord = spec.Pattern(`(?i)^[-.]([a-z]|alpha|beta|gamma|rc|pre|preview|dev|canary|nightly|next)\d*$`)

	// A type of file or a system shows that a label is more than a version.
	fileWord = spec.Pattern(`(?i)[-.](tar|t?gz|t?bz2?|t?xz|zst|zip|rar|[jwea]ar|whl|egg|gem|crate|nupkg|vsix|` +
		`deb|rpm|apk|ipa|pkg|dmg|msix?|exe|dll|so|dylib|appimage|snap|bin|elf|hex|wasm|img|iso|qcow2|` +
		`js|css|json|xml|ya?ml|toml|txt|csv|log|md|html|pdf|sh|py|sql|patch|diff|` +
		`linux|darwin|macos|windows|amd64|arm64|aarch64|x86|x64|noarch|(el|fc)\d+)\b`)
)

// endingOf returns the part of the labels' common end that is no part of their versions, such as
// .tar.gz or -alpine. The prefix is the name that all labels have before their versions.
//
// A word that all labels share may still belong to their pre-releases, and then it counts:
// 1.0.0-alpha.a.b precedes 1.0.0-alpha.b, although 1.0.0-alpha.a follows 1.0.0-alpha. A file's
// extension can have just the same form, so the words have to tell the two apart. Where each label
// is a pre-release up to and including a shared word, that word stays in the versions if
//
//   - it is a single letter or names a stage, or
//   - it follows a point, and the labels are versions with no sign of a name.
//
// Any other word after a dash names a variant, so 1.0.0-rc1-alpine precedes 1.0.0-alpine.
func endingOf(labels []string, prefix, common string) string {
	// arePreReleases reports whether all labels are pre-releases once the given end is removed.
	arePreReleases := func(end string) bool {
		return !slices.ContainsFunc(labels, func(label string) bool {
			return !preRelease().MatchString(strings.TrimSuffix(label[len(prefix):], end))
		})
	}
	beforeBuild, _, _ := strings.Cut(common, "+")
	hasName := prefix != "" && !strings.EqualFold(prefix, "v") || fileWord().MatchString(beforeBuild)
	onlyVersions := !hasName && arePreReleases("")

	for _, at := range endingWord().FindAllStringIndex(common, -1) {
		word := common[at[0]:at[1]]
		isDev := devWord().MatchString(common[at[0]:])
		isIdentifier := onlyVersions && word[0] == '.'
		isStage := stageWord().MatchString(word) && arePreReleases(common[at[1]:])
		if !isDev && !isIdentifier && !isStage {
			return common[at[0]:]
		}
	}
	return ""
}
