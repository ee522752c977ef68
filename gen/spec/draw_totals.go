package spec

import "math"

// steering is off in some attempts, because it guesses what is to come and so misses some legal inputs.
func (d *drawer) steering() bool { return !d.mood.loose || d.retrying > 0 }

// ahead estimates how many more values a field will give to a total after
// element i. It is exact if the lists between them do not vary in length.
func (d *drawer) ahead(f *field, t *total, i, elements int) int64 {
	left, each := float64(elements-i-1), float64(elements)
	for b := f.block; b != t.home; b = b.parent {
		if b.loop != nil {
			p := d.progress[b.loop.slot]
			left, each = left+float64(p.count-p.done-1)*each, each*float64(p.count)
		}
	}
	return int64(min(left, 1<<60))
}

// rest returns what limit leaves for one term, if each of the others takes other.
func (d *drawer) rest(t *total, limit *expr, others, other int64) int64 {
	taken := expr{op: opMultiply, a: &expr{value: others}, b: &expr{value: other}}
	left := expr{op: opSubtract, a: limit, b: &expr{op: opAdd, a: &expr{op: opTotal, total: t}, b: &taken}}
	value, _ := d.number(&left)
	return value
}

// narrow returns the part of lo..hi from which a total can still end within its limits.
func (d *drawer) narrow(f *field, limit feed, lo, hi int64, i, elements int) (int64, int64) {
	limit.term.names(func(later *field) {
		if later.slot > f.slot {
			d.values[later.slot] = later.least
		}
	})
	term := func(value int64) int64 {
		d.values[f.slot] = value
		term, _ := d.number(limit.term)
		return term
	}
	// A term that is least at zero, such as abs(x), moves one way on each side of it.
	if lo < 0 && hi > 0 && limit.term.op != opVariable && term(0) < min(term(lo), term(hi)) {
		if zero := f.snap(0, lo); d.random.IntN(2) == 0 {
			lo = zero
		} else {
			hi = zero
		}
	}
	bottom, top, least, most := lo, hi, term(lo), term(hi)
	if least > most {
		bottom, top, least, most = top, bottom, most, least
	}
	floor, ceiling := d.window(f, limit, least, most, i, elements)
	if most > ceiling && least <= ceiling {
		top = f.lastHolding(bottom, top, func(value int64) bool { return term(value) <= ceiling })
	} else if most > ceiling {
		top = bottom
	}
	if least < floor && limit.term.last() == f {
		bottom = f.lastHolding(top, bottom, func(value int64) bool { return term(value) >= floor })
	}
	return min(bottom, top), max(bottom, top)
}

// window returns the bounds on the next term, which could be anything in least..most.
func (d *drawer) window(f *field, limit feed, least, most int64, i, elements int) (floor, ceiling int64) {
	floor, ceiling = math.MinInt64, math.MaxInt64
	left := d.ahead(f, limit.total, i, elements)
	if limit.op != opAdd { // all values keep to one limit of min or max, and the last makes sure of the other
		sofar := d.totals[limit.slot].value
		if limit.lo != nil {
			if bound, _ := d.number(limit.lo); limit.op == opMin || left == 0 && sofar < bound {
				floor = bound
			}
		}
		if limit.hi != nil {
			if bound, _ := d.number(limit.hi); limit.op == opMax || left == 0 && sofar > bound {
				ceiling = bound
			}
		}
		return floor, ceiling
	}
	if limit.lo != nil {
		floor = d.rest(limit.total, limit.lo, left, most)
	}
	if limit.hi == nil {
		return floor, ceiling
	}
	smallest := least
	if limit.term.op != opVariable { // later terms need not share this one's other factors
		smallest = min(least, d.leastTerm(limit.term))
	}
	ceiling = d.rest(limit.total, limit.hi, left, smallest)
	if spare := float64(ceiling) - float64(smallest); spare > 0 && smallest >= 0 && d.mood.greed < float64(left+1) {
		ceiling = min(ceiling, max(floor, least, smallest+int64(math.Ceil(spare*d.mood.greed/float64(left+1)))))
	}
	return floor, ceiling
}

func (d *drawer) leastTerm(term *expr) int64 {
	value, _ := (&state{values: d.spec.floor}).number(term)
	return value
}

// due returns the letter or number that a limited count needs at this place, if
// any. Each is spread evenly over the places left.
func (d *drawer) due(f *field, i, elements int) (wanted int64, due bool) {
	roll := int64(-1)
	for _, count := range f.feeds {
		if count.wanted == nil || count.lo == nil && count.hi == nil {
			continue
		}
		t, left := &d.totals[count.slot], 1+d.ahead(f, count.total, i, elements)
		if t.quota == 0 {
			t.quota = 1 + d.quota(count.total, left)
		}
		if roll < 0 {
			roll = d.random.Int64N(left)
		}
		if roll -= max(t.quota-1-t.value, 0); roll < 0 {
			return d.number(count.wanted)
		}
	}
	return 0, false
}

func (d *drawer) quota(t *total, places int64) int64 {
	var lo int64
	if t.lo != nil {
		lo, _ = d.number(t.lo)
	}
	if lo = min(max(lo, 0), places); t.hi == nil {
		return lo
	}
	hi, _ := d.number(t.hi)
	return d.uniform(lo, max(lo, min(hi, places)))
}

// spent reports whether a count with an upper limit forbids drawing a value freely.
func (d *drawer) spent(f *field, value int64) bool {
	for _, count := range f.feeds {
		if count.wanted != nil && count.hi != nil {
			if wanted, _ := d.number(count.wanted); wanted == value {
				return true
			}
		}
	}
	return false
}
