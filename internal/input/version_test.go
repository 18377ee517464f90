package input

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sorted returns the labels in the order of their versions.
func sorted(labels []string) (list []string, err error) {
	_, rows, err := sortVersions(labels)
	for _, row := range rows {
		list = append(list, labels[row])
	}
	return list, err
}

func TestVersions(t *testing.T) {
	for _, text := range []string{
		"3.0.0 3.2.0 3.10.0 3.11.0a1 3.11.0b2 3.11.0rc2 3.11.0rc10 3.11.0",
		"1.0.0-alpha 1.0.0-alpha.1 1.0.0-beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 1.0.0 v1.0.1",
		"go1.9 go1.10beta1 go1.10rc1 go1.10 go1.10.1",
		"python3-app-1.9.0.tar.gz python3-app-1.10.0-rc1.tar.gz python3-app-1.10.0.tar.gz",
		"v6.9 v6.10-rc2 v6.10-rc10 v6.10",
		"build-9 build-10 build-100",
		"nightly-2024-1-9 nightly-2024-1-10 nightly-2024-10-1",
		"1.9.0 2.0.0-0.3.7 2.0.0-alpha 2.0.0-alpha.1 2.0.0-alpha.beta 2.0.0-beta 2.0.0-x.7.z.92 2.0.0 2.0.1+build.5",
		"1.dev0 1.0.dev456 1.0a1 1.0a2.dev456 1.0a12.dev456 1.0a12 1.0b1.dev456 1.0b2 1.0b2.post345.dev456 1.0b2.post345 " +
			"1.0c1.dev456 1.0rc1 1.0pre2 1.0 1.0.post456.dev34 1.0.post456 1.0.15 1.1.dev1 1!0.1",
		"1.0.dev1.zip 1.0a1.dev1.zip",
		"5.1.3 5.1.4-rc1 5.1.4 5.1.4-p1 5.1.4-p2 5.1.4-p10 5.1.5 5.1.5-r1 5.1.6 5.1.6-post1",
		"8.0.0-preview.7 8.0.0-rc.1 8.0.0",
		"1.0.0-canary.2 1.0.0-dev.1 1.0.0-rc.1 1.0.0",
		"1.0a1 1.0-a2 1.0alpha3 1.0~rc1 1.0.Final",
		"1.0.0-a2 1.0.0-a2.x 1.0.0-b1 1.0.0-b1.2 1.0.0-b2 1.0.0",
		"1.2.3-9 1.2.3-10 1.2.4 1.2.99999999999999999999",

		// A shared end that belongs to the pre-releases counts.
		"1.0.0-alpha.a.b 1.0.0-alpha.b",
		"v1.0.0-alpha.1.fix v1.0.0-alpha.fix",
		"1.0.0-alpha.a.fix+linux 1.0.0-alpha.fix+linux",
		"1.0.0-alpha 1.0.0-pre-alpha",
		"1.0.0-alpha.a.b.tar.gz 1.0.0-alpha.b.tar.gz",
		"app-1.0.0-alpha.1.beta.zip app-1.0.0-alpha.beta.zip",

		// A shared end that is a name does not.
		"1.0.0-rc.tar.gz 1.0.0-rc.1.tar.gz",
		"1.0.0-rc.linux 1.0.0-rc.1.linux",
		"1.0.0-rc.ext 1.0.0-rc.1.ext 1.0.0.ext",
		"app-1.0.0-rc.ext app-1.0.0-rc.1.ext",
		"lib-1.0.0-rc.a lib-1.0.0-rc.1.a lib-1.0.0.a",
		"1.0.0-rc-alpine 1.0.0-rc.1-alpine 1.0.0-alpine",
		"1.0.0-rc1-SNAPSHOT 1.0.0-SNAPSHOT",
		"1.0.0-1.el9 1.0.0-1.1.el9",

		// A dash or a number within a word is a part of it.
		"1.0.0-alpha.c 1.0.0-alpha-b 1.0.0-alphab 1.0.0 1.0.0-hotfix-login",
		"1.0.0-rc.x 1.0.0-rc-x 1.0.0-rc2.x 1.0.0-rc10.x",
		"1.0.0-rc1.x 1.0.0-rc1-b.x",
		"1.0.0-rc.x 1.0.0-rc-2.x 1.0.0-rc-10.x 1.0.0-rc-x",
		"8.0-milestone-2 8.0-rc-2 8.0-rc-10 8.0",

		// A list may number one word in several ways.
		"1.0.0-rc1 1.0.0-rc.2 1.0.0rc3 1.0.0-rc-4 1.0.0-rc10",
		"1.0.0-rc1 1.0.0-rc-2",
		"1.0-p1 1.0.post2 1.0-patch-3",
	} {
		want := strings.Fields(text)
		labels := slices.Clone(want)
		random := rand.New(rand.NewPCG(1, 1))
		for range 20 {
			random.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
			if got, err := sorted(labels); !slices.Equal(got, want) {
				t.Fatalf("%v, %v; want %v", got, err, want)
			}
		}
		if warning := labelWarning(want); warning != "" {
			t.Errorf("%v: %v", want, warning)
		}
	}
}

// semverOrder compares the identifiers of two pre-releases by rule 11 of SemVer 2.0.0.
func semverOrder(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		m, xErr := strconv.Atoi(x)
		n, yErr := strconv.Atoi(y)
		switch {
		case xErr == nil && yErr == nil:
			return cmp.Compare(m, n)
		case xErr == nil:
			return -1
		case yErr == nil:
			return 1
		}
		return strings.Compare(x, y)
	})
}

// What the labels share depends on the list, so each pair is sorted as a list of its own.
func TestEveryPairOfPreReleases(t *testing.T) {
	for _, c := range []struct{ form, identifiers string }{
		{"1.0.0-%s", "2 10 x x-y fix"},
		{"1.0.0-%s", "x x1 x2 x-y x1-y"},
		{"1.0.0-%s", "x x-1 x-2 x-y"},
		{"1.0.0-%s", "a1 ab b1 b1-x b2 b2x"},
		{"v1.0.0-%s+build.x", "2 x fix"},
		{"app-1.0.0-%s.tar.gz", "2 x y gamma"},
	} {
		identifiers := strings.Fields(c.identifiers)
		var all []string
		for _, first := range identifiers {
			// A number that stands alone may be a revision, which is refused.
			if first[0] > '9' {
				all = append(all, first)
			}
			for _, second := range identifiers {
				all = append(all, first+"."+second)
				for _, third := range identifiers {
					all = append(all, first+"."+second+"."+third)
				}
			}
		}
		slices.SortFunc(all, semverOrder)
		for i, older := range all {
			for _, newer := range all[i+1:] {
				want := []string{fmt.Sprintf(c.form, older), fmt.Sprintf(c.form, newer)}
				if got, err := sorted([]string{want[1], want[0]}); !slices.Equal(got, want) {
					t.Fatalf("%v, %v; want %v", got, err, want)
				}
			}
		}
	}
}

func TestDoubtIsRefused(t *testing.T) {
	for want, texts := range map[string][]string{
		"the same version":    {"1.2 1.2.0", "1.0+a 1.0+b", "1.0rc1 1.0-rc.1"},
		"whose place is sure": {"1.1.1 1.1.1a", "9.6 9.6p1", "1.0 latest", "1.5G 512M", "01-02-2024 15-01-2023"},
		"is in doubt":         {"1.0 1.0-2", "v1.2 v1.2-4-gabc1234", "1.0.0-dev.1 1.0.0-alpha.1", "1.0-rc1 1.0-rc1.dev1 1.0", "1.0.0-a2 1.0.0-alpha.1"},
	} {
		for _, text := range texts {
			if _, _, err := sortVersions(strings.Fields(text)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"3.0.0 3.1.0 3.10.0 3.11.0 3.2.0":  `out of order, as "3.11.0" comes before "3.2.0"`,
		"3.10 3.11 3.8 3.9":                `out of order, as "3.11" comes before "3.8"`,
		"3.1 3.10.post1 latest 3.2":        `out of order, as "3.10.post1" comes before "3.2"`,
		"1 10 100 2":                       `out of order, as "100" comes before "2"`,
		"0.5 0.75 0.25":                    `out of order, as "0.75" comes before "0.25"`,
		"2024-01-05 2024-03-01 2024-02-01": `out of order, as "2024-03-01" comes before "2024-02-01"`,
		"30 20 10":                         `out of order, as "30" comes before "20"`,
		"0.75 0.5 0.25":                    "out of order",
		"1.12.0 1.3.0":                     "out of order",
		"2024-03-01 2024-02-01":            "out of order",
		"1.0,1.1,1.2":                      "one label a line",
		`{ "1.0", "1.1" }`:                 "a line of JSON",
		"1.0":                              "",
		"0.25 0.5 0.75":                    "",
		"3.8 3.9 3.10":                     "",
		"3.9 3.11":                         "",
		"1.0 1.0-2 1.1":                    "",
		"pear apple quince":                "",
		"1a2b3c4 9f8e7d6 5c5c5c5":          "",
		"":                                 "",
	} {
		got := labelWarning(strings.Fields(text))
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func FuzzVersions(f *testing.F) {
	f.Add("a-1.10.tgz a-1.9rc1.tgz a-1.9.tgz")
	f.Fuzz(func(t *testing.T, text string) {
		labels := strings.Split(text, " ")
		labelWarning(labels)
		if _, rows, err := sortVersions(labels); err == nil && len(slices.Compact(slices.Sorted(slices.Values(rows)))) != len(labels) {
			t.Fatal(rows)
		}
	})
}
