package gen

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/choice"
)

// ErrDiscard means that a generator gave up a case: a sieve rejected the value,
// or the generator called [Source.Discard].
var ErrDiscard = errors.New("the generator discarded the case")

// Source supplies the draws of one case. It is valid only during the call that
// it was passed to, and only on that goroutine. A generator must take all of its
// randomness from it.
type Source struct {
	random        rand.PCG
	ctx           context.Context
	params        gopter.GenParameters
	named         Case
	current       Case // as named, with its aim turned into MaxSize and Full
	bias          bias
	depth         int
	elements      int              // the sum of the sizes drawn so far
	recorder      *choice.Recorder // nil unless minimizing
	patience      int              // how many draws a replay may find missing
	tape          *Tape            // nil unless minimizing
	upcoming      []Case           // see Drawer.Expect
	outside       bool             // whether the generator called Outside
	bytes         *byteChoices     // if set, the choices come from these
	specialFloats bool
	_             [64]byte // keeps two workers' sources off one cache line
}

// abort is the panic that ends a case early.
type abort struct{ err error }

// Discard gives up this case. It does not return.
func (s *Source) Discard() { panic(abort{ErrDiscard}) }

// Fail reports that the generator itself is broken. It does not return.
func (s *Source) Fail(err error) {
	if err == nil {
		err = errors.New("the generator failed")
	}
	panic(abort{err})
}

// Context is cancelled when the case is no longer wanted.
func (s *Source) Context() context.Context { return s.ctx }

// Case is the case that is being drawn.
func (s *Source) Case() Case { return s.named }

// Int draws from lo..hi, favouring the bounds, small values and near-repeats of
// earlier draws. It shrinks toward 0, or the bound nearest to 0.
func (s *Source) Int(lo, hi int) int { return int(s.Int64(int64(lo), int64(hi))) }

// Int64 is [Source.Int] for int64.
func (s *Source) Int64(lo, hi int64) int64 {
	if lo > hi {
		s.failRange(lo, hi)
	}
	goal := min(max(0, lo), hi)
	return s.choose(choice.Int, s.biased(lo, hi, goal), lo, hi, goal)
}

// Uint64 is [Source.Int] for uint64.
func (s *Source) Uint64(lo, hi uint64) uint64 {
	if lo > hi {
		s.failRange(lo, hi)
	}
	if hi <= math.MaxInt64 {
		return uint64(s.Int64(int64(lo), int64(hi)))
	}
	const sign = 1 << 63 // flipping it maps uint64 onto int64 in order
	low, high := int64(lo^sign), int64(hi^sign)
	return uint64(s.choose(choice.Int, s.biased(low, high, low), low, high, low)) ^ sign
}

// Float64 draws from lo..hi, which must be finite. It shrinks toward few
// decimal places, and then toward 0.
func (s *Source) Float64(lo, hi float64) float64 {
	if !(lo <= hi) || math.IsInf(lo, 0) || math.IsInf(hi, 0) {
		s.Fail(fmt.Errorf("cannot draw from %v..%v: the bounds must be finite and in order", lo, hi))
	}
	low, high := choice.Ordinal(lo), choice.Ordinal(hi)
	fresh := choice.Ordinal(s.biasedFloat(lo, hi))
	f := choice.FromOrdinal(s.choose(choice.Float, fresh, low, high, min(max(0, low), high)))
	if s.specialFloats {
		return s.orSpecial(f)
	}
	return f
}

// Uniform draws from lo..hi with no bias. It shrinks like [Source.Int].
func (s *Source) Uniform(lo, hi int) int {
	if lo > hi {
		s.failRange(lo, hi)
	}
	return s.chooseInt(lo+int(s.upTo(uint64(hi)-uint64(lo))), lo, hi)
}

// Chance is true with probability p. It shrinks to false, unless p is 1 or more.
func (s *Source) Chance(p float64) bool {
	fresh, lo, hi := 0, 0, 1
	if s.fraction() < p {
		fresh = 1
	}
	if p <= 0 || p >= 1 {
		lo, hi = fresh, fresh
	}
	return s.chooseInt(fresh, lo, hi) == 1
}

// Weighted draws an index with probability in proportion to its weight. It
// shrinks toward the first, and never returns an index of weight 0.
func (s *Source) Weighted(weights ...int) int {
	total := 0
	for _, weight := range weights {
		if weight < 0 {
			s.Fail(fmt.Errorf("the weight %d is negative", weight))
		}
		total += weight
	}
	if total <= 0 {
		s.Fail(errors.New("there is nothing to choose from"))
	}
	index := 0
	for left := int(s.upTo(uint64(total - 1))); left >= weights[index]; index++ {
		left -= weights[index]
	}
	index = s.chooseInt(index, 0, len(weights)-1)
	for weights[index] == 0 {
		index = (index + 1) % len(weights)
	}
	return index
}

// Size draws a count from lo..hi. Counts start near lo and reach hi as the case
// index grows. If [Case.MaxSize] is set, they stay at or below max(lo, MaxSize).
func (s *Source) Size(lo, hi int) int {
	hi = s.ceiling(lo, hi)
	size := s.freshSize(lo, hi)
	if s.recorder == nil {
		return size
	}
	return int(s.record(choice.Int, int64(size), int64(lo), int64(hi), int64(min(max(0, lo), hi))))
}

func (s *Source) freshSize(lo, hi int) int {
	if s.bytes != nil {
		return s.bytes.size(lo, hi)
	}
	return s.ramped(lo, hi)
}

// Limit returns the ceiling for a size: min(MaxSize, full) if [Case.MaxSize] is
// set, full under [Case.Full], and otherwise usual. It is not a draw.
func (s *Source) Limit(usual, full int) int {
	switch {
	case s.current.MaxSize > 0:
		return min(s.current.MaxSize, full)
	case s.current.Full:
		return full
	}
	return usual
}

func (s *Source) ceiling(lo, hi int) int {
	if lo > hi {
		s.failRange(lo, hi)
	}
	if s.current.MaxSize > 0 {
		return min(hi, max(lo, s.current.MaxSize))
	}
	return hi
}

func (s *Source) failRange(lo, hi any) {
	s.Fail(fmt.Errorf("cannot draw from the empty range %v..%v", lo, hi))
}

func (s *Source) chooseInt(fresh, lo, hi int) int {
	return int(s.choose(choice.Int, int64(fresh), int64(lo), int64(hi), int64(min(max(0, lo), hi))))
}

// choose returns fresh, unless a replay has another value for this draw.
func (s *Source) choose(kind choice.Kind, fresh, lo, hi, goal int64) int64 {
	if s.bytes != nil {
		fresh = s.bytes.leaf(kind, fresh, lo, hi, goal)
	}
	if s.recorder == nil {
		return fresh
	}
	return s.record(kind, fresh, lo, hi, goal)
}

func (s *Source) record(kind choice.Kind, fresh, lo, hi, goal int64) int64 {
	s.checkPatience()
	return s.recorder.Leaf(kind, fresh, lo, hi, goal)
}

// checkPatience ends a replay that loops or recurses on default values.
func (s *Source) checkPatience() {
	if s.recorder.Missing > s.patience {
		s.Discard()
	}
}

func (s *Source) replaying() bool { return s.recorder != nil && s.recorder.Replaying }

// words is a Source as the rand.Source of stock generators.
type words Source

// zeroWords is how many words past the end of a record are zero. Later ones are
// random, which frees a rejection loop that refuses zero.
const zeroWords = 64

func (w *words) Int63() int64 {
	s := (*Source)(w)
	fresh := int64(s.random.Uint64() >> 1)
	if s.bytes != nil {
		fresh = s.bytes.word(fresh)
	}
	if s.recorder == nil {
		return fresh
	}
	s.checkPatience()
	node := s.recorder.Next(choice.Raw)
	if node == nil {
		if s.recorder.Replaying && s.recorder.Missing <= zeroWords {
			fresh = 0
		}
		node = choice.Number(choice.Raw, fresh, 0, math.MaxInt64)
	}
	s.recorder.Write(node)
	return node.Value << node.Shift & math.MaxInt64
}

// Seed does nothing: a case's seed is not the generator's to change.
func (*words) Seed(int64) {}
