package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

func summary(f *spec.Table) string {
	return strings.ReplaceAll(fmt.Sprintf("%q%v%v%v%v", f.Labels, f.Cost, f.Pass, f.Fail, f.Weight), "[]", "")
}

func TestFiles(t *testing.T) {
	for want, texts := range map[string][]string{
		"[8 24 12 6]": {
			"8\n24\n12\n6\n", "8 24  12 6", "8,24,12,6", "8, 24, 12, 6,", "8;24;12;6", "8\t24\t12\t6", "[8, 24, 12, 6]",
			"# prices\n\n8 # first\n 24\n\"12\"\n6,\n", "Cost\n8\n24\n12\n6", "8s 24s 12s 6s", "$8\n$24\n$12\n$6",
			"$8.00 USD\n$24.00 USD\n$12.00 USD\n$6.00 USD", "8 R$\n24 R$\n12 R$\n6 R$",
		},
		"[0.5 1200.25]": {"0.5\n1200.25", "0,5 1200,25", "0,5, 1200,25", ",5\n1200,25", "0,5;1.200,25", "cost\n0,5\n1200,25", "cost\n.5\n\"1,200.25\"", "price\n5e-1\n1 200.25"},
		"[1234 0.5]":    {"cost\n1.234\n0,5", "cost\n1,234\n0.5"},
		"[1.234 0.5]":   {"cost\n1,234\n0,5", "1.234\n0.5"},
		"[90 5400 0]":   {"90s\n1h30m\n0", "1.5 min\n1:30:00\n0", "90\n1h 30m\n0s"},
		`["007" "v1.10"][8.5 24]`: {
			"label,cost\n007,8.5\nv1.10,24",
			"Note,COST (s),Commit\n\"a, \"\"b\"\"\nc\",8.5,007\n,24,v1.10\n",
			"Build cost report\nCost\n\nversion;cost;\n007;8,5;\n;;\n# 9;9\nv1.10;24;\n",
			"sep=;\n\"size\";\"price\"\n\"007\";\"8,5\"\n\"v1.10\";\"24\"",
			"thing\tcost_ms\n007\t8.5\nv1.10\t24", "commit   cost\n007   8.5\nv1.10 24", "label, cost\n 007 , 8.5\nv1.10, 24",
			"```\n| label | cost |\n|---|--:|\n| 007 | 8.5 |\n| v1.10 | 24 |\n```",
		},
		`["#1" "#2"][3 4]`:      {"build,cost\n#1,3\n#2,4"},
		`[" a " "5\" x"][3 4]`:  {"label,cost\n\" a \",3\n5\" x,4"},
		`["a"][1][2][0.25]`:     {"Fail,weight,label,pass cost\n2,25%,a,1"},
		"there are no prices":   {"", "# only\n", "label,cost\n"},
		"line 2, column 1: \"x": {"8\nx\n", "8\nxy\n9"},
		"line 1, column 3: \"x": {"8 9 x"},
		"column 2: the number":  {"8,,9"},
		"may be the thousands":  {"1 000 2 000"},
		"in different units":    {"pass (min),fail (s)\n2,30", "pass,fail\n$2,30s"},
		"a spreadsheet's error": {
			"cost,label\n8,a\n#DIV/0!,b", "cost,label\n3,a\n#SPILL!,b\n4,c", "cost;label\n3;a\n#¡VALOR!;b", "cost\n3\n#Н/Д\n4", "cost\n3\n#HIÁNYZIK",
			"8\n#N/A\n12", "8\n#YOK\n12", "8 #スピル! 12", "8,#N/D,12", "cost,label\n3,a\n#####,b", "label,cost\n#REF!,3", "cost,label\n3,#NOM?",
		},
		`["v1" "v2"][3 4]`: {
			`"","cost"` + "\n\"v1\",3\n\"v2\",4", "Build,\"Cost\n(min)\"\nv1,3\nv2,4", "Title\n\"Build\nname\";\"Cost\nin\n(min)\";cost\nv1;;3\nv2;;4",
			"label,cost\nv1,CHF 3\nv2,4.00 CHF", "label;cost\nv1;R$ 3,00\nv2;R$4", "label;cost\nv1;3 zł\n#TODO\n#SEE ALSO\nv2;4 zł",
			"command,mean,stddev,parameter_n\n./b v1,3,0.1,v1\n./b v2,4,0.1,v2", "command,mean,stddev\nv1,3,0.1\nv2,4,0.1",
			"command, mean, parameter_n\nv1, 3, 10\nv2, 4, 20", "label;cost\nv1;3,€\nv2;4,€",
			"label,cost,cost_week\nv1,3,21\nv2,4,28",
		},
		"[3 4]":              {",cost\n0,3\n1,4", "cost\n3\n\n4", "3\n#TODO\n# REALLY?\n4"},
		`["Total" "b"][3 4]`: {",cost\nTotal,3\nb,4"},
		"[93784]":            {"cost\n1.02:03:04", "cost\n1-02:03:04"},
		"may be 1.2 or 1200": {"label,cost\na,1.200 €\nb,950 €", "label,cost (EUR)\na,1.200", "1.200\n950", "$1.200 USD\n$2.500 USD"},
		"is negative":        {"8\n-1"},
		"needs a header": {"a,8\nb,9", "1\t100\n2\t250", "1 100\n2 250", "1 2\n3 4",
			"n,time\n1,8\n2,24", "job,time,tries\na,5,\nb,6,2", "build,status\n101,ok", "a,n/a\nb,9", "a,8\nb,pending\nc,9", "v1.2,pending\nv1.3,9", "N/A\n8\n9", "n;time, s\n1;1,5",
		},
		`["101" "102"][1500 5400]`: {
			"build,duration\n101,25m\n102,1h30m", "Build,Time\n101,1500\n102,5400", "build duration\n101 1500\n102 5400",
			"Nightly\n\nRuns of 2024\nBuild;Status;Time (s)\n101;ok;1500\n102;ok;5400", "| id | took |\n|---|---|\n| 101 | 25m |\n| 102 | 90m |",
		},
		"[90 120]": {"duration\n90s\n2m"},
		`line 2, column 2: "pending" is not a number`: {"build,time\na,pending\nb,5"},
		"one price or several":                        {"1,5", "1h 30m"},
		"or a label and a price":                      {"1,8\n2,24\n3,12", "3,8\n2,24\n1,12"},
		"may be 1234 or 1.234":                        {"cost\n1,234\n5", "1,234, 2,000"},
		"may be 1.234 or 1234":                        {"label;cost\na;1.234"},
		"use one of them":                             {"cost\n1,5\n1.5"},
		"is not in $":                                 {"$5\n€6", "$5\n90s"},
		"has no unit":                                 {"cost (min)\n5\n90s"},
		"line 3, column 2: the cost is missing":       {"label,cost\na,1\nb,\nc,3", "label,cost\na,1\nb"},
		"line 2, column 1: the label is missing":      {"label,cost\n,1"},
		"line 2, column 3: the header has only":       {"label,cost\na,1,5"},
		"stands under no heading":                     {"label,cost,\na,1,5"},
		"a quote is never closed":                     {"cost,label\n1,\"a\n2,b", "label,cost,note\na,8,\"big\nb,24,x\nc,12,\"y\"\nd,6,z"},
		"is the cost too":                             {"cost,price\n1,2"},
		"go together":                                 {"label,pass\na,1"},
		"looks like a sum":                            {"label,cost\na,1\nTotal,1", ",cost\na,1\nTotal,1"},
		"may be a row or a comment":                   {"label,cost\na,1\n#b,2", "pr,commit,cost\n#101,abc,8\n,def,24", "label,cost\n//app:a,8\nlib,24"},
		"move the header up":                          {"a,1\nlabel,cost\nb,2", "5\ncost\n6", "a,8,x\nlabel,cost\nb,24", "8\n24\nlabel,cost\nb,24"},
	} {
		for _, text := range texts {
			f, err := ParsePrices(text)
			if err == nil && summary(f) != want {
				t.Errorf("%q reads as %s, want %s", text, summary(f), want)
			} else if err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%q: %v, want %s", text, err, want)
			}
		}
	}
}

func TestChoicesAreNoted(t *testing.T) {
	for text, want := range map[string]string{
		"90\n2m": "count as seconds", "Build,Time\na,1": `prices are taken from the column "Time"`, "a,b,cost\n1,2,3": `taken from the column "a"`,
		"cost\n3\n\n4\n\n": "line 3 is blank", "3\n\"\"\n4": "line 2 is blank", "pass,fail\n1,2\n,\n3,4": "line 3 is blank",
		"label,cost\na,1\nb,2\na,3": "rows 1 and 3 have the same label", "1.234\n5": "is read as 1.234, not as 1234",
	} {
		if f, err := ParsePrices(text); err != nil || len(f.Notes) != 1 || !strings.Contains(f.Notes[0], want) {
			t.Errorf("%q: %+v, %v", text, f, err)
		}
	}
}

func tryLabels(text string) (labels []string, err error) {
	err = core.Catch(func() { labels = parseLabels(text, strings.TrimFunc) })
	return labels, err
}

func TestLabels(t *testing.T) {
	for text, want := range map[string][]string{
		"a b\n\n #1 \n007":                   {"a b", "#1", "007"},
		"[\n  \"0.8.1\",\n  \"a\\\"b\"\n]\n": {"0.8.1", `a"b`},
		" [3.9, 3.10]":                       {"3.9", "3.10"},
		"[ci] a\nb [skip]":                   {"[ci] a", "b [skip]"},
		"[\"a\", 1]\n[\"a\", 2]":             {`["a", 1]`, `["a", 2]`},
	} {
		if got, err := tryLabels(text); !slices.Equal(got, want) {
			t.Errorf("%q reads as %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"[]":                  "no candidates",
		"[\n'a',\n'b'\n]":     "line 2: this starts as a JSON array",
		"[\"a\",\n\"b\"":      "line 2: this starts as a JSON array",
		"[\n1\n]\n[\n2\n]":    "line 4: this starts as a JSON array",
		"[1,\n{\"name\": 2}]": "item 2",
		`[""]`:                "item 1",
		`["a\u0000"]`:         "item 1",
	} {
		if _, err := tryLabels(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzLabels(f *testing.F) {
	f.Add("[\n\"a\", 1.10\n]")
	f.Fuzz(func(t *testing.T, text string) {
		labels, err := tryLabels(text)
		if err == nil && (len(labels) == 0 || slices.Contains(labels, "")) {
			t.Errorf("%q reads as %q", text, labels)
		}
	})
}

func FuzzPrices(f *testing.F) {
	for _, s := range []string{"8 24", "1,5\n0,5", "T\nlabel;cost;weight\n\"a\nb\";1.200,5;3%\n#x", "pass\tfail\n1h\t$2", "cost x\n1 \"a"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := ParsePrices(text)
		if err != nil {
			return
		}
		for _, column := range [][]hilo.Amount{file.Cost, file.Pass, file.Fail, file.Weight} {
			negative := slices.ContainsFunc(column, func(a hilo.Amount) bool { return a.Cmp(hilo.Amount{}) < 0 })
			if negative || column != nil && len(column) != file.Rows() || file.Labels != nil && len(file.Labels) != file.Rows() {
				t.Errorf("%q reads as %s", text, summary(file))
			}
		}
	})
}
