package draw

import (
	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// column is the sequence that a field is part of: its array, or its values in a loop.
type column struct {
	shape.Sequence
	run int // the run of the loop, or the line, that it was started for
}

// columnOf starts a field's sequence if this is a new one, and says where in it element i is.
// The rows of a matrix are one sequence in most cases.
func (d *drawer) columnOf(f *syntax.Field, i, elements int) (c *column, at, length int) {
	c, at, length = &d.columns[f.Slot], i, elements
	run := d.lineRun
	if l := f.Block.NearestLoop(); l != nil && (f.Count == nil || !l.Varies && !f.Distinct && d.style.seed>>10&3 > 0) {
		p := d.progress[l.Slot]
		at, length, run = p.done*elements+i, p.count*elements, p.run
	}
	if c.run != run {
		roll := d.roll(f.Slot, shapeRoll)
		if d.style.alike {
			roll = d.roll(0, shapeRoll)
		}
		c.Start(d.numberShape(f, length, roll), roll)
		c.run = run
	}
	return c, at, length
}

func (d *drawer) numberShape(f *syntax.Field, length int, roll uint64) shape.Numbers {
	role, r := d.roles[f.Slot], d.style.recipe
	isParameter := f.Count == nil && length == 1 && (f.Block.Loop == nil || f.Block.Loop.Varies || !role.isIndex)
	isEnd := role.isEnd && (!isParameter || f.Opens || f.Lo.Op == syntax.OpVariable)
	switch {
	case r == nil && isEnd:
		return oneOf(indexShapes, roll>>8)
	case r == nil && isParameter:
		return oneOf(parameterShapes, roll>>8)
	case r == nil:
		return oneOf(valueShapes, roll>>8)
	case isEnd && role.isSecond:
		return r.second
	case isEnd:
		return r.first
	case isParameter:
		return r.parameter
	case role.isSecond && r.otherValues != shape.Even:
		return r.otherValues
	}
	return r.values
}

// firstChoice draws the first try at a value that is not a size.
func (d *drawer) firstChoice(f *syntax.Field, i, elements int, lo, hi int64) int64 {
	if d.retrying > 0 || !d.style.shaped && d.style.spelling.number == 0 {
		return d.fresh(f, lo, hi)
	}
	c, at, length := d.columnOf(f, i, elements)
	if d.style.shaped && d.roles[f.Slot].isParent && f.Count == nil {
		return f.Snap(d.parent(d.treeShape(f.Slot), length+1, lo, hi), lo)
	}
	if d.aim.names(f) && at == 0 && d.style.exact { // so that the axis does reach its size
		if hi <= 0 {
			return lo
		}
		return hi
	}
	if d.style.spelling.number != 0 && f.Places == 0 && f.Words == nil && !d.roles[f.Slot].isEnd {
		if value, ok := d.spelledValue(at, length, lo, hi); ok {
			return f.Snap(value, lo)
		}
	}
	if !d.style.shaped {
		return d.fresh(f, lo, hi)
	}
	if echo, ok := d.echo(); ok && lo <= echo && echo <= hi {
		return f.Snap(echo, lo)
	}
	drawn := among(f, lo, hi, func(lo, hi int64) int64 { return c.At(d.random, at, length, lo, hi) })
	if d.style.echoes && f.Words == nil && !d.roles[f.Slot].isEnd {
		d.remember(drawn)
	}
	return drawn
}

// remember keeps a value for echoes. The first ones stay, since they are often targets such as a wanted sum.
func (d *drawer) remember(value int64) {
	const kept, most = 4, 256
	if len(d.earlier) < most {
		d.earlier = append(d.earlier, value)
	} else {
		d.earlier[kept+d.random.IntN(most-kept)] = value
	}
}

// echo mostly returns an earlier value, its neighbour or opposite, or a sum or difference.
// Among large numbers, chance alone would never let a query find its key, or two values make a third.
func (d *drawer) echo() (int64, bool) {
	if len(d.earlier) == 0 || d.random.IntN(2) == 0 {
		return 0, false
	}
	a, b := d.earlier[d.random.IntN(len(d.earlier))], d.earlier[d.random.IntN(len(d.earlier))]
	first := d.earlier[d.random.IntN(min(len(d.earlier), 2))]
	echoes := [...]int64{a, a, a, a + 1, a - 1, -a, a + b, a - b, first - a, first - a - b, first / 2, a ^ b, 2 * a}
	return echoes[d.random.IntN(len(echoes))], true
}
