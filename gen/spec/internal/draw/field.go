package draw

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func (d *drawer) field(f *syntax.Field) bool {
	if f.Count == nil {
		return d.element(f, 0, 1)
	}
	count, ok := d.count(f.Count, f.Place)
	switch {
	case !ok || count == 0:
		return ok
	case f.IsString() || f.Bag != nil:
		return d.words(f, count)
	}
	return d.numbers(f, count)
}

func (d *drawer) element(f *syntax.Field, i, elements int) bool {
	switch {
	case f.Bag != nil:
		return d.member(f)
	case f.IsString():
		return d.checkedWord(f, i, elements)
	}
	value, ok := d.pick(f, i, elements)
	return ok && d.print(f, value)
}

// assigned checks the value that a field was just given.
func (d *drawer) assigned(f *syntax.Field, ok bool) bool {
	if !ok {
		return d.fail(f.Place, "a sum over "+f.Name+" divides by zero")
	}
	if c := d.Unmet(f); c != nil {
		return d.fail(f.Place, c.Source)
	}
	return true
}

// numbers draws an array, and prints it once it is in its final order.
func (d *drawer) numbers(f *syntax.Field, count int) bool {
	values := slices.Grow(d.scratch[:0], count)[:count]
	d.scratch = values
	before, work := d.Save(), d.Work
	ok := d.fill(f, values)
	d.Restore(before)
	if d.Release(before); !ok {
		return false
	}
	d.Work = work
	d.arrange(f, values)
	for i, value := range values {
		d.SetIndex(f, i)
		if f.PerElement && (f.Order != 0 || f.IsRow) {
			if lo, hi, _ := d.Bounds(f); value < lo || value > hi || f.Snap(value, lo) != value {
				return d.fail(f.Place, "the bounds of "+f.Name+" do not allow its order or symmetry")
			}
		}
		if !d.print(f, value) {
			return false
		}
	}
	return true
}

func (d *drawer) fill(f *syntax.Field, values []int64) bool {
	free := f.Capped == nil && f.Feeds == nil && !f.Size
	tree := d.treeShape(f.Slot)
	if lo, hi, ok := d.Bounds(f); ok && !f.PerElement && isPlain(f) && (free || f.Distinct && f.Capped == nil && d.attempt%2 == 0) {
		lo, hi = d.limited(f, len(values), lo, f.Snap(hi, lo))
		return d.fillFreely(f, values, lo, hi)
	}
	var seen map[int64]struct{}
	if f.Distinct {
		seen = make(map[int64]struct{}, len(values))
	}
	for i := range values {
		d.SetIndex(f, i)
		value, ok := d.pick(f, i, len(values))
		if !ok {
			return false
		}
		lo, hi, _ := d.Bounds(f)
		_, isMirrored := d.Mirrored(f, i)
		if free && d.roles[f.Slot].isParent {
			value = f.Snap(d.parent(tree, len(values)+1, lo, hi), lo)
		}
		if f.Distinct {
			picked := value
			if value, ok = d.unseen(f, seen, value, lo, f.Snap(hi, lo)); !ok {
				return false
			}
			if isMirrored && value != picked {
				return d.fail(f.Place, f.Name+" cannot be both distinct and symmetric")
			}
		}
		values[i] = value
		if f.Distinct && f.Where != nil && !isMirrored && !d.suits(f, value) {
			d.exchange(f, values, i, seen, lo, hi)
			d.SetIndex(f, i)
		}
		d.Assign(f, values[i])
	}
	return true
}

// unseen returns the first value from the given one on, going round, that is not in seen, and adds it.
func (d *drawer) unseen(f *syntax.Field, seen map[int64]struct{}, value, lo, hi int64) (int64, bool) {
	const walk = 16 // steps, before a jump out of a crowded stretch
	for try := range 64 + 4*len(seen) {
		if _, taken := seen[value]; !taken {
			seen[value] = struct{}{}
			return value, true
		}
		if d.Work++; try%walk == walk-1 || f.Capped == nil && try == 1 {
			value = among(f, lo, hi, d.uniform)
		} else if value == hi {
			value = lo
		} else {
			value = f.Next(value)
		}
	}
	return 0, d.fail(f.Place, f.Name+" has too few distinct values")
}

// fillFreely draws an array on which only its fixed bounds and distinctness bear.
func (d *drawer) fillFreely(f *syntax.Field, values []int64, lo, hi int64) bool {
	n, steps := int64(len(values)), (uint64(hi)-uint64(lo))/uint64(f.Step)
	if f.Distinct && steps < uint64(n-1) {
		return d.fail(f.Place, f.Name+" has too few distinct values")
	}
	if d.retrying == 0 && (d.style.shaped || d.style.spelling.number != 0 && !f.Distinct) {
		for i := range values {
			values[i] = d.firstChoice(f, i, len(values), lo, hi)
		}
		if f.Distinct {
			shape.Spread(d.random, values, lo, hi, f.Step)
		}
		return true
	}
	roll := d.random.IntN(16)
	if roll < 4 { // a narrow range, somewhere
		width := uint64(d.uniform(1, max(n, 3)))
		if roll == 0 {
			width = uint64(d.random.IntN(2))
		}
		if f.Distinct {
			width += uint64(n - 1)
		}
		if width < steps {
			reach := int64(width) * f.Step
			lo = f.Snap(d.source.Int64(lo, hi-reach), lo)
			hi, steps = lo+reach, width
		}
	}
	switch {
	case f.Distinct && steps < 4*uint64(n):
		for i, step := range shape.Sample(d.random, int(steps)+1, len(values)) {
			values[i] = lo + int64(step)*f.Step
		}
	case f.Distinct:
		seen := make(map[int64]struct{}, n)
		for i := range values {
			var ok bool
			if values[i], ok = d.unseen(f, seen, f.Snap(d.biased(f, lo, hi), lo), lo, hi); !ok {
				return false
			}
		}
	default:
		for i := range values {
			if roll < 5 {
				values[i] = f.Snap(d.uniform(lo, hi), lo)
			} else {
				values[i] = f.Snap(d.biased(f, lo, hi), lo)
			}
		}
	}
	return true
}

// arrange gives an array the order that it must have, or now and then a telling one.
func (d *drawer) arrange(f *syntax.Field, values []int64) {
	const orders = 24 // of which the first four are telling
	order, roll := f.Order, int(d.roll(f.Slot, orderRoll)%orders)
	if d.style.recipe != nil {
		roll = orders
	}
	if order == 0 && f.PerElement {
		return
	}
	if order == 0 && roll < 4 {
		order = roll%2*2 - 1
	}
	if order != 0 {
		slices.Sort(values)
	} else if f.Capped != nil { // the last values made up the sum
		d.random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	}
	if order < 0 {
		slices.Reverse(values)
	}
	if i, j := d.random.IntN(len(values)), d.random.IntN(len(values)); f.Order == 0 && roll == 3 {
		values[i], values[j] = values[j], values[i]
	}
}
