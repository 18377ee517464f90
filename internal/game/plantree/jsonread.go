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
	key     string     // The latest field has this name.
	token   json.Token // This is the first token of the value that is to be read.
	game    string     // The nodes so far belong to this game.
	err     error
}

// Read reads a plan. Fields that it does not know are left out.
func Read(text string) (*File, error) {
	r := &reader{decoder: json.NewDecoder(strings.NewReader(text)), text: text}
	r.decoder.UseNumber()
	f := &File{Spec: spec.Spec{File: new(spec.Table)}}
	lo, hi := "1", ""
	r.next()
	r.object("a plan file", func() {
		switch r.key {
		case "version":
			if v := r.amount(); v.Cmp(hilo.Whole(version)) != 0 {
				r.fail("this hilo reads plans of version %d, not %v", version, v)
			}
		case "game":
			f.Spec.Game = strings.ToLower(strings.TrimSpace(r.string()))
		case "objective":
			f.Spec.Objective = r.string()
		case "lo":
			lo = r.amount().String()
		case "hi":
			hi = r.amount().String()
		case "max_fails":
			f.Spec.MaxFails = r.amount().String()
		case "cost":
			if r.token != nil {
				f.Cost = r.amount()
			}
		case "labels":
			r.array(func() { f.Spec.File.Labels = append(f.Spec.File.Labels, r.string()) })
		case "certainty", "depth":
			r.skip(0)
		case "plan":
			f.root = r.node(0)
		default:
			r.seriesOrUnknown(f)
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

// seriesOrUnknown reads a price or the prior, or else leaves the field out.
func (r *reader) seriesOrUnknown(f *File) {
	for _, field := range f.Spec.Series() {
		if field.Key != r.key {
			continue
		}
		switch r.token.(type) {
		case string, json.Number:
			*field.Formula = fmt.Sprint(r.token)
		default:
			r.array(func() { *field.Column = append(*field.Column, *r.amount()) })
		}
		return
	}
	f.Unknown = append(f.Unknown, r.key)
	r.skip(0)
}

// gameOfKey has the keys of a node that belong to only one game.
var gameOfKey = map[string]string{
	"guess": "guess", "lower": "guess", "higher": "guess",
	"probe": "threshold", "fail": "threshold", "pass": "threshold",
}

func (r *reader) node(level int) *savedNode {
	if r.token == nil {
		return nil
	}
	if level > maxNesting {
		r.fail("the plan is nested more than %d deep", maxNesting)
	}
	n := new(savedNode)
	r.object("a node of the plan", func() {
		game := gameOfKey[r.key]
		r.game = cmp.Or(r.game, game)
		if game != "" && game != r.game {
			r.fail("%q belongs to the %s game, but the nodes before it belong to the %s game", r.key, game, r.game)
		}
		switch r.key {
		case "guess", "probe":
			n.ask = r.amount()
		case "answer":
			n.none = r.token == nil || r.token == spec.None
			if !n.none {
				n.answer = r.amount()
			}
		case "lower", "fail":
			n.lower = r.node(level + 1)
		case "higher", "pass":
			n.higher = r.node(level + 1)
		default:
			n.cut = n.cut || r.key == "cut" && r.token == true
			r.skip(0)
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

// next moves on to the next token, which is nil after an error.
func (r *reader) next() {
	var err error
	r.token = nil
	if r.err == nil {
		r.token, err = r.decoder.Token()
	}
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		r.fail("the JSON ends too soon")
	} else if err != nil {
		r.fail("this is not JSON: %v", err)
	}
}

// items calls read at the first token of each item of a list or an object, and then passes its end.
func (r *reader) items(read func(count int)) {
	for count := 1; r.err == nil && r.decoder.More(); count++ {
		r.next()
		read(count)
	}
	r.next()
}

// object calls member at the value of each field.
func (r *reader) object(what string, member func()) {
	if r.token != json.Delim('{') {
		r.fail("%s must be an object in { }", what)
	}
	seen := map[string]bool{}
	r.items(func(count int) {
		r.key, _ = r.token.(string)
		if seen[r.key] {
			r.fail("%s stands twice", words.Quote(r.key))
		}
		seen[r.key] = true
		if count > 100 {
			r.fail("%s has more than 100 fields", what)
		}
		r.next()
		member()
	})
}

// array calls element at each entry of a list.
func (r *reader) array(element func()) {
	if r.token != json.Delim('[') {
		r.fail("%q must be a list in [ ]", r.key)
	}
	r.items(func(count int) {
		if count > spec.MaxRows {
			r.fail("%q has more than %d entries", r.key, spec.MaxRows)
		}
		element()
	})
}

// skip passes over a value, which is within so many others that are being skipped.
func (r *reader) skip(depth int) {
	if _, opens := r.token.(json.Delim); !opens {
		return
	}
	if depth == maxNesting {
		r.fail("the JSON is nested more than %d deep", maxNesting)
	}
	r.items(func(int) { r.skip(depth + 1) })
}

func (r *reader) string() string {
	s, ok := r.token.(string)
	if !ok {
		r.fail("%q must be a string", r.key)
	}
	return s
}

// amount also reads a number in quotes, as writers that have only floats give it.
func (r *reader) amount() *hilo.Amount {
	a, err := hilo.ParseAmount(fmt.Sprint(r.token))
	if err != nil {
		r.fail("%q must be a number", r.key)
	}
	return &a
}
