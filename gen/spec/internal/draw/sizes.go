package draw

import (
	"math"
	"math/bits"
	"slices"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

const (
	// fullLoad is how many values the tests of one input hold together, where no written sum limits them.
	fullLoad = 2_000_000
	// rowLoad is the most values in a part that is a row, and not a test.
	rowLoad = 64
)

// aim is what a case asks of the sizes. Its zero value is an ordinary case.
type aim struct {
	gen.Aim
	size    int64 // what sizes are to be in the present block
	axis    *Axis // if only one grows
	support int64 // the size of that one's supports
}

func (a *aim) isSized() bool { return a.size > 0 }

func (a *aim) names(f *syntax.Field) bool { return a.axis != nil && slices.Contains(a.axis.Fields, f) }

func (g *Generator) aimOf(c gen.Case) aim {
	a := aim{Aim: c.Aim()}
	switch a.Purpose {
	case gen.Sized, gen.SmallValues:
		a.size = max(a.Size(), 1)
	case gen.AtLimits:
		a.size = math.MaxInt64
	default:
		return a
	}
	axes := g.Axes()
	if a.Axis > 0 && a.Axis <= len(axes) {
		a.axis = &axes[a.Axis-1]
	}
	if a.axis != nil && a.axis.IsValue {
		return a
	}
	most := int64(1)
	for _, axis := range axes {
		if !axis.IsValue {
			most = max(most, axis.Most)
		}
	}
	a.size = min(a.size, most)
	if c.MaxSize > 0 {
		a.size = min(a.size, int64(c.MaxSize))
	}
	if a.axis != nil {
		a.support = g.supportFor(a.axis, a.size)
		a.size = min(a.size, a.axis.Most)
	} else if a.size > rowLoad { // written limits may be more than an input can hold
		a.size = largestSize(a.size, func(size int64) bool { return g.loadAt(g.spec.Root, size).values < syntax.MaxValues*0.9 })
	}
	a.size = max(a.size, 1)
	return a
}

// aimedSize draws a size of a case that has an aim.
func (d *drawer) aimedSize(f *syntax.Field, lo, hi int64) int64 {
	size, role, roll := d.aim.size, d.roles[f.Slot], d.roll(f.Slot, sizeRoll)
	switch alone := d.aim.axis != nil; {
	case alone && !d.aim.names(f):
		return min(max(d.smallSize(f, roll), lo), hi)
	case alone:
	case role.multiplies:
		size = d.partCount(f, min(size, hi), roll)
	case f.Shares && size > d.evenShare():
		size = [...]int64{evenShares: d.evenShare(), firstTakesAll: size, lastTakesAll: 1}[d.style.share]
	}
	size = min(max(size, lo), hi)
	switch {
	case d.aim.axis != nil || role.nthSize == 0:
	case d.style.recipe != nil && d.style.recipe.laterHalf && role.nthSize > 1:
		return lo + (size-lo)/2
	case role.nthSize == d.style.laggingSize:
		return near(lo, size, int64(math.Pow(float64(size), float64(roll%100)/100)))
	}
	if d.style.exact {
		return size
	}
	if d.test > 1 && f.Block.Parent != nil || f.Count != nil { // tests and words need not be alike
		return d.uniform(max(lo, size/int64(1+roll%4*2)), size)
	}
	return max(d.nearSize(size, roll), lo)
}

// smallSize is for the sizes that stay behind while one grows.
func (d *drawer) smallSize(f *syntax.Field, roll uint64) int64 {
	size := int64(1 + roll%5)
	if f.Shares || d.roles[f.Slot].multiplies && d.style.exact {
		size = 1
	}
	if slices.Contains(d.aim.axis.supports, f) {
		size = max(size, d.aim.support)
	}
	return size
}

// nearSize returns the size or one a little below it, often where programs change their ways.
func (d *drawer) nearSize(size int64, roll uint64) int64 {
	room := size / 4
	if d.aim.Purpose == gen.AtLimits {
		room = size / 10
	}
	if spelled, ok := d.spelledSize(size, roll>>16); ok && roll%2 == 0 {
		return spelled
	}
	power := int64(1)<<(bits.Len64(uint64(size))-1) + int64(roll>>8%3) - 1
	switch roll >> 1 % 4 {
	case 0:
		return size
	case 1:
		return size - 1
	case 2:
		if power <= size && power >= size-room {
			return power
		}
	}
	return size - int64(roll>>16%uint64(room+1))
}

// partCount is how many tests, or other parts with sizes of their own, an input has.
func (d *drawer) partCount(f *syntax.Field, most int64, roll uint64) int64 {
	if d.loadOf(f.Block, math.MaxInt64).values <= rowLoad {
		return most
	}
	one, split := d.loadOf(f.Block, d.aim.size), d.style.split
	if !d.roles[f.Slot].countsTests && split <= manyTiny { // these are rather queries, of which many are usual
		split = manyTiny - split
	}
	switch split {
	case manyTiny, oneLargeManyTiny:
		return most
	case manyEqual:
		return min(most, 2+int64(math.Pow(float64(most), 0.25+float64(roll>>32%100)/200)))
	}
	room := float64(d.aim.size) / one.values
	if d.aim.Purpose == gen.AtLimits {
		room = fullLoad / one.values
	} else if !d.style.exact || d.style.recipe == nil && one.values <= rowLoad {
		room = max(room, 1) * float64(2+roll>>32%2)
	}
	return int64(max(min(room, one.tests, float64(most)), 1))
}

// innerSize is the size of each of a number of parts of a block, which keeps their total in proportion.
func (d *drawer) innerSize(b *syntax.Block, parts int) int64 {
	size := d.aim.size
	if parts <= 1 || size <= 2 {
		return size
	}
	one := d.loadOf(b, size)
	allowed := max(4*one.values, 4*float64(d.asked.size))
	switch atLimits := d.aim.Purpose == gen.AtLimits; {
	case d.loadOf(b, math.MaxInt64).values <= rowLoad, atLimits && one.tests*one.values <= 2*fullLoad:
		return size
	case atLimits || d.aim.axis != nil:
		allowed = max(one.values, fullLoad)
	}
	for size > 2 && float64(parts)*d.loadOf(b, size).values > allowed {
		size /= 2
	}
	return size
}

type loadKey struct {
	block *syntax.Block
	size  int64
}

func (d *drawer) loadOf(b *syntax.Block, size int64) load {
	key := loadKey{b, size}
	if _, known := d.loads[key]; !known {
		d.loads[key] = d.loadAt(b, size)
	}
	return d.loads[key]
}

// valueLimit is the greatest magnitude of a value in this case, in the field's own units, or 0 if it has none.
func (d *drawer) valueLimit(f *syntax.Field, elements int) int64 {
	const leastLimit = 10
	var limit int64
	switch {
	case isSize(f) || f.Words != nil || f.Members != nil || f.Chain != nil || d.roles[f.Slot].isIndex || d.strategy.anyMagnitude || d.aim.Purpose == gen.AtLimits:
		return 0
	case d.aim.names(f):
		limit = d.aim.Size()
	case d.aim.Purpose == gen.SmallValues:
		limit = max(d.aim.Size(), leastLimit)
	default:
		return 0
	}
	if f.Distinct {
		limit = max(limit, min(int64(elements), math.MaxInt64/f.Step)*f.Step/f.Unit()+1)
	}
	if d.retrying > 0 { // it may have to differ from many others
		limit = min(limit, math.MaxInt64/4) * 4
	}
	return min(max(limit, 1), math.MaxInt64/f.Unit()) * f.Unit()
}

// limited narrows the range of a value to the case's limit, or else to the part of it nearest to zero.
func (d *drawer) limited(f *syntax.Field, elements int, lo, hi int64) (int64, int64) {
	limit := d.valueLimit(f, elements)
	switch {
	case limit == 0:
		return lo, hi
	case lo > limit/2 && (f.Distinct || lo >= limit):
		return lo, f.Snap(near(lo, hi, limit), lo)
	case hi < -limit/2:
		return f.Snap(hi-int64(min(uint64(hi)-uint64(lo), uint64(limit))), lo), hi
	case f.Distinct && lo > 0:
		return lo, f.Snap(near(lo, hi, max(limit-lo, int64(elements-1)*f.Step)), lo)
	}
	return f.Snap(max(lo, -limit), lo), f.Snap(min(hi, limit), lo)
}
