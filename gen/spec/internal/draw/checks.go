package draw

import (
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func (d *drawer) suits(f *syntax.Field, value int64) bool {
	d.Values[f.Slot] = value
	for _, check := range f.Checks {
		if !d.Holds(check) {
			return false
		}
	}
	return f.Feeds == nil || f.IsString() || !d.steering() || !d.spent(f, value)
}

// steered draws again between the edges of the field's checks, or else goes to the nearest edge.
func (d *drawer) steered(f *syntax.Field, value, lo, hi int64) int64 {
	for _, check := range f.Checks {
		if named, ok := d.namedValue(f, check, lo, hi); ok {
			return named
		}
	}
	if from, to := edgeOfChecks(&d.State, f, lo, lo, hi), edgeOfChecks(&d.State, f, hi, lo, hi); from <= to {
		if inside := d.fresh(f, from, to); d.suits(f, inside) {
			return inside
		} else if f.Size {
			value = inside
		}
	}
	return edgeOfChecks(&d.State, f, value, lo, hi)
}

// edgeOfChecks returns a value nearest to the given one that passes the field's
// checks, supposing that each holds on one side of some point.
func edgeOfChecks(s *syntax.State, f *syntax.Field, value, lo, hi int64) int64 {
	for _, check := range f.Checks {
		holds := func(v int64) bool {
			s.Values[f.Slot] = v
			return s.Holds(check)
		}
		if f.Size && check.Has(syntax.OpModulo) { // bisecting could end anywhere, far above the size that was asked for
			value = nearbyHolding(f, value, lo, hi, holds)
			if !holds(value) { // so that an impossible remainder ends the attempts early
				s.Work += mostSteps
			}
			continue
		}
		if check.Op == syntax.OpEqual && !holds(value) { // the edge of one of its halves
			half := syntax.Expr{Op: syntax.OpAtMost, A: check.A, B: check.B}
			if s.Holds(&half) {
				half.Op = syntax.OpAtLeast
			}
			check = &half
		}
		switch {
		case holds(value):
		case holds(lo):
			value = lastHolding(f, lo, value, holds)
		case holds(hi):
			value = lastHolding(f, hi, value, holds)
		}
	}
	return value
}

// mostSteps is how far nearbyHolding looks each way.
const mostSteps = 1024

// nearbyHolding looks a little way below a value, and then above. Failing that, it returns the value.
func nearbyHolding(f *syntax.Field, value, lo, hi int64, holds func(int64) bool) int64 {
	hi = f.Snap(hi, lo)
	for next, steps := value, 0; steps <= mostSteps; next, steps = f.Snap(next-1, lo), steps+1 {
		if holds(next) {
			return next
		} else if next <= lo {
			break
		}
	}
	for next, steps := value, 0; steps <= mostSteps && next < hi; steps++ {
		next = f.Next(next)
		if holds(next) {
			return next
		}
	}
	return value
}

// lastHolding bisects between a value that holds and one that does not.
func lastHolding(f *syntax.Field, good, bad int64, holds func(int64) bool) int64 {
	for {
		lo, hi := min(good, bad), max(good, bad)
		middle := f.Snap(lo+int64((uint64(hi)-uint64(lo))/2), lo)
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
