package draw

import (
	"math"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

const (
	usualSize = 10      // the ceiling for sizes by default
	usualRoom = 4       // how far above its lower bound a size may go even so
	crowded   = 1 << 21 // after this many values, sizes inside loops are small
)

// size draws a count or length.
func (d *drawer) size(f *syntax.Field, lo, hi int64) int64 {
	repeated := f.Block.Parent != nil || f.Count != nil
	limit := int64(d.current.MaxSize)
	if limit > 0 && !d.strategy.growingSizes {
		hi = min(hi, max(lo, limit))
	}
	switch {
	case lo == hi:
		return lo
	case d.reach > 0:
		return d.uniform(lo, near(lo, hi, d.reach))
	case d.aim.isSized() && (!repeated || d.Work-d.start < 4*crowded):
		return d.aimedSize(f, lo, hi)
	case repeated && d.Work-d.start > crowded:
		return d.uniform(lo, near(lo, hi, usualSize))
	case d.current.Full && d.style.atLimits:
		if d.current.Index == 0 || d.random.IntN(2) == 0 {
			return hi
		}
		return d.uniform(hi-int64((uint64(hi)-uint64(lo))/10), hi)
	case d.current.Full:
		return d.anyMagnitude(lo, hi)
	case limit == 0:
		hi = max(min(hi, usualSize), near(lo, hi, usualRoom))
	}
	if s := d.style.spelling; s.completes && s.tiny && d.style.favourite&1 == 0 { // few values are likelier to fit together
		return d.uniform(lo, near(lo, hi, 2))
	}
	return lo + int64(d.source.Size(0, int(min(uint64(hi)-uint64(lo), math.MaxInt))))
}

// near returns lo+by, or hi if that is less.
func near(lo, hi, by int64) int64 { return lo + int64(min(uint64(hi)-uint64(lo), uint64(by))) }

func (d *drawer) uniform(lo, hi int64) int64 {
	return lo + int64(shape.UpTo(d.random, uint64(hi)-uint64(lo)))
}

func (d *drawer) anyMagnitude(lo, hi int64) int64 {
	return lo + int64(shape.AnyMagnitude(d.random, uint64(hi)-uint64(lo)))
}

// aroundZero draws any magnitude, counted from zero if the range holds it.
func (d *drawer) aroundZero(lo, hi int64) int64 {
	switch {
	case lo >= 0 || hi < 0:
		return d.anyMagnitude(lo, hi)
	case d.random.IntN(2) == 0:
		return d.anyMagnitude(0, hi)
	}
	return -d.anyMagnitude(0, -max(lo, -math.MaxInt64))
}

// biased draws an ordinary value. Short ranges, which are mostly indices, are
// often drawn evenly, and so is anything that has already failed to fit.
func (d *drawer) biased(f *syntax.Field, lo, hi int64) int64 {
	if d.aim.isSized() && !d.strategy.anyMagnitude {
		return d.uniform(lo, hi)
	}
	if (d.retrying > 0 || d.strategy.evenValues || f.Hi.Op != syntax.OpConstant) && d.random.IntN(2) == 0 {
		if d.strategy.anyMagnitude && d.random.IntN(2) == 0 {
			return d.aroundZero(lo, hi)
		}
		return d.uniform(lo, hi)
	}
	return d.source.Int64(lo, hi)
}

// pick draws a number or a string's length. In all, the field has the given
// number of elements, of which this is number i.
func (d *drawer) pick(f *syntax.Field, i, elements int) (int64, bool) {
	base, hi, ok := d.Bounds(f)
	if !ok {
		return 0, d.fail(f.Place, "the range of "+f.Name+" is empty")
	}
	lo, hi := base, f.Snap(hi, base)
	if p := d.planned[f.Slot]; p.set && p.isWish {
		return f.Snap(min(max(p.value, lo), hi), lo), true
	} else if p.set {
		return p.value, lo <= p.value && p.value <= hi || d.fail(f.Place, "the range of "+f.Name+" leaves out a needed vertex")
	}
	if mirrored, ok := d.Mirrored(f, i); ok && f.Count != nil {
		return mirrored, true
	}
	if f.Chain != nil {
		lo, hi = d.leaveRoom(f, lo, hi)
	}
	if d.steering() || f.Size || f.IsString() {
		for _, limit := range f.Capped {
			lo, hi = d.narrow(f, limit, lo, hi, i, elements)
		}
	}
	lo, hi = d.limited(f, elements, lo, hi)
	if f.Feeds != nil && !f.IsString() && d.steering() {
		if value, due := d.due(f, i, elements); due && lo <= value && value <= hi && f.Snap(value, base) == value {
			return value, true
		}
	}
	if f.Size && d.isLarge() {
		hi = edgeOfChecks(&d.State, f, hi, lo, hi)
	}
	var value int64
	if isSize(f) {
		value = d.fresh(f, lo, hi)
	} else {
		value = d.firstChoice(f, i, elements, lo, hi)
	}
	for try := 0; try < 8 && !d.suits(f, value); try++ {
		if value = d.fresh(f, lo, hi); try == 3 {
			value = d.steered(f, value, lo, hi)
		} else if try > 3 {
			value = f.Snap(d.uniform(max(value-int64(min(uint64(value)-uint64(lo), usualRoom)), lo), near(value, hi, usualRoom)), lo)
		}
	}
	if (f.Where != nil || f.Words != nil) && !d.suits(f, value) {
		value = nearbyHolding(f, value, lo, hi, func(other int64) bool { d.Work++; return d.suits(f, other) })
	}
	if f.FewestPlaces < f.Places {
		value = d.withFewerPlaces(f, value, lo, hi)
	}
	// A failed check is reported by the line that it came from, unless getting there is dear.
	if f.Checks != nil && !f.Distinct && d.isLarge() && d.reach == 0 && !d.suits(f, value) {
		return 0, d.fail(f.Place, "no value of "+f.Name+" suits the lines below")
	}
	return value, true
}

func (d *drawer) fresh(f *syntax.Field, lo, hi int64) int64 {
	switch {
	case isSize(f) && d.aim.isSized():
		return f.Snap(d.size(f, lo, hi), lo)
	case f.Shares && f.Size && d.current.Full && d.reach == 0: // it takes the room, or leaves it to later sizes
		top := d.size(f, lo, hi)
		if d.current.Index == 0 && d.strategy == asAsked || d.random.IntN(3) == 0 {
			return f.Snap(min(max(lo, 1), top), lo)
		}
		return f.Snap([2]int64{top, d.anyMagnitude(lo, top)}[d.random.IntN(2)], lo)
	case f.Size && f.Step > usualRoom && !d.current.Full && d.current.MaxSize == 0 && d.reach == 0: // the usual room may hold no step
		return lo + f.Step*int64(d.source.Size(0, int(min((uint64(hi)-uint64(lo))/uint64(f.Step), usualRoom))))
	case f.Size || f.IsString():
		return f.Snap(d.size(f, lo, hi), lo)
	}
	return among(f, lo, hi, func(lo, hi int64) int64 { return d.biased(f, lo, hi) })
}
