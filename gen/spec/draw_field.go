package spec

import "slices"

func (d *drawer) field(f *field) bool {
	if f.count == nil {
		return d.element(f, 0, 1)
	}
	count, ok := d.count(f.count, f.place)
	switch {
	case !ok || count == 0:
		return ok
	case f.isString():
		return d.words(f, count)
	}
	return d.numbers(f, count)
}

func (d *drawer) element(f *field, i, elements int) bool {
	value, ok := d.pick(f, i, elements)
	if !ok {
		return false
	}
	if f.isString() {
		return d.word(f, value, i, elements) && d.assigned(f, d.assign(f, value))
	}
	return d.assigned(f, d.addNumber(f, value))
}

func (d *drawer) assigned(f *field, ok bool) bool {
	return ok || d.fail(f.place, "a sum over "+f.name+" divides by zero")
}

// numbers draws an array, and prints it once it is in its final order.
func (d *drawer) numbers(f *field, count int) bool {
	values := slices.Grow(d.scratch[:0], count)[:count]
	d.scratch = values
	before, work := d.save(), d.work
	ok := d.fill(f, values)
	d.restore(before)
	if d.release(before); !ok {
		return false
	}
	d.work = work
	d.arrange(f, values)
	for i, value := range values {
		if f.perElement && f.order != 0 {
			d.setIndex(f, i)
			if lo, hi, _ := d.bounds(f); value < lo || value > hi || f.snap(value, lo) != value {
				return d.fail(f.place, "the bounds of "+f.name+" do not allow its order")
			}
		}
		if !d.assigned(f, d.addNumber(f, value)) {
			return false
		}
	}
	return true
}

func (d *drawer) fill(f *field, values []int64) bool {
	free := f.capped == nil && f.feeds == nil && !f.size
	shape := d.random.IntN(16)
	if lo, hi, ok := d.bounds(f); ok && !f.perElement && (free || f.distinct && f.capped == nil && d.attempt%2 == 0) {
		return d.fillFreely(f, values, lo, f.snap(hi, lo), shape)
	}
	var seen map[int64]struct{}
	if f.distinct {
		seen = make(map[int64]struct{}, len(values))
	}
	for i := range values {
		d.setIndex(f, i)
		value, ok := d.pick(f, i, len(values))
		if !ok {
			return false
		}
		lo, hi, _ := d.bounds(f)
		if free && f.perElement {
			value = f.snap(d.parent(shape, lo, hi), lo)
		}
		if f.distinct {
			if value, ok = d.unseen(f, seen, value, lo, f.snap(hi, lo)); !ok {
				return false
			}
		}
		values[i] = value
		d.assign(f, value)
	}
	return true
}

// unseen returns the first value from the given one on, going round, that is not in seen, and adds it.
func (d *drawer) unseen(f *field, seen map[int64]struct{}, value, lo, hi int64) (int64, bool) {
	const walk = 16 // steps, before a jump out of a crowded stretch
	for try := range 64 + 4*len(seen) {
		if _, taken := seen[value]; !taken {
			seen[value] = struct{}{}
			return value, true
		}
		if d.work++; try%walk == walk-1 || f.capped == nil && try == 1 {
			value = f.snap(d.uniform(lo, hi), lo)
		} else if value == hi {
			value = lo
		} else {
			value += f.step
		}
	}
	return 0, d.fail(f.place, f.name+" has too few distinct values")
}

// fillFreely draws an array on which only its fixed bounds and distinctness bear.
func (d *drawer) fillFreely(f *field, values []int64, lo, hi int64, shape int) bool {
	n, steps := int64(len(values)), (uint64(hi)-uint64(lo))/uint64(f.step)
	if f.distinct && steps < uint64(n-1) {
		return d.fail(f.place, f.name+" has too few distinct values")
	}
	if shape < 4 { // a narrow range, somewhere
		width := uint64(d.uniform(1, max(n, 3)))
		if shape == 0 {
			width = uint64(d.random.IntN(2))
		}
		if f.distinct {
			width += uint64(n - 1)
		}
		if width < steps {
			reach := int64(width) * f.step
			lo = f.snap(d.source.Int64(lo, hi-reach), lo)
			hi, steps = lo+reach, width
		}
	}
	switch {
	case f.distinct && steps < 4*uint64(n):
		for i, step := range d.sample(int(steps)+1, len(values)) {
			values[i] = lo + int64(step)*f.step
		}
	case f.distinct:
		seen := make(map[int64]struct{}, n)
		for i := range values {
			var ok bool
			if values[i], ok = d.unseen(f, seen, f.snap(d.biased(f, lo, hi), lo), lo, hi); !ok {
				return false
			}
		}
	default:
		for i := range values {
			if shape < 5 {
				values[i] = f.snap(d.uniform(lo, hi), lo)
			} else {
				values[i] = f.snap(d.biased(f, lo, hi), lo)
			}
		}
	}
	return true
}

// sample returns count different numbers below n, in any order.
func (d *drawer) sample(n, count int) []int {
	all := []int(newUnion(n))
	for i := range count {
		j := i + d.random.IntN(n-i)
		all[i], all[j] = all[j], all[i]
	}
	return all[:count]
}

// arrange gives an array the order that it must have, or now and then a telling one.
func (d *drawer) arrange(f *field, values []int64) {
	order, roll := f.order, d.random.IntN(24)
	if order == 0 && f.perElement {
		return
	}
	if order == 0 && roll < 4 {
		order = roll%2*2 - 1
	}
	if order != 0 {
		slices.Sort(values)
	} else if f.capped != nil { // the last values made up the sum
		d.random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	}
	if order < 0 {
		slices.Reverse(values)
	}
	if i, j := d.random.IntN(len(values)), d.random.IntN(len(values)); f.order == 0 && roll == 3 {
		values[i], values[j] = values[j], values[i]
	}
}
