package spec

func (d *drawer) suits(f *field, value int64) bool {
	d.values[f.slot] = value
	for _, check := range f.checks {
		if !d.holds(check) {
			return false
		}
	}
	return f.feeds == nil || f.isString() || !d.steering() || !d.spent(f, value)
}

// steered draws again between the edges of the field's checks, or else goes to the nearest edge.
func (d *drawer) steered(f *field, value, lo, hi int64) int64 {
	if from, to := d.edgeOfChecks(f, lo, lo, hi), d.edgeOfChecks(f, hi, lo, hi); from <= to {
		if inside := d.fresh(f, from, to); d.suits(f, inside) {
			return inside
		} else if f.size {
			value = inside
		}
	}
	return d.edgeOfChecks(f, value, lo, hi)
}

// edgeOfChecks returns a value nearest to the given one that passes the field's
// checks, supposing that each holds on one side of some point.
func (d *drawer) edgeOfChecks(f *field, value, lo, hi int64) int64 {
	for _, check := range f.checks {
		holds := func(v int64) bool {
			d.values[f.slot] = v
			return d.holds(check)
		}
		if f.size && check.has(opModulo) { // bisecting could end anywhere, far above the size that was asked for
			value = f.nearbyHolding(value, lo, hi, holds)
			continue
		}
		if check.op == opEqual && !holds(value) { // the edge of one of its halves
			half := expr{op: opAtMost, a: check.a, b: check.b}
			if d.holds(&half) {
				half.op = opAtLeast
			}
			check = &half
		}
		switch {
		case holds(value):
		case holds(lo):
			value = f.lastHolding(lo, value, holds)
		case holds(hi):
			value = f.lastHolding(hi, value, holds)
		}
	}
	return value
}

// nearbyHolding looks a little way below a value, and then above. Failing that, it returns the value.
func (f *field) nearbyHolding(value, lo, hi int64, holds func(int64) bool) int64 {
	const mostSteps = 1024
	for _, way := range [2]struct{ step, end int64 }{{-f.step, lo}, {f.step, hi}} {
		for next, steps := value, 0; steps <= mostSteps; next, steps = next+way.step, steps+1 {
			if holds(next) {
				return next
			} else if next == way.end {
				break
			}
		}
	}
	return value
}

// lastHolding bisects between a value that holds and one that does not.
func (f *field) lastHolding(good, bad int64, holds func(int64) bool) int64 {
	for {
		lo, hi := min(good, bad), max(good, bad)
		middle := f.snap(lo+int64((uint64(hi)-uint64(lo))/2), lo)
		if middle == lo {
			return good
		}
		if holds(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
}
