package draw

import (
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// isPlain reports whether every step of a field's range is as good as any other.
func isPlain(f *syntax.Field) bool {
	return !f.HasGaps() && f.Where == nil && f.FewestPlaces == f.Places
}

// among draws one of a field's values in lo..hi. From a set it draws a position, so that gaps do not matter.
func among(f *syntax.Field, lo, hi int64, draw func(lo, hi int64) int64) int64 {
	if f.Members == nil {
		return f.Snap(draw(lo, hi), lo)
	}
	first, _ := slices.BinarySearch(f.Members, f.Snap(lo, lo))
	last, _ := slices.BinarySearch(f.Members, f.Snap(hi, lo))
	return f.Members[draw(int64(first), int64(last))]
}

// withFewerPlaces rounds a decimal to any of the numbers of places that it may have.
func (d *drawer) withFewerPlaces(f *syntax.Field, value, lo, hi int64) int64 {
	unit := int64(math.Pow10(d.random.IntN(f.Places - f.FewestPlaces + 1)))
	if rounded := value - value%unit; lo <= rounded && rounded <= hi && f.Snap(rounded, lo) == rounded && d.suits(f, rounded) {
		return rounded
	}
	return value
}

// print adds a value to the input, if it meets its where. A decimal may end in zeros.
func (d *drawer) print(f *syntax.Field, value int64) bool {
	zeros := 0
	if f.FewestPlaces < f.Places && d.random.IntN(4) == 0 {
		zeros = d.random.IntN(f.Places + 1)
	}
	return d.assigned(f, d.AddNumber(f, value, zeros))
}

// leaveRoom narrows the range of a link in a chain, so that the repetitions to come still fit.
// Mostly it also keeps the link to about its share of the room.
func (d *drawer) leaveRoom(f *syntax.Field, lo, hi int64) (int64, int64) {
	c := f.Chain
	p := d.progress[c.Loop.Slot]
	left, from := p.count-p.done-1, lo
	if c.Falls {
		from = hi
	}
	room, limited := uint64(hi)-uint64(lo), false
	for i, link := range [2]*syntax.Field{f, c.End} {
		if limit := c.Limit(link); limit != nil {
			end, _ := d.Number(limit)
			whole := uint64(max(end, from)) - uint64(min(end, from))
			needed := uint64(min(float64(int64(i)*c.ToEnd)+float64(c.Stride)*float64(left), 1<<63))
			room, limited = min(room, whole-min(whole, needed)), true
		}
	}
	if limited && d.steering() {
		room = min(room, uint64(math.Ceil(float64(min(room, 1<<62))*min(min(d.style.greed, 2)/float64(left*c.Links+c.Later+1), 1))))
	}
	if c.Falls {
		return f.Snap(hi-int64(room), lo), hi
	}
	return lo, f.Snap(lo+int64(room), lo)
}

// member draws one of the members of a bag: any, or in some cases mostly a new, old, least or greatest one.
func (d *drawer) member(f *syntax.Field) bool {
	const tries = 16
	bag := d.Bags[f.Bag.Slot]
	if bag.Len() == 0 {
		return d.fail(f.Place, "the bag is empty")
	}
	before := d.Save()
	defer d.Release(before)
	for try := 0; ; try++ {
		member, other := bag.At(d.random.IntN(bag.Len())), bag.At(d.random.IntN(bag.Len()))
		if try == 0 && d.random.IntN(8) > 0 {
			member = [8]int64{bag.At(bag.Len() - 1), bag.At(0), min(member, other), max(member, other), member, member, member, member}[d.style.favourite>>20%8]
		}
		if ok := d.AddMember(f, member); !ok || d.textSuits(f) || try == tries {
			return d.assigned(f, ok)
		}
		d.Restore(before)
	}
}

// textSuits reports whether a string or member that was just printed passes its checks.
func (d *drawer) textSuits(f *syntax.Field) bool {
	return !slices.ContainsFunc(f.TextChecks, func(check *syntax.Expr) bool { return !d.Holds(check) })
}

// namedValue looks for a value that a check names, as in x == 0 or x in S, and that suits.
func (d *drawer) namedValue(f *syntax.Field, check *syntax.Expr, lo, hi int64) (int64, bool) {
	isField := func(e *syntax.Expr) bool { return e.Op == syntax.OpVariable && e.Field == f }
	var value int64
	ok := false
	switch {
	case check.Op == syntax.OpAnd || check.Op == syntax.OpOr:
		sides := [2]*syntax.Expr{check.A, check.B}
		first := d.random.IntN(2)
		if value, ok = d.namedValue(f, sides[first], lo, hi); ok {
			return value, true
		}
		return d.namedValue(f, sides[1-first], lo, hi)
	case check.Op == syntax.OpEqual && isField(check.A):
		value, ok = d.Number(check.B)
	case check.Op == syntax.OpEqual && isField(check.B):
		value, ok = d.Number(check.A)
	case check.Op == syntax.OpIn && isField(check.A) && d.Bags[check.Field.Slot].Len() > 0:
		bag := d.Bags[check.Field.Slot]
		value, ok = bag.At(d.random.IntN(bag.Len())), true
	}
	return value, ok && lo <= value && value <= hi && f.Snap(value, lo) == value && d.suits(f, value)
}

// fits reports whether element i of an array could have a value.
func (d *drawer) fits(f *syntax.Field, i int, value int64) bool {
	d.SetIndex(f, i)
	lo, hi, _ := d.Bounds(f)
	return lo <= value && value <= hi && f.Snap(value, lo) == value && d.suits(f, value)
}

// exchange mends element i of a distinct array, which breaks its where. It takes
// a value that is still free, or else swaps with an earlier element.
func (d *drawer) exchange(f *syntax.Field, values []int64, i int, seen map[int64]struct{}, lo, hi int64) {
	const tries = 64
	for range tries {
		d.Work++
		other := among(f, lo, hi, d.uniform)
		if _, taken := seen[other]; !taken && d.fits(f, i, other) {
			delete(seen, values[i])
			values[i], seen[other] = other, struct{}{}
			return
		}
		if j := d.random.IntN(i + 1); !f.LooksBack && !f.IsRow && d.fits(f, j, values[i]) && d.fits(f, i, values[j]) {
			values[i], values[j] = values[j], values[i]
			return
		}
	}
}

// corners plans a convex polygon.
func (d *drawer) corners(l *syntax.Loop, count int) ([]shape.Point, bool) {
	const widest = 1 << 61
	x, y := l.Polygon.X, l.Polygon.Y
	left, right, okX := d.Bounds(x)
	bottom, top, okY := d.Bounds(y)
	if count < 3 || !okX || !okY {
		return nil, d.fail(l.Place, "a polygon has at least three corners")
	}
	steps := func(f *syntax.Field, lo, hi int64) int64 {
		return int64(min((uint64(hi)-uint64(lo))/uint64(f.Step), widest))
	}
	inBox := func(left, right, bottom, top int64) []shape.Point {
		corners := shape.Polygon(d.random, count, shape.Point{X: steps(x, left, right), Y: steps(y, bottom, top)})
		for i, c := range corners {
			corners[i] = shape.Point{X: left + c.X*x.Step, Y: bottom + c.Y*y.Step}
		}
		return corners
	}
	nearLeft, nearRight := d.limited(x, 1, left, right)
	nearBottom, nearTop := d.limited(y, 1, bottom, top)
	corners := inBox(nearLeft, nearRight, nearBottom, nearTop)
	if corners == nil {
		corners = inBox(left, right, bottom, top)
	}
	if l.Polygon.Clockwise {
		slices.Reverse(corners)
	}
	return corners, corners != nil || d.fail(l.Place, "the ranges have no room for so many corners")
}
