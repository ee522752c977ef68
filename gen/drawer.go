package gen

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand"
	"sync"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// Case names one input of a campaign. The same Case always draws the same value.
type Case struct {
	Seed    uint64
	Index   uint64 // sizes ramp up with it
	MaxSize int    // a ceiling for sizes; 0 leaves the generator's own bounds
	Full    bool   // draw up to the problem's real limits, and get there sooner
}

// stockSize is gopter's default MaxSize.
const stockSize = 100

// sources finds the Source behind a *rand.Rand, the only field of
// gopter.GenParameters that every combinator passes on.
var sources sync.Map

// Drawer draws cases from a generator. It is not safe for concurrent use: give
// each worker its own.
type Drawer[T any] struct {
	gen    gopter.Gen
	source Source
}

// NewDrawer returns a Drawer for g, whose values must be of type T. Close it after use.
func NewDrawer[T any](g gopter.Gen) *Drawer[T] {
	d := &Drawer[T]{gen: g}
	d.source.params.Rng = rand.New((*words)(&d.source))
	sources.Store(d.source.params.Rng, &d.source)
	return d
}

// Close releases the Drawer.
func (d *Drawer[T]) Close() { sources.Delete(d.source.params.Rng) }

// Expect names the cases that are about to be drawn, so that an outside generator can make them together.
func (d *Drawer[T]) Expect(cases []Case) { d.source.upcoming = cases }

// UpcomingOutside lists the expected cases, each with the seed that [Source.Outside] gives as its first draw.
// It lists them only once, so that a generator that could not make them does not try again for each.
func (s *Source) UpcomingOutside() iter.Seq2[Case, uint64] {
	return func(yield func(Case, uint64) bool) {
		var other Source
		cases := s.upcoming
		s.upcoming = nil
		for _, c := range cases {
			other.start(s.ctx, c, nil)
			seed, _ := other.Outside()
			if !yield(c, seed) {
				return
			}
		}
	}
}

// Draw returns the value of a case. The error is [ErrDiscard] if the generator
// gave the case up; any other means that it panicked, failed or made another type.
func (d *Drawer[T]) Draw(ctx context.Context, c Case) (T, error) { return d.draw(ctx, c, nil) }

func (d *Drawer[T]) draw(ctx context.Context, c Case, recorder *choice.Recorder) (drawn T, err error) {
	s := &d.source
	s.start(ctx, c, recorder)
	limit := stockSize
	if c.MaxSize > 0 {
		limit = min(c.MaxSize, math.MaxInt32-3) + 1 // gopter's MaxSize is exclusive
	}
	s.params.MaxSize = min(limit, int(s.reach(uint64(limit)))+2)
	s.params.Rng.Seed(0) // drops the bytes that Rng.Read holds over
	defer func() {
		if cause := recover(); cause != nil {
			err = panicError(cause)
		}
	}()
	return generate[T](s, d.gen), nil
}

func (s *Source) start(ctx context.Context, c Case, recorder *choice.Recorder) {
	s.ctx, s.current, s.recorder, s.depth, s.elements = ctx, c, recorder, 0, 0
	s.named = c
	if c.Index >= purposeUnit {
		s.current = c.withAimApplied()
	}
	high := value.Mix(c.Seed, 0)
	s.random.Seed(high, value.Mix(high, c.Index))
	s.chooseBias()
}

func panicError(cause any) error {
	if stop, ok := cause.(abort); ok {
		return stop.err
	}
	return fmt.Errorf("the generator panicked: %v", cause)
}

// Fingerprint hashes a value by its contents. It follows pointers, unexported
// fields and cycles, and ignores the order of maps. It is the same in every run.
func Fingerprint(v any) uint64 { return value.Hash(v) }
