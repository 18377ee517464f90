package journal

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// An Identity is what gives the verdicts of a journal their meaning. Prices, budgets, declared
// ends and the like are not part of it, so they may change when a search goes on.
type Identity struct {
	Range  string `json:"range"`
	Labels string `json:"labels,omitempty"` // Labels is a hash of them.
	Test
	Find   string `json:"find"`
	Step   uint64 `json:"step"`
	Repeat int    `json:"repeat"`

	// Patches is a hash of those that each commit gets.
	Patches string `json:"patches,omitempty"`

	// Measure and Match say which number a probe gives, if any.
	Measure string `json:"measure,omitempty"`
	Match   string `json:"match,omitempty"`

	// Subset says that sets are probed. Sets and commits have no lasting values, so Labelled gives each label its own.
	Subset   bool                                   `json:"subset,omitempty"`
	Labelled func(label string) (x uint64, ok bool) `json:"-"`

	// AnyRepeat is set for a search that weighs each run by itself, and AnyTest for a person,
	// who can go on from any command.
	AnyRepeat bool `json:"-"`
	AnyTest   bool `json:"-"`

	// Sorted holds the labels if hilo has sorted them. A release may have put the same labels
	// in another order, so the verdicts of its journal then go by their labels.
	Sorted []string `json:"-"`
}

// A Test is the command to which verdicts belong. It is only compared, and never run.
type Test struct {
	Command     []string `json:"command,omitempty"`
	Shell       bool     `json:"shell,omitempty"`
	Placeholder *string  `json:"placeholder,omitempty"` // The placeholder is nil if it is the usual one.
	Build       string   `json:"build,omitempty"`
}

// isByHand reports whether t runs nothing.
func (t Test) isByHand() bool { return t.Command == nil && t.Build == "" }

// equal compares two tests as they read back from a journal, which has only UTF-8.
func (t Test) equal(other Test) bool { return slices.Equal(asRead(t), asRead(other)) }

// Digest returns a short name that only id has.
func (id Identity) Digest() string { return fmt.Sprintf("%.8x", sha256.Sum256(line(id))) }

// HashOf returns the Labels of an identity.
func HashOf(labels []string) string {
	if labels == nil {
		return ""
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.Join(labels, "\x00"))))
}

// claim fails unless the journal belongs to the search with the given identity.
func (c *Contents) claim(id Identity) error {
	own := c.Identity
	switch {
	case own.Range != id.Range:
		return another("range")
	case own.Labels != id.Labels && !c.renumber(id.Sorted):
		return another("list of labels")
	case own.Patches != id.Patches:
		return another("--patch or --carry")
	case own.Measure != id.Measure || own.Match != id.Match:
		return another("--measure or --match")
	case own.Subset != id.Subset:
		return another("kind of result")
	case id.Labelled != nil && !c.relabel(id.Labelled):
		return Refuse("one of its labels names nothing that is searched")
	case own.Find != id.Find:
		return another("--find")
	case own.Step != id.Step:
		return another("--step")
	case own.Repeat != id.Repeat && !id.AnyRepeat:
		return another("--repeat")
	}
	// A search by hand can go on with one command, and any search by hand.
	eitherByHand := c.Handed && (own.isByHand() || id.isByHand())
	switch {
	case id.AnyTest || eitherByHand || own.Test.equal(id.Test):
		return nil
	case own.Build != "" && id.Build == "":
		return Refuse("its verdicts are of builds by --build %q, and hilo runs nothing that a journal holds; give that flag again", own.Build)
	case own.Build != id.Build:
		return another("--build")
	}
	return another("command")
}

func another(what string) error {
	return Refuse("it belongs to another search, with a different %s; name another file", what)
}

// renumber gives each entry the value that its label has now. It reports false unless a release
// began the journal with labels that it sorted, and each of its entries has one of these.
func (c *Contents) renumber(labels []string) bool {
	rowOf := func(label string) (uint64, bool) {
		row := slices.Index(labels, label) + 1
		return uint64(row), row > 0
	}
	if labels == nil || !c.sortedByRelease || !c.relabel(rowOf) {
		return false
	}
	if c.Setup.Search == nil {
		c.Next = nil // The release handed this value out, and did not note its label.
	}
	return true
}

// relabel gives each entry the value of its label, and reports whether all have one.
func (c *Contents) relabel(valueOf func(label string) (uint64, bool)) bool {
	for i, e := range c.Entries {
		if e.Verdict == Undo {
			continue
		}
		x, ok := valueOf(e.Label)
		if !ok {
			return false
		}
		c.Entries[i].Value = &x
	}
	return true
}
