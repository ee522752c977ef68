package draw

import (
	"math"

	"github.com/duipai/duipai/gen/internal/value"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// style is what the draws of one attempt have in common. In a case with an aim it
// depends on the seed and Nth alone, so that the case can be drawn again at another size.
type style struct {
	seed   uint64
	shaped bool    // each field keeps to a shape, and not to the source's biases
	recipe *recipe // if set, it gives those shapes
	alike  bool    // all fields of a kind have the same shape
	exact  bool    // sizes are on their aim, and not just near it
	// laggingSize, if not 0, is the role.nthSize of one that has any magnitude below the others.
	laggingSize int
	split       split
	share       share
	mix         mix

	spelling spelling
	echoes   bool // values may be earlier ones, or made from them
	literals bool // strings are made of the sources' literals

	atLimits  bool // under Full, sizes are at or near their limits
	skewed    bool // one letter and one alternative are favoured
	loose     bool // limits on totals do not steer values
	favourite uint64
	greed     float64 // how many fair shares of a limited sum one value may take
}

// The things that a roll can decide.
const (
	styleRoll = iota
	sizeRoll
	shapeRoll
	orderRoll
	graphRoll
)

// roll is a random word for one decision about a field or loop. In a shaped attempt it
// stays the same whatever else is drawn, though it may differ from test to test.
func (d *drawer) roll(slot, decision int) uint64 {
	if !d.style.shaped {
		return d.random.Uint64()
	}
	const testsOfTheirOwn, testsAlike = 64, 1024 // some shapes take a while to start
	test := 0
	if d.spec.Fields[slot].Block.Parent != nil {
		test = max(d.test-1, 0)
	}
	return value.Mix(value.Mix(d.style.seed, uint64(slot)<<8|uint64(decision)), uint64(min(test, testsOfTheirOwn)+test/testsAlike))
}

func (d *drawer) chooseStyle() {
	word := d.random.Uint64()
	if d.aim.isSized() {
		word = value.Mix(value.Mix(d.current.Seed, d.aim.Nth), uint64(d.attempt))
	}
	d.style = style{
		seed:     word,
		atLimits: (word&7 > 0 || d.current.Index == 0) && !d.strategy.belowLimits, skewed: word>>3&3 == 0, favourite: word >> 16,
		greed: [4]float64{1, 2, 2, math.Inf(1)}[word>>5&3],
		loose: word>>7&3 == 0 && (!d.isLarge() || d.strategy.belowLimits),
	}
	more := value.Mix(word, styleRoll)
	switch {
	case d.aim.isSized() && !d.strategy.anyMagnitude:
		d.shapeAimedCase(more)
	case !d.current.Full && d.strategy == asAsked:
		d.style.shaped, d.style.alike, d.style.mix = more%8 == 0, more>>3&3 == 0, mix(more>>8%8)
		d.useSources(more>>16, 3)
	}
}

// isLarge reports whether drawing the input again would be dear.
func (d *drawer) isLarge() bool { return d.aim.isSized() || d.current.Full }

func (d *drawer) shapeAimedCase(word uint64) {
	s := &d.style
	s.shaped, s.exact, s.alike = true, d.aim.Nth%2 == 0 || word>>3&3 == 0, word>>1&3 == 0
	s.split = oneOf([]split{fewLarge, fewLarge, fewLarge, fewLarge, manyTiny, manyEqual, manyEqual, oneLargeManyTiny}, word>>5)
	s.share, s.mix = share(word>>8%3), mix(word>>12%12)
	switch {
	case d.strategy != asAsked:
		s.exact = s.exact || d.aim.Nth < uint64(len(d.recipes))
	case d.aim.Nth < uint64(len(d.recipes)):
		s.recipe, s.exact = d.recipes[d.aim.Nth], true
	case word>>16%4 == 0:
		s.recipe = oneOf(d.recipes, word>>20)
	default:
		if !s.exact && d.sizes > 1 && word>>24&1 == 0 {
			s.laggingSize = 1 + int(word>>25%128)%d.sizes
		}
		d.useSources(word>>32, 5)
	}
	if r := s.recipe; r != nil {
		s.split, s.share, s.mix, s.skewed = r.split, r.share, r.mix, false
	}
	s.greed = [...]float64{fewLarge: math.Inf(1), manyTiny: 1, manyEqual: 1, oneLargeManyTiny: math.Inf(1)}[s.split]
}

// useSources lets one attempt in so many use what the sources spell. Some others use their own earlier values.
func (d *drawer) useSources(word, oneIn uint64) {
	spells := word%oneIn == 0
	word = value.Mix(word, styleRoll)
	if !spells {
		d.style.echoes = d.style.shaped && word%3 == 0
		return
	}
	d.style.literals = true
	if numbers := d.hints.numbers; len(numbers) > 0 {
		d.style.spelling = spelling{number: oneOf(numbers, word>>8), completes: word&3 > 0, tiny: word>>2&3 > 0, soFar: quantities{product: 1}}
	}
}

// alternative picks one of them, as the attempt's mix says.
func (d *drawer) alternative(st *syntax.Statement) int {
	d.redrawn++
	n, l := len(st.Alternatives), st.Alternatives[0].NearestLoop()
	if d.retrying > 0 {
		return d.random.IntN(n)
	}
	if !d.style.shaped || l == nil {
		if d.style.skewed && d.random.IntN(4) > 0 {
			return int(d.style.favourite % uint64(n))
		}
		return d.random.IntN(n)
	}
	p := d.progress[l.Slot]
	switch mostly := d.random.IntN(min(p.count, 16)) > 0; {
	case d.style.mix == inPhases:
		return p.done * n / p.count
	case d.style.mix == inReversePhases:
		return n - 1 - p.done*n/p.count
	case d.style.mix == inTurn:
		return p.done % n
	case d.style.mix == mostlyFirst && mostly:
		return 0
	case d.style.mix == mostlyLast && mostly:
		return n - 1
	case d.style.mix == mostlyOne && mostly:
		return int(d.style.favourite % uint64(n))
	}
	return d.random.IntN(n)
}
