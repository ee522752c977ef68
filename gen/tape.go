package gen

import (
	"context"

	"github.com/duipai/duipai/gen/internal/shrink"
)

// Tape carries the draws of a generator that runs outside this process.
type Tape struct {
	// Editing is false while the original case is recorded, and true for the minimizer's edits.
	Editing bool
	// Draws holds what to replay, and the generator replaces it with what it drew.
	// Each Site, a place in the generator, replays its own values in order and
	// then draws afresh. A Value is in 0..Most. Kind is 0 for a raw word, 1 for a
	// value whose range was asked for, and 2 for a key whose rank is a place in a shuffle.
	Draws []struct{ Site, Value, Most, Kind uint64 }
}

// Outside serves a generator that draws for itself, such as a program. It returns
// the case's seed, which is below 2^31 and is never minimized, and a tape, which
// is nil unless the minimizer wants the draws. Call it once in a case.
func (s *Source) Outside() (seed uint64, tape *Tape) {
	s.outside = true
	return s.random.Uint64() >> 33, s.tape
}

// shrinkTape minimizes a case of an outside generator, and returns how many draws
// it made. If the generator is of another sort, it does nothing. With keepOrdinary,
// candidates keep what the generator's ordinary cases have.
func (m Minimizer[T]) shrinkTape(ctx context.Context, search *shrink.Search, c Case, keepOrdinary bool) (draws int, outside bool) {
	play := func(ctx context.Context, tape *Tape) (drawn any, outside bool, err error) {
		d := NewDrawer[T](m.Gen)
		defer d.Close()
		d.source.tape = tape
		drawn, err = d.Draw(ctx, c)
		return drawn, d.source.outside, err
	}
	var original Tape
	drawn, outside, err := play(ctx, &original)
	if err != nil || len(original.Draws) == 0 {
		return 0, outside
	}
	replay := func(ctx context.Context, edited []shrink.Draw) (any, []shrink.Draw, bool) {
		tape := Tape{Editing: true, Draws: edited}
		drawn, _, err := play(ctx, &tape)
		return drawn, tape.Draws, err == nil
	}
	allowed := func(any) bool { return true }
	if text, isText := drawn.(string); isText && keepOrdinary {
		allowed = m.likeOrdinaryCases(ctx, c, text)
	}
	search.EditTape(drawn, original.Draws, replay, allowed)
	return len(original.Draws), true
}

// MinimizeGenerated is like [Minimizer.Minimize], but keeps to inputs that Gen itself
// makes and that have what its ordinary cases have, however much more Grammar and Admit
// allow. It is for a generator that calls [Source.Outside]; with any other it reports false.
func (m Minimizer[T]) MinimizeGenerated(ctx context.Context, input T) (best T, runs int, ok bool) {
	if m.Gen == nil || m.Origin == nil {
		return input, 0, false
	}
	search := shrink.New(ctx, m.judge(), input)
	draws, outside := m.shrinkTape(ctx, search, *m.Origin, true)
	if !outside {
		return input, 0, false
	}
	m.Grammar, m.Redraws = nil, m.redrawsAfter(draws)
	m.tryFurtherCases(search, func(c Case) { m.shrinkTape(ctx, search, c, true) })
	return as[T](search.Best()), search.Runs(), true
}

// shrinkDrawn minimizes a case through its tape or its choices. It returns how many
// further cases are worth drawing.
func (m Minimizer[T]) shrinkDrawn(ctx context.Context, search *shrink.Search, c Case) (redraws int) {
	draws, outside := m.shrinkTape(ctx, search, c, m.Admit == nil)
	if !outside {
		m.shrinkCase(ctx, search, c)
	}
	return m.redrawsAfter(draws)
}

// redrawsAfter is small after a tape, whose passes draw afresh themselves, unless
// the tape is so short that it may hold only a seed.
func (m Minimizer[T]) redrawsAfter(draws int) int {
	const seedDraws, steeredShare = 2, 20
	if draws > seedDraws {
		return m.Redraws / steeredShare
	}
	return m.Redraws
}
