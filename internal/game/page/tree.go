package page

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/planfile"
	"github.com/hilo/hilo/internal/game/render"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

type nodeView struct {
	Answer   string      `json:"answer"`
	Headline string      `json:"headline"`
	Details  []string    `json:"details"`
	Lo       uint64      `json:"lo"`
	Hi       uint64      `json:"hi"`
	Spent    string      `json:"spent"` // a fraction, so that it comes back exact
	Fails    uint64      `json:"fails"` // that are left, or 0 without a cap
	Dearest  bool        `json:"dearest"`
	Children []*nodeView `json:"children"`
}

func viewOf(t *render.Tree, n *render.Node) *nodeView {
	v := &nodeView{n.Answer, t.Headline(n), t.Details(n), n.Left.Lo, n.Left.Hi, n.Spent.Rat().RatString(), n.Plan.Problem().MaxFails, n.Dearest, nil}
	for _, c := range n.Children {
		v.Children = append(v.Children, viewOf(t, c))
	}
	return v
}

// branch returns the top of a plan, or one more level below a node of it.
func branch(c *call) (any, error) {
	plan, err := c.plan(c.Halving)
	if err != nil {
		return nil, err
	}
	left, spent, depth := c.p.Outcomes(), hilo.Amount{}, 2
	if left.Len() <= 13 {
		depth = 6
	}
	if c.Lo != "" {
		if left, spent, err = c.node(); err != nil {
			return nil, err
		}
		fails, _ := strconv.ParseUint(c.Fails, 10, 64) // 0 without a cap
		if depth = 1; fails > 0 && c.p.MaxFails-fails > maxGuesses {
			return nil, errBadNode
		}
		for fails > 0 && plan.Problem().MaxFails > fails {
			if plan, err = plan.AfterFail(c.ctx); err != nil {
				return nil, err
			}
		}
	}
	t := render.NewTree(c.p, plan, left, spent)
	if c.First != "" {
		x, err := strconv.ParseUint(c.First, 10, 64)
		if err != nil {
			return nil, errBadNode
		}
		if err := t.Open(c.ctx, func(n *render.Node) (hilo.Move, error) { return n.Plan.Problem().Ask(n.Left, x) }); err != nil {
			return nil, err
		}
	}
	if err := t.Grow(c.ctx, depth, 100); err != nil {
		return nil, err
	}
	return struct {
		Title string    `json:"title"`
		Notes []string  `json:"notes"`
		Root  *nodeView `json:"root"`
	}{t.Title(), c.notes(plan), viewOf(t, t.Root)}, nil
}

var errBadNode = errors.New("the request does not name a node of this plan")

// node reads the place in the plan that a request names.
func (c *call) node() (left hilo.Range, spent hilo.Amount, err error) {
	var errLo, errHi error
	left.Lo, errLo = strconv.ParseUint(c.Lo, 10, 64)
	left.Hi, errHi = strconv.ParseUint(c.Hi, 10, 64)
	over, under, _ := strings.Cut(c.Spent, "/")
	n, ok1 := exact.Parse(over)
	d, ok2 := exact.Parse(cmp.Or(under, "1"))
	if all := c.p.Outcomes(); cmp.Or(errLo, errHi) != nil || !ok1 || !ok2 || d.Sign() == 0 || left.Lo > left.Hi || !all.Contains(left.Lo) || !all.Contains(left.Hi) {
		return left, spent, errBadNode
	}
	return left, hilo.Amount(n.Quo(d)), nil
}

// A plan of more than maxSaved values, or too deep for JSON, is saved to savedDepth. A picture is
// whole for up to maxDrawn.
const (
	maxDrawn   = 100
	maxSaved   = 20_000
	savedDepth = 10
)

func download(c *call) (any, error) {
	format, err := spec.Choice(c.Format, "svg", "json")
	if err != nil {
		return nil, err
	}
	plan, err := c.plan(c.Halving)
	if err != nil {
		return nil, err
	}
	name := "plan." + format
	if c.Halving {
		name = "halving." + format
	}
	if format == "svg" {
		depth := -1
		if c.p.Range.Len() <= maxDrawn {
			depth = maxDrawn
		}
		t, err := render.SVG.Build(c.ctx, c.p, plan, depth)
		if err != nil {
			return nil, err
		}
		t.More = "the JSON download holds more"
		return Answer{File: name, Type: "image/svg+xml", Body: []byte(render.SVG.Draw(t, false))}, nil
	}
	depth := -1
	if plan.Certainty() == hilo.Estimated {
		depth = render.RoughDepth
	} else if c.p.Range.Len() > maxSaved {
		depth = savedDepth
	}
	outline, err := planfile.Collect(c.ctx, c.p, plan, depth, nil)
	if errors.Is(err, hilo.ErrTooLarge) {
		outline, err = planfile.Collect(c.ctx, c.p, plan, savedDepth, nil)
	}
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	w := bufio.NewWriter(&data)
	outline.Write(w)
	w.Flush()
	return Answer{File: name, Type: "application/json", Body: data.Bytes()}, nil
}
