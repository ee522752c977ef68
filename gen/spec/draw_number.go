package spec

import "math"

const (
	usualSize = 10      // the ceiling for sizes by default
	usualRoom = 4       // how far above its lower bound a size may go even so
	crowded   = 1 << 21 // after this many values, sizes inside loops are small
)

// mood is what the draws of one attempt have in common.
type mood struct {
	atLimits  bool // under Full, sizes are at or near their limits
	skewed    bool // one letter and one alternative are favoured
	loose     bool // limits on totals do not steer values
	favourite uint64
	greed     float64 // how many fair shares of a limited sum one value may take
	reach     int64   // if not 0, how far above its lower bound any size may be
}

func (d *drawer) chooseMood() {
	word := d.random.Uint64()
	d.mood = mood{
		atLimits: word&7 > 0 || d.current.Index == 0, skewed: word>>3&3 == 0, favourite: word >> 16,
		greed: [4]float64{1, 2, 2, math.Inf(1)}[word>>5&3],
		loose: word>>7&3 == 0 && (!d.current.Full || d.attempt >= plainAttempts),
	}
	// The usual sizes may be too large to meet a promise by chance, or too small to meet it at all.
	switch {
	case d.attempt < plainAttempts:
	case d.work > maxWaste:
		d.mood.reach = usualSize
	case d.attempt < 24:
		d.mood.atLimits = false
	case d.attempt < 200:
		d.mood.reach = usualSize
	default:
		d.mood.reach = usualSize << d.random.IntN(d.attempt/200+1)
	}
}

// size draws a count or length.
func (d *drawer) size(lo, hi int64, repeated bool) int64 {
	limit := int64(d.current.MaxSize)
	if limit > 0 && (d.attempt < 200 || d.mood.reach == 0) {
		hi = min(hi, max(lo, limit))
	}
	switch {
	case lo == hi:
		return lo
	case d.mood.reach > 0:
		return d.uniform(lo, near(lo, hi, d.mood.reach))
	case repeated && d.work-d.start > crowded:
		return d.uniform(lo, near(lo, hi, usualSize))
	case d.current.Full && d.mood.atLimits:
		if d.current.Index == 0 || d.random.IntN(2) == 0 {
			return hi
		}
		return d.uniform(hi-int64((uint64(hi)-uint64(lo))/10), hi)
	case d.current.Full:
		return d.anyMagnitude(lo, hi)
	case limit == 0:
		hi = max(min(hi, usualSize), near(lo, hi, usualRoom))
	}
	return lo + int64(d.source.Size(0, int(min(uint64(hi)-uint64(lo), math.MaxInt))))
}

// near returns lo+by, or hi if that is less.
func near(lo, hi, by int64) int64 { return lo + int64(min(uint64(hi)-uint64(lo), uint64(by))) }

func (d *drawer) uniform(lo, hi int64) int64 {
	if span := uint64(hi) - uint64(lo); span < math.MaxUint64 {
		return lo + int64(d.random.Uint64N(span+1))
	}
	return int64(d.random.Uint64())
}

// anyMagnitude makes each number of digits about as likely as any other.
func (d *drawer) anyMagnitude(lo, hi int64) int64 {
	span := float64(min(uint64(hi)-uint64(lo), 1<<62))
	return near(lo, hi, int64(math.Pow(span+2, d.random.Float64()))-1)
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
func (d *drawer) biased(f *field, lo, hi int64) int64 {
	if (d.retrying > 0 || d.attempt > 0 || f.hi.op != opConstant) && d.random.IntN(2) == 0 {
		if d.attempt > 8 && d.random.IntN(2) == 0 {
			return d.aroundZero(lo, hi)
		}
		return d.uniform(lo, hi)
	}
	return d.source.Int64(lo, hi)
}

// pick draws a number or a string's length. In all, the field has the given
// number of elements, of which this is number i.
func (d *drawer) pick(f *field, i, elements int) (int64, bool) {
	base, hi, ok := d.bounds(f)
	if !ok {
		return 0, d.fail(f.place, "the range of "+f.name+" is empty")
	}
	lo, hi := base, f.snap(hi, base)
	if p := d.planned[f.slot]; p.set {
		return p.value, lo <= p.value && p.value <= hi || d.fail(f.place, "the range of "+f.name+" leaves out a needed vertex")
	}
	if d.steering() || f.size || f.isString() {
		for _, limit := range f.capped {
			lo, hi = d.narrow(f, limit, lo, hi, i, elements)
		}
	}
	if f.feeds != nil && !f.isString() && d.steering() {
		if value, due := d.due(f, i, elements); due && lo <= value && value <= hi && f.snap(value, base) == value {
			return value, true
		}
	}
	if f.size && d.current.Full {
		hi = d.edgeOfChecks(f, hi, lo, hi)
	}
	value := d.fresh(f, lo, hi)
	for try := 0; try < 8 && !d.suits(f, value); try++ {
		if value = d.fresh(f, lo, hi); try == 3 {
			value = d.steered(f, value, lo, hi)
		} else if try > 3 {
			value = f.snap(d.uniform(max(value-int64(min(uint64(value)-uint64(lo), usualRoom)), lo), near(value, hi, usualRoom)), lo)
		}
	}
	// A failed check is reported by the line that it came from, unless getting there is dear.
	if f.checks != nil && d.current.Full && d.mood.reach == 0 && !d.suits(f, value) {
		return 0, d.fail(f.place, "no value of "+f.name+" suits the lines below")
	}
	return value, true
}

func (d *drawer) fresh(f *field, lo, hi int64) int64 {
	switch {
	case f.shares && f.size && d.current.Full && d.mood.reach == 0: // it takes the room, or leaves it to later sizes
		top := d.size(lo, hi, false)
		if d.current.Index == 0 && d.attempt == 0 || d.random.IntN(3) == 0 {
			return f.snap(min(max(lo, 1), top), lo)
		}
		return f.snap([2]int64{top, d.anyMagnitude(lo, top)}[d.random.IntN(2)], lo)
	case f.size && f.step > usualRoom && !d.current.Full && d.current.MaxSize == 0 && d.mood.reach == 0: // the usual room may hold no step
		return lo + f.step*int64(d.source.Size(0, int(min((uint64(hi)-uint64(lo))/uint64(f.step), usualRoom))))
	case f.size || f.isString():
		return f.snap(d.size(lo, hi, f.block.parent != nil || f.count != nil), lo)
	}
	return f.snap(d.biased(f, lo, hi), lo)
}
