package shape

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
)

// Point is a point of the plane, or a vector.
type Point struct{ X, Y int64 }

// Turn is positive if the way from a through b to c turns left, negative if right, and 0 if it is straight.
func Turn(a, b, c Point) int {
	const safe = 1 << 30
	if min(a.X, a.Y, b.X, b.Y, c.X, c.Y) > -safe && max(a.X, a.Y, b.X, b.Y, c.X, c.Y) < safe {
		return cmp.Compare((b.X-a.X)*(c.Y-a.Y), (b.Y-a.Y)*(c.X-a.X))
	}
	minus := func(x, y int64) *big.Int { return new(big.Int).Sub(big.NewInt(x), big.NewInt(y)) }
	left, right := minus(b.X, a.X), minus(b.Y, a.Y)
	return left.Mul(left, minus(c.Y, a.Y)).Cmp(right.Mul(right, minus(c.X, a.X)))
}

// Polygon returns a strictly convex polygon of n corners in 0..box.X by 0..box.Y,
// counterclockwise from any of them. It is nil if none was found.
func Polygon(r *rand.Rand, n int, box Point) []Point {
	const fewCorners = 10
	var corners []Point
	for try := 0; n <= fewCorners && len(corners) < n && try < 16; try++ {
		corners = hull(scattered(r, n<<(try/4), box))
	}
	// Any corners of a convex polygon make another, so start from a symmetric one that has more.
	for _, spare := range []int{r.IntN(2) * r.IntN(n+4), 0} {
		if sides := (n + spare + 1) / 2; len(corners) < n {
			corners = symmetricPolygon(r, halfOfSides(r, sides, box), box)
		}
	}
	if len(corners) < n {
		return nil
	}
	start := r.IntN(len(corners))
	corners = slices.Concat(corners[start:], corners[:start])
	if r.IntN(4) == 0 { // an arc, closed by one long side
		return corners[:n]
	}
	kept := Sample(r, len(corners), n)
	slices.Sort(kept)
	return edit.Map(kept, func(i int) Point { return corners[i] })
}

// scattered draws points in the box, or in a small part of it, with some on the border.
func scattered(r *rand.Rand, n int, box Point) []Point {
	size := box
	if r.IntN(2) == 0 {
		size = Point{min(box.X, 2+r.Int64N(int64(n))), min(box.Y, 2+r.Int64N(int64(n)))}
	}
	origin := Point{offset(r, box.X-size.X), offset(r, box.Y-size.Y)}
	points := make([]Point, n)
	for i := range points {
		points[i] = Point{origin.X + offset(r, size.X), origin.Y + offset(r, size.Y)}
	}
	return points
}

// offset draws from 0..room, and now and then takes an end or the middle.
func offset(r *rand.Rand, room int64) int64 {
	if roll := r.Int64N(12); roll < 3 {
		return [3]int64{0, room / 2, room}[roll]
	}
	return int64(UpTo(r, uint64(room)))
}

// hull is Andrew's monotone chain.
func hull(points []Point) (corners []Point) {
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for range 2 {
		base := len(corners)
		for _, p := range points {
			for len(corners) >= base+2 && Turn(corners[len(corners)-2], corners[len(corners)-1], p) <= 0 {
				corners = corners[:len(corners)-1]
			}
			corners = append(corners, p)
		}
		corners = corners[:len(corners)-1]
		slices.Reverse(points)
	}
	return corners
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// halfOfSides returns vectors with different directions in the upper half-plane:
// random ones if the box has room, and otherwise the shortest that there are.
func halfOfSides(r *rand.Rand, count int, box Point) (sides []Point) {
	reach := Point{box.X / int64(count), box.Y / int64(count)}
	if min(reach.X, reach.Y) > 1 && float64(reach.X)*float64(reach.Y) >= 4*float64(count) && r.IntN(4) > 0 {
		seen := make(map[Point]bool, count)
		for len(sides) < count {
			side := Point{r.Int64N(2*reach.X+1) - reach.X, 1 + r.Int64N(reach.Y)}
			divisor := gcd(side.X, side.Y)
			if direction := (Point{side.X / divisor, side.Y / divisor}); !seen[direction] {
				sides, seen[direction] = append(sides, side), true
			}
		}
		return sides
	}
	for length := int64(1); len(sides) < count; length++ {
		for x := length; x > -length && len(sides) < count; x-- {
			if y := length - max(x, -x); gcd(x, y) == 1 {
				sides = append(sides, Point{x, y})
			}
		}
	}
	return sides
}

// symmetricPolygon walks along the sides in order of direction, and then back. It is nil if it does not fit.
func symmetricPolygon(r *rand.Rand, sides []Point, box Point) []Point {
	slices.SortFunc(sides, func(a, b Point) int { return -Turn(Point{}, a, b) })
	var size, at Point
	for _, side := range sides {
		size = Point{size.X + max(side.X, -side.X), size.Y + side.Y}
		at.X += max(-side.X, 0)
	}
	if size.X > box.X || size.Y > box.Y {
		return nil
	}
	scale := Point{1, 1}
	if r.IntN(2) == 0 {
		scale = Point{box.X / max(size.X, 1), box.Y / max(size.Y, 1)}
	}
	origin := Point{offset(r, box.X-size.X*scale.X), offset(r, box.Y-size.Y*scale.Y)}
	corners := make([]Point, 0, 2*len(sides))
	for _, sign := range []int64{1, -1} {
		for _, side := range sides {
			corners = append(corners, Point{origin.X + at.X*scale.X, origin.Y + at.Y*scale.Y})
			at = Point{at.X + sign*side.X, at.Y + sign*side.Y}
		}
	}
	return corners
}
