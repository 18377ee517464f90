package plantree

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// A File is a plan as it was written, not yet checked.
type File struct {
	Spec    spec.Spec
	Cost    *hilo.Amount // This is the cost that the file claims, or nil.
	Unknown []string     // These fields were left out.
	root    *savedNode
}

// A savedNode is a node as the file has it, with nil for what is left out.
type savedNode struct {
	ask, answer   *hilo.Amount
	none, cut     bool
	lower, higher *savedNode
}

// A reader walks JSON tokens. It keeps the first error, and only unwinds after it.
type reader struct {
	decoder *json.Decoder
	text    string
	game    string // The nodes so far belong to this game.
	err     error
}

// Read reads a plan. Fields that it does not know are left out.
func Read(text string) (*File, error) {
	r := &reader{decoder: json.NewDecoder(strings.NewReader(text)), text: text}
	r.decoder.UseNumber()
	f := &File{Spec: spec.Spec{File: new(spec.Table)}}
	lo, hi := "1", ""
	r.object(r.token(), "a plan file", func(key string, t json.Token) {
		switch key {
		case "version":
			if v := r.amount(key, t); v.Cmp(hilo.Whole(version)) != 0 {
				r.fail("this hilo reads plans of version %d, not %v", version, v)
			}
		case "game":
			f.Spec.Game = strings.ToLower(strings.TrimSpace(r.string(key, t)))
		case "objective":
			f.Spec.Objective = r.string(key, t)
		case "lo":
			lo = r.amount(key, t).String()
		case "hi":
			hi = r.amount(key, t).String()
		case "max_fails":
			f.Spec.MaxFails = r.amount(key, t).String()
		case "cost":
			if t != nil {
				f.Cost = r.amount(key, t)
			}
		case "labels":
			r.array(key, t, func(t json.Token) { f.Spec.File.Labels = append(f.Spec.File.Labels, r.string(key, t)) })
		case "certainty", "depth":
			r.skip(t)
		case "plan":
			f.root = r.node(t, 0)
		default:
			if !r.series(&f.Spec, key, t) {
				f.Unknown = append(f.Unknown, key)
				r.skip(t)
			}
		}
	})
	if _, err := r.decoder.Token(); err != io.EOF {
		r.fail("there is more after the plan")
	}
	switch {
	case r.err != nil:
		return nil, r.err
	case f.root == nil:
		return nil, errors.New(`the field "plan" is missing`)
	case hi == "":
		return nil, errors.New(`the field "hi" is missing`)
	case f.Spec.Game == "":
		f.Spec.Game = r.game
	case r.game != "" && r.game != f.Spec.Game:
		return nil, fmt.Errorf("the game is %s, but the nodes belong to the %s game", words.Quote(f.Spec.Game), r.game)
	}
	f.Spec.Range = lo + ".." + hi
	f.Spec.Part = f.Spec.File.Rows() > 0
	return f, f.checkLists()
}

func (f *File) checkLists() error {
	rows := f.Spec.File.Rows()
	sameLength := f.Spec.File.Labels == nil || len(f.Spec.File.Labels) == rows
	for _, s := range f.Spec.Series() {
		sameLength = sameLength && (*s.Column == nil || len(*s.Column) == rows)
	}
	if rows == 0 {
		f.Spec.File = nil
	} else if r, err := spec.ParseRange(f.Spec.Range); err == nil && (!sameLength || r.Lo == 0 || r.Hi > uint64(rows)) {
		return fmt.Errorf("the range is %s, but a list needs one entry for each value of 1..n", f.Spec.Range)
	}
	return nil
}

// series reads a price or the prior, and reports whether key is one.
func (r *reader) series(s *spec.Spec, key string, t json.Token) bool {
	for _, field := range s.Series() {
		if field.Key != key {
			continue
		}
		switch v := t.(type) {
		case string:
			*field.Formula = v
		case json.Number:
			*field.Formula = v.String()
		default:
			r.array(key, t, func(t json.Token) { *field.Column = append(*field.Column, *r.amount(key, t)) })
		}
		return true
	}
	return false
}

// gameOfKey has the keys of a node that belong to only one game.
var gameOfKey = map[string]string{
	"guess": "guess", "lower": "guess", "higher": "guess",
	"probe": "threshold", "fail": "threshold", "pass": "threshold",
}

func (r *reader) node(t json.Token, level int) *savedNode {
	if t == nil {
		return nil
	}
	if level > maxNesting {
		r.fail("the plan is nested more than %d deep", maxNesting)
	}
	n := new(savedNode)
	r.object(t, "a node of the plan", func(key string, t json.Token) {
		game := gameOfKey[key]
		r.game = cmp.Or(r.game, game)
		if game != "" && game != r.game {
			r.fail("%q belongs to the %s game, but the nodes before it belong to the %s game", key, game, r.game)
		}
		switch key {
		case "guess", "probe":
			n.ask = r.amount(key, t)
		case "answer":
			n.none = t == nil || t == spec.None
			if !n.none {
				n.answer = r.amount(key, t)
			}
		case "lower", "fail":
			n.lower = r.node(t, level+1)
		case "higher", "pass":
			n.higher = r.node(t, level+1)
		default:
			n.cut = n.cut || key == "cut" && t == true
			r.skip(t)
		}
	})
	return n
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		before := r.text[:r.decoder.InputOffset()]
		line := strings.Count(before, "\n") + 1
		column := len(before) - strings.LastIndexByte(before, '\n')
		r.err = fmt.Errorf("line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
	}
}

func (r *reader) token() json.Token {
	if r.err != nil {
		return nil
	}
	t, err := r.decoder.Token()
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		r.fail("the JSON ends too soon")
	} else if err != nil {
		r.fail("this is not JSON: %v", err)
	}
	return t
}

// object calls member with each key and the first token of its value.
func (r *reader) object(t json.Token, what string, member func(key string, t json.Token)) {
	if t != json.Delim('{') {
		r.fail("%s must be an object in { }", what)
	}
	seen := map[string]bool{}
	for r.err == nil && r.decoder.More() {
		key, _ := r.token().(string)
		if seen[key] {
			r.fail("%s stands twice", words.Quote(key))
		}
		seen[key] = true
		if len(seen) > 100 {
			r.fail("%s has more than 100 fields", what)
		}
		member(key, r.token())
	}
	r.token()
}

func (r *reader) array(key string, t json.Token, element func(json.Token)) {
	if t != json.Delim('[') {
		r.fail("%q must be a list in [ ]", key)
	}
	for count := 0; r.err == nil && r.decoder.More(); count++ {
		if count == spec.MaxRows {
			r.fail("%q has more than %d entries", key, spec.MaxRows)
		}
		element(r.token())
	}
	r.token()
}

// skip passes over the value that starts with t.
func (r *reader) skip(t json.Token) {
	for open := 0; r.err == nil; t = r.token() {
		switch t {
		case json.Delim('{'), json.Delim('['):
			open++
		case json.Delim('}'), json.Delim(']'):
			open--
		}
		if open > maxNesting {
			r.fail("the JSON is nested more than %d deep", maxNesting)
		}
		if open == 0 {
			return
		}
	}
}

func (r *reader) string(key string, t json.Token) string {
	s, ok := t.(string)
	if !ok {
		r.fail("%q must be a string", key)
	}
	return s
}

// amount also reads a number in quotes, as writers that have only floats give it.
func (r *reader) amount(key string, t json.Token) *hilo.Amount {
	text, _ := t.(string)
	if number, ok := t.(json.Number); ok {
		text = number.String()
	}
	a, err := hilo.ParseAmount(text)
	if err != nil {
		r.fail("%q must be a number", key)
	}
	return &a
}
