package invariant

import (
	"math"
	"slices"
	"strconv"
)

// property is something that may be true of a test.
type property func(test) bool

func ofField(f field, holds func([]string) bool) property {
	return func(t test) bool { return holds(f.values(t)) }
}

func ofFields(a, b field, holds func(a, b []string) bool) property {
	return func(t test) bool { return holds(a.values(t), b.values(t)) }
}

func ofEachLine(part int, holds func([]string) bool) property {
	return func(t test) bool {
		return !slices.ContainsFunc(t[part], func(line []string) bool { return !holds(line) })
	}
}

func nonZero(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool {
		n, ok := number(value)
		return ok && n == 0
	})
}

func distinct[T comparable](values []T) bool {
	seen := make(map[T]bool, len(values))
	for _, value := range values {
		if seen[value] {
			return false
		}
		seen[value] = true
	}
	return true
}

func disjoint(a, b []string) bool {
	inA := make(map[string]bool, len(a))
	for _, value := range a {
		inA[value] = true
	}
	return !slices.ContainsFunc(b, func(value string) bool { return inA[value] })
}

// givesLength reports whether a lone number is the length of a list.
func givesLength(count, list []string) bool {
	return len(count) == 1 && count[0] == strconv.Itoa(len(list))
}

func pairs(a, b []string) [][2]string {
	all := make([][2]string, min(len(a), len(b)))
	for i := range all {
		all[i] = [2]string{a[i], b[i]}
	}
	return all
}

func noLoops(from, to []string) bool {
	return !slices.ContainsFunc(pairs(from, to), func(edge [2]string) bool { return edge[0] == edge[1] })
}

func distinctPairs(a, b []string) bool { return distinct(pairs(a, b)) }

func distinctEdges(from, to []string) bool {
	edges := pairs(from, to)
	for i := range edges {
		slices.Sort(edges[i][:])
	}
	return distinct(edges)
}

// connected reports whether edges join as many vertices as a lone number says into one piece.
func connected(count, from, to []string) bool {
	neighbours := map[string][]string{}
	for _, edge := range pairs(from, to) {
		neighbours[edge[0]] = append(neighbours[edge[0]], edge[1])
		neighbours[edge[1]] = append(neighbours[edge[1]], edge[0])
	}
	if len(neighbours) == 0 {
		return slices.Equal(count, []string{"1"})
	}
	reached, seen := []string{from[0]}, map[string]bool{from[0]: true}
	for i := 0; i < len(reached); i++ {
		for _, next := range neighbours[reached[i]] {
			if !seen[next] {
				seen[next] = true
				reached = append(reached, next)
			}
		}
	}
	return givesLength(count, reached)
}

// noThreeInLine takes quadratic time, so it looks only at the first points.
func noThreeInLine(xs, ys []string) bool {
	const mostPoints = 64
	var points [][2]float64
	for _, pair := range pairs(xs[:min(len(xs), mostPoints)], ys) {
		x, xIsNumber := number(pair[0])
		y, yIsNumber := number(pair[1])
		if !xIsNumber || !yIsNumber {
			return true
		}
		points = append(points, [2]float64{x, y})
	}
	for i, p := range points {
		var slopes []float64
		for _, q := range points[:i] {
			slope := math.Inf(1)
			if p[0] != q[0] {
				slope = (p[1] - q[1]) / (p[0] - q[0])
			}
			slopes = append(slopes, slope)
		}
		if !distinct(slopes) {
			return false
		}
	}
	return true
}
