package draw

import (
	"math"

	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// steering is off in some attempts, because it guesses what is to come and so misses some legal inputs.
func (d *drawer) steering() bool { return !d.style.loose || d.retrying > 0 }

// ahead estimates how many more values a field will give to a total after
// element i. It is exact if the lists between them do not vary in length.
func (d *drawer) ahead(f *syntax.Field, t *syntax.Total, i, elements int) int64 {
	left, each := float64(elements-i-1), float64(elements)
	for b := f.Block; b != t.Home; b = b.Parent {
		if b.Loop != nil {
			p := d.progress[b.Loop.Slot]
			left, each = left+float64(p.count-p.done-1)*each, each*float64(p.count)
		}
	}
	return int64(min(left, 1<<60))
}

// rest returns what limit leaves for one term, if each of the others takes other.
func (d *drawer) rest(t *syntax.Total, limit *syntax.Expr, others, other int64) int64 {
	taken := syntax.Expr{Op: syntax.OpMultiply, A: &syntax.Expr{Value: others}, B: &syntax.Expr{Value: other}}
	left := syntax.Expr{Op: syntax.OpSubtract, A: limit, B: &syntax.Expr{Op: syntax.OpAdd, A: &syntax.Expr{Op: syntax.OpTotal, Total: t}, B: &taken}}
	value, _ := d.Number(&left)
	return value
}

// narrow returns the part of lo..hi from which a total can still end within its limits.
func (d *drawer) narrow(f *syntax.Field, limit syntax.Feed, lo, hi int64, i, elements int) (int64, int64) {
	limit.Term.Names(func(later *syntax.Field) {
		if later.Slot > f.Slot {
			d.Values[later.Slot] = later.Least
		}
	})
	term := func(value int64) int64 {
		d.Values[f.Slot] = value
		term, _ := d.Number(limit.Term)
		return term
	}
	// A term that is least at zero, such as abs(x), moves one way on each side of it.
	if lo < 0 && hi > 0 && limit.Term.Op != syntax.OpVariable && term(0) < min(term(lo), term(hi)) {
		if zero := f.Snap(0, lo); d.random.IntN(2) == 0 {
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
		top = lastHolding(f, bottom, top, func(value int64) bool { return term(value) <= ceiling })
	} else if most > ceiling {
		top = bottom
	}
	if least < floor && limit.Term.Last() == f {
		bottom = lastHolding(f, top, bottom, func(value int64) bool { return term(value) >= floor })
	}
	return min(bottom, top), max(bottom, top)
}

// window returns the bounds on the next term, which could be anything in least..most.
func (d *drawer) window(f *syntax.Field, limit syntax.Feed, least, most int64, i, elements int) (floor, ceiling int64) {
	floor, ceiling = math.MinInt64, math.MaxInt64
	left := d.ahead(f, limit.Total, i, elements)
	if limit.Op != syntax.OpAdd { // all values keep to one limit of min or max, and the last makes sure of the other
		sofar := d.Totals[limit.Slot].Value
		if limit.Lo != nil {
			if bound, _ := d.Number(limit.Lo); limit.Op == syntax.OpMin || left == 0 && sofar < bound {
				floor = bound
			}
		}
		if limit.Hi != nil {
			if bound, _ := d.Number(limit.Hi); limit.Op == syntax.OpMax || left == 0 && sofar > bound {
				ceiling = bound
			}
		}
		return floor, ceiling
	}
	if limit.Lo != nil {
		floor = d.rest(limit.Total, limit.Lo, left, most)
	}
	if limit.Hi == nil {
		return floor, ceiling
	}
	smallest := least
	if limit.Term.Op != syntax.OpVariable { // later terms need not share this one's other factors
		smallest = min(least, d.leastTerm(limit.Term))
	}
	ceiling = d.rest(limit.Total, limit.Hi, left, smallest)
	if spare := float64(ceiling) - float64(smallest); spare > 0 && smallest >= 0 && d.style.greed < float64(left+1) {
		ceiling = min(ceiling, max(floor, least, smallest+int64(math.Ceil(spare*d.style.greed/float64(left+1)))))
	}
	return floor, ceiling
}

func (d *drawer) leastTerm(term *syntax.Expr) int64 {
	value, _ := (&syntax.State{Values: d.spec.Floor}).Number(term)
	return value
}

// due returns the letter or number that a limited count needs at this place, if
// any. Each is spread evenly over the places left.
func (d *drawer) due(f *syntax.Field, i, elements int) (wanted int64, due bool) {
	roll := int64(-1)
	for _, count := range f.Feeds {
		if count.Wanted == nil || count.Lo == nil && count.Hi == nil {
			continue
		}
		t, left := &d.Totals[count.Slot], 1+d.ahead(f, count.Total, i, elements)
		if t.Quota == 0 {
			t.Quota = 1 + d.quota(count.Total, left)
		}
		if roll < 0 {
			roll = d.random.Int64N(left)
		}
		if roll -= max(t.Quota-1-t.Value, 0); roll < 0 {
			return d.Number(count.Wanted)
		}
	}
	return 0, false
}

func (d *drawer) quota(t *syntax.Total, places int64) int64 {
	var lo int64
	if t.Lo != nil {
		lo, _ = d.Number(t.Lo)
	}
	if lo = min(max(lo, 0), places); t.Hi == nil {
		return lo
	}
	hi, _ := d.Number(t.Hi)
	return d.uniform(lo, max(lo, min(hi, places)))
}

// spent reports whether a count with an upper limit forbids drawing a value freely.
func (d *drawer) spent(f *syntax.Field, value int64) bool {
	for _, count := range f.Feeds {
		if count.Wanted != nil && count.Hi != nil {
			if wanted, _ := d.Number(count.Wanted); wanted == value {
				return true
			}
		}
	}
	return false
}
