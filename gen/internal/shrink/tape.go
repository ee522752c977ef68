package shrink

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/duipai/duipai/gen/internal/value"
)

// A generator outside this process leaves a flat tape of draws, each labelled with
// the site that made it. Every site replays its own values, so an edit cannot
// misalign another site. A run of the generator costs a launch, so these passes
// learn the structure from a few probes and never try a tape twice.

// Draw is one value in 0..Most on a tape.
type Draw = struct{ Site, Value, Most, Kind uint64 }

// The kinds of draw.
const (
	rawDraw   = 0 // a word, of which the generator may use a remainder or a share
	placeDraw = 2 // a key whose rank is a place in a shuffle
)

// Play runs a generator on a tape. It returns the value and the draws really made.
type Play func(context.Context, []Draw) (any, []Draw, bool)

// played is what one run of the generator gave.
type played struct {
	value   any
	draws   []Draw
	measure value.Measure
}

func (t *played) text() string { return fmt.Sprint(t.value) }

func (t *played) shorter(than *played) bool { return t.measure.Size < than.measure.Size }

type tapeSearch struct {
	*Search
	play         Play
	allowed      func(any) bool
	now          *played
	tried        map[uint64]bool     // the hashes of tapes that were offered
	dryRuns      map[uint64]*played  // recent probes, by the hash of their tapes
	counts       map[uint64]bool     // the sites that decide how much is drawn or printed
	sizes        map[uint64]bool     // those of them that decide the number of tokens
	halves       map[uint64]pairHalf // what is known of each site as half of a pair
	steps        map[uint64]uint64   // for a site that scales its words, the distance between two results
	reduced      map[[2]uint64]bool  // sites with raw values that cannot be reduced further
	randomizedAt int                 // the size at which rerolling last gave up
}

// EditTape minimizes the draws from which a generator made drawn. It does nothing
// unless drawn is the best value, since only that is known to fail. A value that
// is not allowed is never run, though the passes still learn from it.
func (s *Search) EditTape(drawn any, draws []Draw, play Play, allowed func(any) bool) {
	if s.isBest(drawn) {
		t := newTapeSearch(s, &played{drawn, draws, value.Of(drawn)}, play, allowed)
		tapePlan.run(s, t, func() int { return t.now.measure.Size })
	}
}

func newTapeSearch(s *Search, start *played, play Play, allowed func(any) bool) *tapeSearch {
	return &tapeSearch{
		Search: s, play: play, allowed: allowed, now: start,
		tried: map[uint64]bool{}, dryRuns: map[uint64]*played{},
		counts: map[uint64]bool{}, sizes: map[uint64]bool{}, halves: map[uint64]pairHalf{},
		steps: map[uint64]uint64{}, reduced: map[[2]uint64]bool{},
	}
}

// simpler judges the value first, since a value need not grow with its draws.
func (t *tapeSearch) simpler(got, than *played) bool {
	byValue := func(a, b Draw) int {
		return cmp.Compare(a.Value^t.halves[a.Site].value, b.Value^t.halves[b.Site].value)
	}
	return cmp.Or(got.measure.Compare(than.measure), len(got.draws)-len(than.draws), slices.CompareFunc(got.draws, than.draws, byValue)) < 0
}

func hashTape(draws []Draw) (hash uint64) {
	for _, d := range draws {
		hash = value.Mix(value.Mix(hash, d.Site), d.Value)
	}
	return hash
}

func (t *tapeSearch) run(ctx context.Context, draws []Draw) *played {
	if v, made, ok := t.play(ctx, draws); ok {
		return &played{v, made, value.Of(v)}
	}
	return nil
}

// attempt moves to the first of the tapes whose result is better and fails.
func (t *tapeSearch) attempt(better func(got, now *played) bool, tapes iter.Seq[[]Draw]) bool {
	var hashes []uint64
	offered := map[uint64]bool{hashTape(t.now.draws): true}
	at, found := t.first(func(yield func(int, proposal) bool) {
		for tape := range tapes {
			hash := hashTape(tape)
			if t.tried[hash] || offered[hash] {
				continue
			}
			offered[hash], hashes = true, append(hashes, hash)
			got, known := t.dryRuns[hash]
			propose := func(ctx context.Context) *candidate {
				if !known {
					got = t.run(ctx, tape)
				}
				if got == nil || !better(got, t.now) || !t.allowed(got.value) {
					return nil
				}
				return &candidate{value: got.value, accepted: func() { t.now = got }}
			}
			if !yield(len(hashes)-1, propose) {
				return
			}
		}
	})
	if found {
		hashes = hashes[:at+1] // what lies beyond depends on Jobs
		clear(t.dryRuns)
	}
	for _, hash := range hashes {
		t.tried[hash] = true
	}
	return found
}

func (t *tapeSearch) offer(tapes ...[]Draw) bool {
	return t.attempt(t.simpler, slices.Values(tapes))
}

// dryRun returns what a tape gives, which is nil if the generator failed.
func (t *tapeSearch) dryRun(tape []Draw) *played {
	const mostKept = 1 << 20 // draws
	hash := hashTape(tape)
	got, known := t.dryRuns[hash]
	if !known && !t.Stopped() {
		if len(t.dryRuns)*len(tape) > mostKept {
			clear(t.dryRuns)
		}
		got = t.run(t.ctx, tape)
		t.dryRuns[hash] = got
	}
	return got
}

// offerAndKeep offers a tape, and returns what it gave as well.
func (t *tapeSearch) offerAndKeep(tape []Draw) (got *played, accepted bool) {
	got = t.dryRun(tape)
	return got, t.offer(tape)
}
