package order

import (
	"slices"
	"strings"
	"testing"
)

func TestVersions(t *testing.T) {
	for _, text := range []string{
		"3.0.0 3.2.0 3.10.0 3.11.0a1 3.11.0b2 3.11.0rc2 3.11.0rc10 3.11.0",
		"1.0.0-alpha 1.0.0-alpha.1 1.0.0-beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 1.0.0 v1.0.1",
		"go1.9 go1.10beta1 go1.10rc1 go1.10 go1.10.1",
		"python3-app-1.9.0.tar.gz python3-app-1.10.0-rc1.tar.gz python3-app-1.10.0.tar.gz",
		"v6.9 v6.10-rc2 v6.10-rc10 v6.10",
		"build-9 build-10 build-100",
		"nightly-2024-1-9 nightly-2024-1-10 nightly-2024-10-1",
	} {
		want := strings.Fields(text)
		labels := slices.Sorted(slices.Values(want))
		rows, err := Versions(labels)
		var got []string
		for _, row := range rows {
			got = append(got, labels[row])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v, %v; want %v", got, err, want)
		}
	}
	for _, text := range []string{"1.2 1.2.0", "1.1.1 1.1.1a", "9.6 9.6p1", "1.0 latest", "1.0 1.0-2"} {
		if _, err := Versions(strings.Fields(text)); err == nil {
			t.Errorf("%s is sorted", text)
		}
	}
}

func TestFault(t *testing.T) {
	for text, want := range map[string]string{
		"3.0.0 3.1.0 3.10.0 3.11.0 3.2.0":  "3.11.0 3.2.0",
		"3.10 3.11 3.8 3.9":                "3.11 3.8",
		"3.1 3.10.post1 latest 3.2":        "3.10.post1 3.2",
		"1 10 100 2":                       "100 2",
		"0.5 0.75 0.25":                    "0.75 0.25",
		"2024-01-05 2024-03-01 2024-02-01": "2024-03-01 2024-02-01",
		"0.25 0.5 0.75":                    "",
		"3.8 3.9 3.10":                     "",
		"30 20 10":                         "",
		"pear apple quince":                "",
		"1a2b3c4 9f8e7d6 5c5c5c5":          "",
	} {
		if a, b, found := Fault(strings.Fields(text)); found != (want != "") || found && a+" "+b != want {
			t.Errorf("%s: %s %s %v", text, a, b, found)
		}
	}
}

func FuzzVersions(f *testing.F) {
	f.Add("a-1.10.tgz a-1.9rc1.tgz a-1.9.tgz")
	f.Fuzz(func(t *testing.T, text string) {
		labels := strings.Split(text, " ")
		Fault(labels)
		if rows, err := Versions(labels); err == nil && len(slices.Compact(slices.Sorted(slices.Values(rows)))) != len(labels) {
			t.Fatal(rows)
		}
	})
}
