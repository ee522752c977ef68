package gen

import (
	"math"
	"math/bits"
)

// style is one way to draw an integer.
type style uint8

const (
	uniform   style = iota
	small           // within a few of the goal
	bound           // at or next to either bound
	top             // at or near the upper bound
	repeat          // an earlier draw
	near            // next to an earlier draw
	magnitude       // any number of bits, often a power of two or next to one
	same            // the last draw
	rising
	falling
)

// mixes holds the odds of each style; a case keeps to one mix. Styles left out
// of a row are uniform.
var mixes = [16][16]style{
	{}, {}, {},
	{small, small, bound, bound, repeat, repeat, near, near, magnitude},
	{small, small, bound, bound, repeat, repeat, near, near, magnitude},
	{small, bound, repeat, near, magnitude},
	{small, bound, repeat, near, magnitude},
	{small, small, small, small, small, small, small, small, bound, bound, repeat, near, magnitude, magnitude},
	{repeat, repeat, repeat, repeat, repeat, near, near, near, near, near, near},
	{bound, bound, bound, bound, bound, bound, bound, bound, bound, bound, small, small, magnitude},
	only(small), only(top), only(magnitude), only(same), only(rising), only(falling),
}

func only(one style) (mix [16]style) {
	for i := range mix {
		mix[i] = one
	}
	return mix
}

// bias is what the draws of one case have in common.
type bias struct {
	mix       *[16]style
	width     uint64 // the reach of small and top
	recent    [8]int64
	draws     uint
	lastFloat float64
}

func (s *Source) chooseBias() {
	word := s.random.Uint64()
	s.bias = bias{mix: &mixes[word%16], width: 1 + word>>4%8}
}

// upTo is uniform on 0..most, to within one part in 2^64/most.
func (s *Source) upTo(most uint64) uint64 { return scale(s.random.Uint64(), most) }

func scale(word, most uint64) uint64 {
	if most == math.MaxUint64 {
		return word
	}
	scaled, _ := bits.Mul64(word, most+1)
	return scaled
}

func (s *Source) fraction() float64 { return float64(s.random.Uint64()>>11) / (1 << 53) }

func (s *Source) biased(lo, hi, goal int64) int64 {
	b := &s.bias
	word := s.random.Uint64()
	value := lo + int64(scale(word, uint64(hi)-uint64(lo)))
	how := b.mix[word%16]
	// Far more draws than elements suggests a rejection loop, which a narrow mix could starve.
	starving := b.draws > 64+4*uint(s.elements) && word>>4%2 == 0
	if how != uniform && !starving {
		if styled, ok := s.styled(how, word>>5, lo, hi, goal); ok && lo <= styled && styled <= hi {
			value = styled
		}
	}
	b.recent[b.draws%8] = value
	b.draws++
	return value
}

// styled may return a value outside lo..hi, which the caller then ignores.
func (s *Source) styled(how style, word uint64, lo, hi, goal int64) (int64, bool) {
	b := &s.bias
	heads, few := word&1 == 0, int64(scale(word<<48, b.width))
	switch how {
	case small:
		return beside(goal, few, heads, lo, hi), true
	case bound:
		inward := int64(word >> 1 & (word >> 2) & 1)
		if heads {
			return lo + inward, true
		}
		return hi - inward, true
	case top:
		return hi - few, true
	case magnitude:
		power := uint64(1) << scale(word<<48, uint64(max(bits.Len64(uint64(hi)-uint64(lo)), 1)-1))
		if word&6 == 0 {
			return beside(goal, int64(power-word>>3&1), heads, lo, hi), true
		}
		return beside(goal, int64(power+s.upTo(power-1)), heads, lo, hi), true
	case repeat, near:
		earlier := b.recent[scale(word<<48, uint64(min(max(b.draws, 1), 8)-1))]
		if how == near {
			earlier = beside(earlier, 1+few*int64(word>>1&1), heads, lo, hi)
		}
		return earlier, b.draws > 0
	}
	return s.following(how, lo, hi), b.draws > 0
}

// following continues a constant or sorted run.
func (s *Source) following(how style, lo, hi int64) int64 {
	last := s.bias.recent[(s.bias.draws-1)%8]
	if how == same || last < lo || last > hi {
		return last
	}
	steps := uint64(s.elements/2 + 2)
	if how == rising {
		return last + int64(s.upTo((uint64(hi)-uint64(last))/steps+1))
	}
	return last - int64(s.upTo((uint64(last)-uint64(lo))/steps+1))
}

// beside steps away from centre, on the side that has room if only one has.
func beside(centre, step int64, up bool, lo, hi int64) int64 {
	if centre == lo || up && centre != hi {
		return centre + step
	}
	return centre - step
}

func (s *Source) biasedFloat(lo, hi float64) float64 {
	t, word := s.fraction(), s.random.Uint64()
	plain := min(max(lo*(1-t)+hi*t, lo), hi) // hi-lo could overflow
	value, sign := plain, float64(word>>4&1)*2-1
	switch s.bias.mix[word%16] {
	case small:
		value = min(max(0, lo), hi) + sign*float64(s.upTo(4*s.bias.width))/float64(1+word>>5%2)
	case bound:
		value = [2]float64{lo, hi}[word>>4&1]
	case top:
		value = math.Floor(hi) - float64(s.upTo(s.bias.width))
	case repeat, same:
		value = s.bias.lastFloat
	case near:
		value = s.bias.lastFloat * (1 + sign*math.Ldexp(1, -int(word>>5%53)))
	case magnitude:
		value = math.Ldexp(plain, -int(word>>5%64))
	case rising, falling:
		value = math.Round(plain*10) / 10
	}
	if value < lo || value > hi || word>>12%16 == 0 {
		value = plain
	}
	s.bias.lastFloat = value
	return value
}

const (
	smallSize   = 10      // reached at smallCases, and frequent ever after
	smallCases  = 100     // the index at which sizes leave smallSize behind
	rampCases   = 900     // the index at which any size can be drawn
	fullSpeedup = 20      // how much faster the ramp is under Case.Full
	crowded     = 1 << 21 // after this many elements, a case draws only small sizes
)

// reach is how far above its lower bound a size may be in this case.
func (s *Source) reach(span uint64) uint64 {
	index := min(s.current.Index, rampCases)
	if s.current.Full {
		index *= fullSpeedup
	}
	switch {
	case index < smallCases || span <= smallSize:
		return min(span, 1+index*smallSize/smallCases)
	case index >= rampCases:
		return span
	}
	progress := float64(index-smallCases) / (rampCases - smallCases)
	return min(span, uint64(smallSize*math.Pow(float64(span)/smallSize, progress)))
}

func (s *Source) ramped(lo, hi int) int {
	size := lo
	if lo < hi {
		size += int(s.extra(s.reach(uint64(hi) - uint64(lo))))
	}
	s.elements += min(max(size, 0), crowded)
	return size
}

func (s *Source) extra(reach uint64) uint64 {
	roll := s.upTo(15)
	if s.current.Full {
		roll = max(roll, s.upTo(15))
	}
	switch {
	case roll < 7 || s.elements >= crowded:
		return s.upTo(min(reach, smallSize))
	case roll < 13 && reach > smallSize:
		return min(reach, uint64(smallSize/2*math.Pow(float64(reach)/(smallSize/2), s.fraction())))
	case roll < 15:
		return s.upTo(reach)
	}
	return reach
}
