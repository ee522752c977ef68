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

// take is what one run of the generator gave.
type take struct {
	value   any
	draws   []Draw
	measure value.Measure
}

func (t *take) text() string { return fmt.Sprint(t.value) }

func (t *take) shorter(than *take) bool { return t.measure.Size < than.measure.Size }

type tapeSearch struct {
	*Search
	play     Play
	allowed  func(any) bool
	now      *take
	tried    map[uint64]bool    // the hashes of tapes that were offered
	probes   map[uint64]*take   // recent probes, by the hash of their tapes
	counts   map[uint64]bool    // the sites that decide how much is drawn or printed
	sizes    map[uint64]bool    // those of them that decide the number of tokens
	pins     map[uint64]pin     // what is known of each site as half of a pair
	steps    map[uint64]uint64  // for a site that scales its words, the distance between two results
	studied  map[[2]uint64]bool // sites with raw values that cannot be reduced further
	rerolled int                // the size at which rerolling last gave up
}

// Tape minimizes the draws from which a generator made drawn. It does nothing
// unless drawn is the best value, since only that is known to fail. A value that
// is not allowed is never run, though the passes still learn from it.
func (s *Search) Tape(drawn any, draws []Draw, play Play, allowed func(any) bool) {
	if !s.isBest(drawn) {
		return
	}
	t := &tapeSearch{
		Search: s, play: play, allowed: allowed, now: &take{drawn, draws, value.Of(drawn)},
		tried: map[uint64]bool{}, probes: map[uint64]*take{},
		counts: map[uint64]bool{}, sizes: map[uint64]bool{}, pins: map[uint64]pin{},
		steps: map[uint64]uint64{}, studied: map[[2]uint64]bool{},
	}
	// Passes that only tidy values come last, as a deletion would waste their work.
	passes := []func(){
		func() { t.findCounts(); t.deleteElements(coarse, false) },
		t.deleteFromPermutations,
		func() { t.skipIterations(halves); t.zeroRuns(halves * halves) },
		func() { t.deleteElements(medium, false) },
		func() { t.zeroRuns(medium); t.deleteElements(fine, false) },
		func() { t.studyEach(); t.mergeSizes() },
		func() { t.deleteElements(fine, true); t.skipIterations(fine) },
		t.lowerAlike,
		t.reroll,
		t.lowerValues,
		t.sortValues,
	}
	const mostRounds = 4 // that delete nothing
	for rounds := 0; rounds < mostRounds && !s.stopped(); rounds++ {
		start := t.now
		for _, pass := range passes {
			if pass(); t.now.shorter(start) {
				rounds = -1
				break
			}
		}
		if t.now == start {
			return
		}
	}
}

func (s *Search) isBest(drawn any) bool {
	if value.Hash(drawn) == s.bestHash {
		return true
	}
	if s.judge.Admit == nil {
		return false
	}
	canonical, ok := s.judge.Admit(s.ctx, drawn)
	return ok && value.Hash(canonical) == s.bestHash
}

// simpler judges the value first, since a value need not grow with its draws.
func (t *tapeSearch) simpler(got, than *take) bool {
	byValue := func(a, b Draw) int { return cmp.Compare(a.Value^t.pins[a.Site].value, b.Value^t.pins[b.Site].value) }
	return cmp.Or(got.measure.Compare(than.measure), len(got.draws)-len(than.draws), slices.CompareFunc(got.draws, than.draws, byValue)) < 0
}

func hashTape(draws []Draw) (hash uint64) {
	for _, d := range draws {
		hash = value.Mix(value.Mix(hash, d.Site), d.Value)
	}
	return hash
}

func (t *tapeSearch) run(ctx context.Context, draws []Draw) *take {
	if v, made, ok := t.play(ctx, draws); ok {
		return &take{v, made, value.Of(v)}
	}
	return nil
}

// attempt moves to the first of the tapes whose take is better and fails.
func (t *tapeSearch) attempt(better func(got, now *take) bool, tapes iter.Seq[[]Draw]) bool {
	type entry struct {
		hash uint64
		got  *take
	}
	var entries []*entry
	offered := map[uint64]bool{hashTape(t.now.draws): true}
	at, found := t.first(func(yield func(int, proposal) bool) {
		for tape := range tapes {
			e := &entry{hash: hashTape(tape)}
			if t.tried[e.hash] || offered[e.hash] {
				continue
			}
			offered[e.hash], entries = true, append(entries, e)
			got, probed := t.probes[e.hash]
			propose := func(ctx context.Context) *candidate {
				if !probed {
					got = t.run(ctx, tape)
				}
				if got == nil || !better(got, t.now) || !t.allowed(got.value) {
					return nil
				}
				e.got = got
				return &candidate{value: got.value}
			}
			if !yield(len(entries)-1, propose) {
				return
			}
			if older := len(entries) - 1 - max(t.judge.Jobs, 1); older >= 0 {
				entries[older].got = nil // its batch is settled
			}
		}
	})
	if found {
		t.now, entries = entries[at].got, entries[:at+1] // what lies beyond depends on Jobs
		clear(t.probes)
	}
	for _, e := range entries {
		t.tried[e.hash] = true
	}
	return found
}

func (t *tapeSearch) offer(tapes ...[]Draw) bool {
	return t.attempt(t.simpler, slices.Values(tapes))
}

// look returns the take of a tape, which is nil if the generator failed.
func (t *tapeSearch) look(tape []Draw) *take {
	const mostKept = 1 << 20 // draws
	hash := hashTape(tape)
	got, known := t.probes[hash]
	if !known && !t.stopped() {
		if len(t.probes)*len(tape) > mostKept {
			clear(t.probes)
		}
		got = t.run(t.ctx, tape)
		t.probes[hash] = got
	}
	return got
}

// probe offers a tape and also returns its take.
func (t *tapeSearch) probe(tape []Draw) (got *take, accepted bool) {
	got = t.look(tape)
	return got, t.offer(tape)
}
