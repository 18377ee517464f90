package page

import (
	"bufio"
	"bytes"
	"errors"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
)

// A plan of more than maxSaved values, or too deep for JSON, is saved to savedDepth. A picture is
// whole for up to maxDrawn.
const (
	maxDrawn   = 100
	maxSaved   = 20_000
	savedDepth = 10
)

// download returns a plan as a file.
func download(c *call) (any, error) {
	format, err := spec.Choice(c.Format, "svg", "json")
	if err != nil {
		return nil, err
	}
	plan, err := c.plan(c.Halving)
	if err != nil {
		return nil, err
	}
	file := "plan." + format
	if c.Halving {
		file = "halving." + format
	}
	if format == "svg" {
		body, err := c.drawPlan(plan)
		return Answer{File: file, Type: "image/svg+xml", Body: body}, err
	}
	body, err := c.savePlan(plan)
	return Answer{File: file, Type: "application/json", Body: body}, err
}

func (c *call) drawPlan(plan *hilo.Plan) ([]byte, error) {
	depth := -1
	if c.p.Range.Len() <= maxDrawn {
		depth = maxDrawn
	}
	t, err := plantree.SVG.Build(c.ctx, c.p, plan, depth)
	if err != nil {
		return nil, err
	}
	t.More = "the JSON download holds more"
	return []byte(plantree.SVG.Draw(t, false)), nil
}

func (c *call) savePlan(plan *hilo.Plan) ([]byte, error) {
	depth := -1
	if plan.Certainty() == hilo.Estimated {
		depth = plantree.RoughDepth
	} else if c.p.Range.Len() > maxSaved {
		depth = savedDepth
	}
	outline, err := plantree.Collect(c.ctx, c.p, plan, depth, nil)
	if errors.Is(err, hilo.ErrTooLarge) {
		outline, err = plantree.Collect(c.ctx, c.p, plan, savedDepth, nil)
	}
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	w := bufio.NewWriter(&data)
	outline.Write(w)
	w.Flush()
	return data.Bytes(), nil
}
