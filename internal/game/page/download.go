package page

import (
	"bytes"

	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// A plan of more than maxSaved values, or too deep for JSON, is saved to savedDepth. A picture is
// whole for up to maxDrawn.
const (
	maxDrawn   = 100
	maxSaved   = 20_000
	savedDepth = 10
)

// download returns a plan as a file.
func download(c *call) any {
	root := c.root()
	format := core.Must(spec.Choice(c.Format, "svg", "json"))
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
	case root.Estimated():
		o.Depth = plantree.RoughDepth
	case size > maxSaved:
		o.Depth = savedDepth
	}
	var body bytes.Buffer
	write := func() { root.Write(c.ctx, &body, format, o) }
	if !core.Feasible(write) {
		o.Depth = savedDepth
		write()
	}
	file.Body = body.Bytes()
	return file
}
