package gen

import (
	"math"
	"math/bits"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/choice"
)

// FromBytes returns g with its choices read from data, so that a small change to the
// bytes makes a small change to the value. It is how a fuzzer steers a generator.
func FromBytes[T any](g gopter.Gen, data []byte) gopter.Gen {
	return Custom(func(s *Source) T {
		outer, mix := s.bytes, s.bias.mix
		defer func() { s.bytes, s.bias.mix = outer, mix }()
		// A fuzzer would take each branch of a bias for progress.
		s.bytes, s.bias.mix = &byteChoices{rest: data}, &mixes[0]
		return generate[T](s, g)
	})
}

// byteChoices reads each choice from as few bytes as its range needs. Zeros give the simplest one.
type byteChoices struct {
	rest    []byte
	missing int // how many choices have been made since the bytes ran out
}

// read returns a number in 0..most. Some way past the end it gives
// none, so that chance can free a rejection loop that refuses zero.
func (b *byteChoices) read(most uint64) (number uint64, ok bool) {
	width := (bits.Len64(most) + 7) / 8
	if len(b.rest) == 0 && width > 0 {
		b.missing++
	}
	for i := 0; i < width && len(b.rest) > 0; i++ {
		number, b.rest = number|uint64(b.rest[0])<<(8*i), b.rest[1:]
	}
	if most < math.MaxUint64 {
		number %= most + 1
	}
	return number, b.missing <= zeroWords
}

// leaf is the choice for a draw that chance has made fresh.
func (b *byteChoices) leaf(kind choice.Kind, fresh, lo, hi, goal int64) int64 {
	if kind == choice.Float {
		if f, ok := b.float(choice.FromOrdinal(lo), choice.FromOrdinal(hi)); ok {
			return choice.Ordinal(f)
		}
	}
	return b.between(fresh, lo, hi, goal)
}

// word is for a stock generator, which may use the low bits or, through Intn, those from the 32nd on.
func (b *byteChoices) word(fresh int64) int64 {
	const wide = 255
	n, ok := b.read(wide)
	if n == wide {
		return b.between(fresh, 0, math.MaxInt64, 0)
	}
	if !ok {
		return fresh
	}
	return int64(n<<32 | n)
}

func (b *byteChoices) shuffle(order []int) {
	for i := range order {
		offset, _ := b.read(uint64(len(order) - 1 - i))
		order[i], order[i+int(offset)] = order[i+int(offset)], order[i]
	}
}

// between counts up from the goal, and wraps round from hi to lo.
func (b *byteChoices) between(fresh, lo, hi, goal int64) int64 {
	steps, ok := b.read(uint64(hi) - uint64(lo))
	room := uint64(hi) - uint64(goal)
	switch {
	case !ok:
		return fresh
	case steps <= room:
		return goal + int64(steps)
	}
	return lo + int64(steps-room-1)
}

// size is mostly at most the number of bytes that are left. Each element then has
// one for a fuzzer to change, and no large size makes the later runs slow.
func (b *byteChoices) size(lo, hi int) int {
	const escape = 255
	span := uint64(hi) - uint64(lo)
	extra, _ := b.read(min(span, escape))
	most := uint64(len(b.rest))
	if extra == escape {
		extra, _ = b.read(min(span, 1<<16-1))
		most = span
	}
	return lo + int(min(extra, most))
}

// float is a share of the range, a small whole number, or whatever the next bytes make of it.
func (b *byteChoices) float(lo, hi float64) (f float64, ok bool) {
	const whole, share = 0, 1
	switch kind, _ := b.read(2); kind {
	case whole:
		n, _ := b.read(255)
		return min(max(float64(int8(n)), lo), hi), true
	case share:
		n, _ := b.read(1<<16 - 1)
		t := float64(n) / (1<<16 - 1)
		return min(max(lo*(1-t)+hi*t, lo), hi), true
	}
	return 0, false
}
