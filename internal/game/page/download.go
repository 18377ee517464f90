package page

import (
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
func download(c *call, root *plantree.Node) (any, error) {
	format, err := spec.Choice(c.Format, "svg", "json")
	if err != nil {
		return nil, err
	}
	file := Answer{Status: StatusOK, Type: "application/json", File: "plan." + format}
	if c.Halving {
		file.File = "halving." + format
	}
	o := plantree.Options{Depth: -1, More: "the JSON download holds more"}
	switch size := c.p.Range.Len(); {
	case format == "svg":
		file.Type = "image/svg+xml"
		if size <= maxDrawn {
			o.Depth = maxDrawn
		}
	case root.Plan.Certainty() == hilo.Estimated:
		o.Depth = plantree.RoughDepth
	case size > maxSaved:
		o.Depth = savedDepth
	}
	var body bytes.Buffer
	err = root.Write(c.ctx, &body, format, o)
	if format == "json" && errors.Is(err, hilo.ErrTooLarge) {
		o.Depth = savedDepth
		err = root.Write(c.ctx, &body, format, o)
	}
	file.Body = body.Bytes()
	return file, err
}
