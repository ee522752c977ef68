package drawing

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/duipai/duipai/gen/spec"
)

const maxVertices, maxEdges = 40, 80

// link is an edge between positions in the list of vertices.
type link struct{ from, to int }

func graph(shape spec.Shape) Figure {
	kind := "Graph"
	if shape.Tree {
		kind = "Tree"
	} else if shape.Directed {
		kind = "Directed graph"
	}
	f := Figure{Caption: fmt.Sprintf("%s on vertices %d to %d", kind, shape.First, shape.Last)}
	vertices, all := verticesOf(shape)
	switch {
	case shape.Last < shape.First:
		return Figure{Caption: kind + " with no vertices"}
	case len(vertices) == 0:
		return Figure{Caption: f.Caption + ", with no edges"}
	case len(vertices) > maxVertices || len(shape.Edges) > maxEdges:
		return tooLarge("%s, with %d edges", f.Caption, len(shape.Edges))
	case !all:
		f.Caption += "; those without an edge are left out"
	}
	links, radius := make([]link, len(shape.Edges)), 14
	for i, e := range shape.Edges {
		links[i] = link{slices.Index(vertices, e.From), slices.Index(vertices, e.To)}
	}
	for _, vertex := range vertices {
		radius = max(radius, 4+4*len(strconv.FormatInt(vertex, 10)))
	}
	var places []point
	if shape.Tree {
		places = layers(len(vertices), links)
	} else {
		places = springs(len(vertices), links)
	}
	f.fit(places, float64(radius))
	earlier := map[link]int{}
	for i, l := range links {
		pair := link{min(l.from, l.to), max(l.from, l.to)}
		f.edge(places, l, earlier[pair], float64(radius), shape.Directed, short(shape.Edges[i].Label))
		earlier[pair]++
	}
	for i, vertex := range vertices {
		f.circle("vertex", places[i], radius)
		f.label("", places[i], strconv.FormatInt(vertex, 10))
	}
	return f
}

// verticesOf returns the whole range if it is short, and otherwise those with an edge.
func verticesOf(shape spec.Shape) (vertices []int64, all bool) {
	if span := uint64(shape.Last) - uint64(shape.First); span < maxVertices {
		for i := range int64(span) + 1 {
			vertices = append(vertices, shape.First+i)
		}
		return vertices, true
	}
	for _, e := range shape.Edges {
		vertices = append(vertices, e.From, e.To)
	}
	slices.Sort(vertices)
	return slices.Compact(vertices), false
}

// fit turns places that are about 1 apart into pixels.
func (f *Figure) fit(places []point, radius float64) {
	for i := range places {
		places[i] = places[i].times(2*radius + 44)
		f.cover(places[i], radius)
	}
}

// edge draws a link. Those after the first between two vertices bend further and further out.
func (f *Figure) edge(places []point, l link, earlier int, radius float64, directed bool, label string) {
	from, to := places[l.from], places[l.to]
	side := places[max(l.from, l.to)].minus(places[min(l.from, l.to)]).unit().turned()
	bend := 36 * float64((earlier+1)/2) * math.Pow(-1, float64(earlier))
	if bend == 0 && slices.ContainsFunc(places, func(p point) bool { return p != from && p != to && distanceToSegment(p, from, to) < radius+2 }) {
		bend = 3.6 * radius // or it would seem to end at the vertex in its way
	}
	span := to.minus(from)
	out, in := from.plus(span.times(1.0/3)).plus(side.times(bend*2/3)), from.plus(span.times(2.0/3)).plus(side.times(bend*2/3))
	if l.from == l.to {
		reach := radius + 30 + 22*float64(earlier)
		out, in = from.plus(point{0.1, -1}.times(reach)), from.plus(point{1, -0.3}.times(reach))
	}
	arrival := to.minus(in).unit()
	from, to = from.plus(out.minus(from).unit().times(radius)), to.minus(arrival.times(radius))
	f.draw("edge", "M%vC%v %v %v", from, out, in, to)
	if directed {
		base := to.minus(arrival.times(9))
		f.draw("arrow", "M%vL%v %vz", to, base.plus(arrival.turned().times(4)), base.minus(arrival.turned().times(4)))
	}
	middle := from.plus(to).plus(out.plus(in).times(3)).times(1.0 / 8)
	f.label("tick halo", middle, label)
	f.cover(middle, 8+3.5*float64(len(label)))
}

func distanceToSegment(p, from, to point) float64 {
	along, offset := to.minus(from).unit(), p.minus(from)
	reach := min(max(along.x*offset.x+along.y*offset.y, 0), to.minus(from).length())
	return offset.minus(along.times(reach)).length()
}
