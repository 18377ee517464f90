// Package page answers the calls of the explorer page, as plain functions of JSON. The
// page holds no rules: every number and sentence on it comes from here. The calls arrive over
// HTTP in server.go, or within the browser in the folder worker.
package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

// MaxRequest is the size of the largest request, in bytes.
const MaxRequest = 256 << 10

// A Page answers calls. It is safe for concurrent use.
type Page struct {
	Work  time.Duration // This is the most that one call may take.
	plans cache[planKey, *hilo.Plan]
	games cache[controls, history]
}

var calls = map[string]func(*call) (any, error){
	"identity": func(c *call) (any, error) { return identity(c.p), nil },
	"play":     playGame,
	"why":      why,
	"branch":   branch,
	"growth":   growth,
	"table":    table,
	"download": download,
}

// Calls returns the names of the calls.
func Calls() []string { return slices.Sorted(maps.Keys(calls)) }

// An Outcome says whether a call was answered, or else why not.
type Outcome int

// The outcomes.
const (
	Answered  Outcome = iota
	Refused           // The problem has a fault, or takes too long.
	Malformed         // The page would not send such a request.
	TooLong
)

// An Answer is JSON for the page, or a file to save.
type Answer struct {
	Outcome Outcome
	Type    string // This is the media type of the body.
	File    string // This is the name of the body, if that is a file.
	Body    []byte
}

// Refusal returns the answer that puts a message next to a control, or "" for none.
func Refusal(field, message string) Answer {
	body, _ := json.Marshal(map[string]string{"field": field, "error": words.Printable(message)}) // Strings always marshal.
	return Answer{Outcome: Refused, Type: "application/json", Body: body}
}

func (a Answer) as(o Outcome) Answer {
	a.Outcome = o
	return a
}

// Call answers the named call.
func (p *Page) Call(ctx context.Context, name string, request []byte) Answer {
	ctx, cancel := context.WithTimeout(ctx, p.Work)
	defer cancel()
	c := &call{ctx: ctx, page: p}
	if len(request) > MaxRequest {
		return Refusal("costs", fmt.Sprintf("the page takes up to %d KiB; shorten the table", MaxRequest>>10)).as(TooLong)
	}
	if calls[name] == nil {
		return Refusal("", "there is no such call").as(Malformed)
	}
	if err := json.Unmarshal(request, &c.request); err != nil {
		return Refusal("", "the request is not valid: "+err.Error()).as(Malformed)
	}

	result, err := c.answer(calls[name])
	if errors.Is(err, context.DeadlineExceeded) {
		return Refusal("range", fmt.Sprintf("this takes more than the page's %v; try a smaller range", p.Work))
	}
	if err != nil {
		return Refusal(c.blame(err))
	}
	if file, ok := result.(Answer); ok {
		return file
	}
	data, _ := json.Marshal(result) // Every result marshals.
	return Answer{Type: "application/json", Body: quoteNumbers(data)}
}

// answer reads the problem of c, and hands c to the function for its name.
func (c *call) answer(f func(*call) (any, error)) (result any, err error) {
	c.p, err = c.controls.problem()
	if err != nil {
		return nil, err
	}
	return f(c)
}

// quoteNumbers turns every number of a JSON text into a string, since JavaScript
// would round those past 2^53.
func quoteNumbers(data []byte) (out []byte) {
	for len(data) > 0 {
		length := 1
		switch c := data[0]; {
		case c == '"':
			length = stringLength(data)
			out = append(out, data[:length]...)
		case c == '-' || '0' <= c && c <= '9':
			length = len(data) - len(bytes.TrimLeft(data, "0123456789+-.eE"))
			out = fmt.Appendf(out, `"%s"`, data[:length])
		default:
			out = append(out, c)
		}
		data = data[length:]
	}
	return out
}

// stringLength returns the length of the JSON string with which data starts, with its quotes.
func stringLength(data []byte) int {
	i := 1
	for data[i] != '"' {
		if data[i] == '\\' {
			i++
		}
		i++
	}
	return i + 1
}
