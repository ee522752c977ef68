package read

import (
	"fmt"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// polygonFault says why the corners are not strictly convex, and which is to blame; len(corners) if none is.
func polygonFault(p *syntax.Polygon, corners []shape.Point) (culprit int, fault string) {
	n := len(corners)
	if n < 3 {
		return n, fmt.Sprintf("a polygon cannot have %d corners", n)
	}
	way, name := 1, "counterclockwise"
	if p.Clockwise {
		way, name = -1, "clockwise"
	}
	below := func(a, b shape.Point) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }
	lowest := 0 // corners below both of their neighbours: one for each time that the polygon goes round
	for i, corner := range corners {
		before, after := corners[(i+n-1)%n], corners[(i+1)%n]
		switch turn := shape.Turn(before, corner, after); {
		case turn == 0:
			return i, "this corner is in line with its neighbours, but the polygon must be strictly convex"
		case turn != way:
			return i, "the polygon turns the wrong way at this corner; it must be convex and " + name
		case below(corner, before) && below(corner, after):
			lowest++
		}
	}
	if lowest > 1 {
		return n, fmt.Sprintf("the polygon goes round %d times", lowest)
	}
	return 0, ""
}
