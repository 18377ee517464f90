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
	"regexp"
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
	Slow  bool // It holds a root, a logarithm, or a power other than a square or a cube.
}

// A node is a number, x, or an operator or a function with its arguments.
type node struct {
	op    string // It is written as in a formula, and is empty for a number.
	value exact.Num
	args  []*node
}

func apply(op string, args ...*node) *node { return &node{op: op, args: args} }

// operators lists the infix operators from the loosest to the tightest; in each
// row a longer one stands before its prefix.
var operators = [][]string{{"||"}, {"&&"}, {"<=", ">=", "==", "!=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}

// comparisons is the row of operators that holds them.
const comparisons = 2

// arities has the number of arguments of each function.
var arities = map[string]int{"min": 2, "max": 2, "abs": 1, "floor": 1, "ceil": 1, "sqrt": 1, "log2": 1, "if": 3}

type parser struct {
	Formula
	text    string
	rest    string // This end of the text has not been read.
	nesting int
}

// Parse reads a formula.
func Parse(text string) (_ *Formula, err error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("a formula can have %d characters, and this one has %d", MaxLength, len(text))
	}
	if seconds, ok := exact.ParseDuration(strings.TrimSpace(text)); ok {
		return &Formula{root: &node{value: seconds}, places: exact.Places, Timed: true}, nil
	}
	defer catch(&err)
	p := &parser{text: text, rest: text}
	p.root = p.conditional()
	if p.rest != "" {
		p.unexpected("an operator such as + or *")
	}
	p.places = min(max(exact.Places, p.root.places(false)), 18)
	return &p.Formula, nil
}

func (p *parser) fail(format string, args ...any) {
	column := utf8.RuneCountInString(strings.TrimSuffix(p.text, p.rest)) + 1
	panic(fault(fmt.Sprintf("at character %d of the formula: %s", column, fmt.Sprintf(format, args...))))
}

func (p *parser) unexpected(want string) {
	if p.rest == "" {
		p.fail("it ends where %s should follow", want)
	}
	r, _ := utf8.DecodeRuneInString(p.rest)
	p.fail("found %q where %s should be", string(r), want)
}

// accept passes any space, and then the token if that follows.
func (p *parser) accept(token string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimLeftFunc(p.rest, unicode.IsSpace), token)
	return ok
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected(fmt.Sprintf("%q", token))
	}
}

func (p *parser) conditional() *node {
	n := p.infix(0)
	if !p.accept("?") {
		return n
	}
	yes := p.conditional()
	p.expect(":")
	return apply("if", n, yes, p.conditional())
}

func (p *parser) infix(level int) *node {
	if level == len(operators) {
		return p.signed()
	}
	n := p.infix(level + 1)
	for count := 0; ; count++ {
		i := slices.IndexFunc(operators[level], p.accept)
		if i < 0 {
			return n
		}
		if level == comparisons && count > 0 {
			p.fail("comparisons do not chain; write a < x && x < b")
		}
		n = apply(operators[level][i], n, p.infix(level+1))
	}
}

// signed reads a power with its signs: -x^2 is 0-(x^2), and 2^3^2 is 2^9.
// Every bracket, sign and exponent leads back here, one level deeper.
func (p *parser) signed() *node {
	if p.nesting > MaxNesting {
		p.fail("it is nested more than %d deep", MaxNesting)
	}
	p.nesting++
	defer func() { p.nesting-- }()

	if p.accept("-") {
		return apply("-", &node{}, p.signed())
	}
	if p.accept("+") {
		return p.signed()
	}
	n := p.atom()
	if p.accept("^") || p.accept("**") {
		exponent := p.signed()
		p.Slow = p.Slow || exponent.op != "" || !exponent.value.IsInt() || exponent.value.Cmp(exact.Int(3)) > 0
		return apply("^", n, exponent)
	}
	return n
}

func (p *parser) atom() *node {
	if p.accept("(") {
		n := p.conditional()
		p.expect(")")
		return n
	}
	if p.peek("0123456789._") != "" {
		return p.number()
	}
	name := strings.ToLower(p.peek("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"))
	arity, isFunction := arities[name]
	switch {
	case name == "":
		p.unexpected("a number, x or a bracket")
	case name != "x" && !isFunction:
		p.fail("%q is unknown; use x, min, max, abs, floor, ceil, sqrt, log2 or if", name)
	}
	p.rest = p.rest[len(name):]
	n := apply(name)
	if !isFunction {
		return n
	}

	p.expect("(")
	for len(n.args) == 0 || p.accept(",") {
		if len(n.args) == 2 && (name == "min" || name == "max") {
			n = apply(name, n) // These take any number of values, two at a time.
		}
		n.args = append(n.args, p.conditional())
	}
	if len(n.args) != arity {
		p.fail("%s takes %d, not %d values", name, arity, len(n.args))
	}
	p.Slow = p.Slow || name == "sqrt" || name == "log2"
	p.expect(")")
	return n
}

var decimal = regexp.MustCompile(`^[\d._]+([eE][-+]?\d+)?`)

// number reads a duration or a decimal.
func (p *parser) number() *node {
	text := p.peek("0123456789. abcdefghijklmnopqrstuvwxyzµμ")
	v, ok := exact.ParseDuration(text)
	p.Timed = p.Timed || ok
	if !ok {
		text = decimal.FindString(p.rest)
		v, ok = exact.Parse(strings.ReplaceAll(text, "_", ""))
	}
	if !ok {
		p.fail("%q is not a number that a formula can hold", text)
	}
	p.rest = p.rest[len(text):]
	return &node{value: v}
}

// peek returns as much of what follows as is made of the characters in set.
func (p *parser) peek(set string) string {
	return strings.TrimSuffix(p.rest, strings.TrimLeft(p.rest, set))
}
