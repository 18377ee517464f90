// Package formula reads and evaluates formulas in x, such as 7*(x+100).
//
// Arithmetic is exact. Roots, logarithms and powers that have no short exact value
// are floats that carry a bound on their error. Where that bound leaves a digit of
// the result or a comparison in doubt, the formula is evaluated again with more
// precision, and in the end refused.
//
// The greatest precision is 600 digits, and a floor that it does not settle is refused too. So is a
// formula whose prices are so small that rounding would leave them under four digits. Weights are
// exact, or right to 50 digits, which is more than any printed mean can show.
package formula

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hilo/hilo/internal/number/exact"
)

// Limits of a formula.
const (
	MaxLength  = 1000 // It counts bytes.
	MaxNesting = 50
)

// A Formula is a parsed formula. It is safe for concurrent use.
type Formula struct {
	root   *node
	places int // A price is rounded to so many decimal places.

	Timed bool // The formula holds a duration, which counts in seconds.
}

type op int

const (
	opNumber op = iota
	opX
	opNeg
	opAdd
	opSub
	opMul
	opDiv
	opMod
	opPow
	opLess
	opAtMost
	opGreater
	opAtLeast
	opEqual
	opUnequal
	opAnd
	opOr
	opIf
	opMin
	opMax
	opAbs
	opFloor
	opCeil
	opSqrt
	opLog2
)

type node struct {
	op    op
	value exact.Num
	args  []*node
}

type operator struct {
	text string
	op   op
}

// operators lists the infix operators from the loosest to the tightest; in each
// row a longer one stands before its prefix.
var operators = [][]operator{
	{{"||", opOr}},
	{{"&&", opAnd}},
	{{"<=", opAtMost}, {">=", opAtLeast}, {"==", opEqual}, {"!=", opUnequal}, {"<", opLess}, {">", opGreater}},
	{{"+", opAdd}, {"-", opSub}},
	{{"*", opMul}, {"/", opDiv}, {"%", opMod}},
}

// comparisons is the row of operators that holds them.
const comparisons = 2

type function struct {
	name string
	op   op
	args int // It takes so many arguments, or two or more if this is 0.
}

var functions = []function{
	{"min", opMin, 0}, {"max", opMax, 0}, {"abs", opAbs, 1}, {"floor", opFloor, 1},
	{"ceil", opCeil, 1}, {"sqrt", opSqrt, 1}, {"log2", opLog2, 1}, {"if", opIf, 3},
}

type parser struct {
	text    string
	rest    string // This end of the text has not been read.
	nesting int
	timed   bool
	err     error // After the first error, the parser only unwinds.
}

// Parse reads a formula.
func Parse(text string) (*Formula, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("a formula can have %d characters, and this one has %d", MaxLength, len(text))
	}
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("the formula is empty; write one in x, such as x^2 or 7*(x+100)")
	}
	if seconds, ok := exact.ParseDuration(strings.TrimSpace(text)); ok {
		return &Formula{&node{op: opNumber, value: seconds}, exact.Places, true}, nil
	}
	p := &parser{text: text, rest: text}
	root := p.conditional()
	p.skipSpace()
	if p.rest != "" {
		p.unexpected("an operator such as + or *")
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Formula{root, min(max(exact.Places, root.places(false)), 18), p.timed}, nil
}

func (p *parser) fail(format string, args ...any) *node {
	if p.err == nil {
		column := utf8.RuneCountInString(strings.TrimSuffix(p.text, p.rest)) + 1
		p.err = fmt.Errorf("at character %d of the formula: %s", column, fmt.Sprintf(format, args...))
	}
	p.rest = ""
	return &node{}
}

func (p *parser) unexpected(want string) *node {
	if p.rest == "" {
		return p.fail("it ends where %s should follow", want)
	}
	r, _ := utf8.DecodeRuneInString(p.rest)
	return p.fail("found %q where %s should be", string(r), want)
}

func (p *parser) skipSpace() {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
}

func (p *parser) accept(token string) (ok bool) {
	p.skipSpace()
	p.rest, ok = strings.CutPrefix(p.rest, token)
	return ok
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected(fmt.Sprintf("%q", token))
	}
}

// nested reads one level deeper.
func (p *parser) nested(read func() *node) *node {
	p.nesting++
	if p.nesting > MaxNesting {
		return p.fail("it is nested more than %d deep", MaxNesting)
	}
	n := read()
	p.nesting--
	return n
}

func (p *parser) conditional() *node {
	n := p.infix(0)
	if !p.accept("?") {
		return n
	}
	yes := p.nested(p.conditional)
	p.expect(":")
	return &node{op: opIf, args: []*node{n, yes, p.nested(p.conditional)}}
}

func (p *parser) infix(level int) *node {
	if level == len(operators) {
		return p.signed()
	}
	n := p.infix(level + 1)
	for count := 0; ; count++ {
		i := slices.IndexFunc(operators[level], func(o operator) bool { return p.accept(o.text) })
		if i < 0 {
			return n
		}
		if level == comparisons && count > 0 {
			return p.fail("comparisons do not chain; write a < x && x < b")
		}
		n = &node{op: operators[level][i].op, args: []*node{n, p.infix(level + 1)}}
	}
}

// signed reads a power with its signs: -x^2 is -(x^2), and 2^3^2 is 2^9.
func (p *parser) signed() *node {
	if p.accept("-") {
		return &node{op: opNeg, args: []*node{p.nested(p.signed)}}
	}
	if p.accept("+") {
		return p.nested(p.signed)
	}
	n := p.atom()
	if p.accept("^") || p.accept("**") {
		return &node{op: opPow, args: []*node{n, p.nested(p.signed)}}
	}
	return n
}

func (p *parser) atom() *node {
	if p.accept("(") {
		n := p.nested(p.conditional)
		p.expect(")")
		return n
	}
	rest := p.rest
	if length := span(rest, "0123456789._"); length > 0 {
		return p.number(rest, length)
	}
	length := span(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
	if length == 0 {
		return p.unexpected("a number, x or a bracket")
	}
	name := strings.ToLower(rest[:length])
	if name == "x" {
		p.rest = rest[1:]
		return &node{op: opX}
	}
	i := slices.IndexFunc(functions, func(f function) bool { return f.name == name })
	if i < 0 {
		return p.fail("%q is unknown; use x, min, max, abs, floor, ceil, sqrt, log2 or if", name)
	}
	p.rest = rest[length:]
	return p.call(functions[i])
}

func (p *parser) number(rest string, length int) *node {
	words := strings.TrimRight(rest[:span(rest, "0123456789. abcdefghijklmnopqrstuvwxyzµμ")], " ")
	if seconds, ok := exact.ParseDuration(words); ok {
		p.rest = rest[len(words):]
		p.timed = true
		return &node{op: opNumber, value: seconds}
	}
	if tail := rest[length:]; len(tail) > 1 && (tail[0] == 'e' || tail[0] == 'E') {
		sign := min(1, span(tail[1:], "+-"))
		if digits := span(tail[1+sign:], "0123456789"); digits > 0 {
			length += 1 + sign + digits
		}
	}
	v, ok := exact.Parse(strings.ReplaceAll(rest[:length], "_", ""))
	if !ok {
		return p.fail("%q is not a number that a formula can hold", rest[:length])
	}
	p.rest = rest[length:]
	return &node{op: opNumber, value: v}
}

func (p *parser) call(f function) *node {
	p.expect("(")
	n := &node{op: f.op, args: []*node{p.nested(p.conditional)}}
	for p.accept(",") {
		n.args = append(n.args, p.nested(p.conditional))
	}
	switch {
	case f.args == 0 && len(n.args) < 2:
		return p.fail("%s takes two or more values", f.name)
	case f.args > 0 && len(n.args) != f.args:
		return p.fail("%s takes %d, not %d values", f.name, f.args, len(n.args))
	}
	p.expect(")")
	return n
}

// span returns how many bytes at the start of s are in set.
func span(s, set string) int { return len(s) - len(strings.TrimLeft(s, set)) }
