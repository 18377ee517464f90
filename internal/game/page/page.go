// Package page answers the calls of the explorer page, as plain functions of JSON. The
// page holds no rules: every number and sentence on it comes from here. The calls arrive over
// HTTP in server.go, or within the browser in the folder worker.
package page

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// maxRequest is the size of the largest request, in bytes.
const maxRequest = 256 << 10

// A Page answers calls. It is safe for concurrent use.
type Page struct {
	Work time.Duration // This is the most that one call may take.

	// The last few plans and games are kept, so that a click does not solve the problem again.
	cache  sync.Map
	stored atomic.Uint64 // So many have been put in the cache.
}

// An object is a part of an answer, for the scripts in static.
type object = map[string]any

// listOf returns the view of each item, or nil if there is none.
func listOf[Item, View any](items []Item, view func(Item) View) (views []View) {
	for _, item := range items {
		views = append(views, view(item))
	}
	return views
}

// calls has the function for each call. Most return an object, to which [Page.Call] adds the notes and
// the words that every view needs.
var calls = map[string]func(*call) any{
	"identity": func(c *call) any { return identity(c.p) },
	"play":     playGame,
	"why":      why,
	"branch":   branch,
	"growth":   growth,
	"table":    table,
	"download": download,
	"judge":    func(c *call) any { return c.Judge(c.ctx, c.p.Range.Hi) },
}

// These are HTTP statuses. Package net/http would make the worker much larger.
const (
	StatusOK  = 200
	malformed = 400 // The page would not send such a request.
	notFound  = 404
	tooLong   = 413
	refused   = 422 // The problem has a fault, or takes too long.
)

// An Answer is JSON for the page, or a file to save.
type Answer struct {
	Status int
	Type   string // This is the media type of the body.
	File   string // This is the name of the body, if that is a file.
	Body   []byte
}

// jsonAnswer writes every number of v as a string, since JavaScript would round those past 2^53.
func jsonAnswer(status int, v any) Answer {
	data, _ := json.Marshal(v) // Every answer marshals.
	return Answer{status, "application/json", "", quoteNumbers(data)}
}

// refusal returns the answer that puts a message next to a control, or "" for none.
func refusal(status int, field, message string) Answer {
	return jsonAnswer(status, object{"field": field, "error": words.Printable(message)})
}

// Call answers the named call.
func (p *Page) Call(ctx context.Context, name string, request []byte) Answer {
	ctx, cancel := context.WithTimeout(ctx, p.Work)
	defer cancel()
	c := &call{ctx: ctx, page: p}
	if len(request) > maxRequest {
		return refusal(tooLong, "costs", fmt.Sprintf("the page takes up to %d KiB; shorten the table", maxRequest>>10))
	}
	if calls[name] == nil {
		return refusal(notFound, "", "there is no such call")
	}
	if err := json.Unmarshal(request, &c.request); err != nil {
		return refusal(malformed, "", "the request is not valid: "+err.Error())
	}

	var result any
	err := core.Catch(func() {
		c.readProblem()
		result = calls[name](c)
	})
	if err != nil {
		return c.blame(err)
	}
	switch result := result.(type) {
	case Answer:
		return result
	case object:
		terms := c.p.Terms()
		maps.Copy(result, object{"notes": c.notes, "unit": c.p.Unit, "ask": terms.Ask, "asks": terms.Asks})
	}
	return jsonAnswer(StatusOK, result)
}

// quoteNumbers turns every number within a JSON object or list into a string.
func quoteNumbers(data []byte) (out []byte) {
	var inString, inNumber, escaped bool
	for _, c := range data {
		// Neither an Amount nor a whole number has an exponent.
		isNumber := !inString && strings.ContainsRune("-.0123456789", rune(c))
		if isNumber != inNumber {
			out = append(out, '"')
		}
		out = append(out, c)
		inNumber = isNumber
		if c == '"' && !escaped {
			inString = !inString
		}
		escaped = c == '\\' && !escaped
	}
	return out
}
