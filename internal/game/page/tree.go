package page

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/number/exact"
)

const (
	maxOpened   = 13  // A plan for up to so many outcomes starts with more levels open.
	maxBranched = 100 // One answer holds up to so many nodes.
)

type branchView struct {
	Title string    `json:"title"`
	Notes []string  `json:"notes"`
	Root  *nodeView `json:"root"`
}

type nodeView struct {
	Answer   string      `json:"answer"`
	Headline string      `json:"headline"`
	Details  []string    `json:"details"`
	Lo       uint64      `json:"lo"`
	Hi       uint64      `json:"hi"`
	Spent    string      `json:"spent"` // It is a fraction, so that it comes back exact.
	Fails    uint64      `json:"fails"` // So many are left, or 0 without a cap.
	Dearest  bool        `json:"dearest"`
	Children []*nodeView `json:"children"`
}

func viewOfNode(t *plantree.Tree, n *plantree.Node) *nodeView {
	v := &nodeView{
		Answer:   n.Answer,
		Headline: t.Headline(n),
		Details:  t.Details(n),
		Lo:       n.Left.Lo,
		Hi:       n.Left.Hi,
		Spent:    n.Spent.Rat().RatString(),
		Fails:    n.Plan.Problem().MaxFails,
		Dearest:  n.Dearest,
	}
	for _, child := range n.Children {
		v.Children = append(v.Children, viewOfNode(t, child))
	}
	return v
}

// branch returns the top of a plan, or one more level below a node of it.
func branch(c *call) (any, error) {
	plan, err := c.plan(c.Halving)
	if err != nil {
		return nil, err
	}
	t := plantree.NewTree(c.p, plan, c.p.Outcomes(), hilo.Amount{})
	depth := 2
	if c.Lo != "" {
		depth = 1
		t, err = c.treeAtNode(plan)
		if err != nil {
			return nil, err
		}
	} else if c.p.Outcomes().Len() <= maxOpened {
		depth = 6
	}
	if c.First != "" {
		x, err := strconv.ParseUint(c.First, 10, 64)
		if err != nil {
			return nil, errBadNode
		}
		askFirst := func(n *plantree.Node) (hilo.Move, error) { return n.Plan.Problem().Ask(n.Left, x) }
		if err := t.Open(c.ctx, askFirst); err != nil {
			return nil, err
		}
	}
	if err := t.Grow(c.ctx, depth, maxBranched); err != nil {
		return nil, err
	}
	return branchView{Title: t.Title(), Notes: c.notes(t.Plan), Root: viewOfNode(t, t.Root)}, nil
}

var errBadNode = errors.New("the request does not name a node of this plan")

// treeAtNode returns the tree whose root is the place in the plan that the request names.
func (c *call) treeAtNode(plan *hilo.Plan) (*plantree.Tree, error) {
	lo, errLo := strconv.ParseUint(c.Lo, 10, 64)
	hi, errHi := strconv.ParseUint(c.Hi, 10, 64)
	all := c.p.Outcomes()
	if errLo != nil || errHi != nil || lo > hi || !all.Contains(lo) || !all.Contains(hi) {
		return nil, errBadNode
	}
	spent, ok := parseFraction(c.Spent)
	if !ok {
		return nil, errBadNode
	}
	fails, _ := strconv.ParseUint(c.Fails, 10, 64) // It is 0 without a cap.
	if fails > 0 && c.p.MaxFails-fails > maxGuesses {
		return nil, errBadNode
	}
	for fails > 0 && plan.Problem().MaxFails > fails {
		next, err := plan.AfterFail(c.ctx)
		if err != nil {
			return nil, err
		}
		plan = next
	}
	return plantree.NewTree(c.p, plan, hilo.Range{Lo: lo, Hi: hi}, spent), nil
}

// parseFraction reads A or A/B.
func parseFraction(text string) (hilo.Amount, bool) {
	over, under, _ := strings.Cut(text, "/")
	numerator, okOver := exact.Parse(over)
	denominator, okUnder := exact.Parse(cmp.Or(under, "1"))
	if !okOver || !okUnder || denominator.Sign() == 0 {
		return hilo.Amount{}, false
	}
	return hilo.Amount(numerator.Quo(denominator)), true
}
