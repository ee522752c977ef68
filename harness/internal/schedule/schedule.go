// Package schedule says which cases come next, and hears how they went. It runs nothing itself.
package schedule

import (
	"cmp"
	"iter"
	"time"
)

// A Schedule yields rounds. Each has been run by the time that its yield returns.
type Schedule = iter.Seq[Round]

// Stage names a part of the search.
type Stage string

// The stages.
const (
	Small    Stage = "small"
	Climb    Stage = "climb"
	Limits   Stage = "limits"
	Narrowed Stage = "narrowed"
)

// Mode says which programs run on a case.
type Mode uint8

// The modes.
const (
	Compared  Mode = iota // the reference and the candidates
	Alone                 // the candidates, for crashes and limits
	Sanitized             // the candidates' builds with run-time checks, on inputs that were counted before
)

// A Round is cases that may run side by side, since none depends on how another went.
type Round struct {
	Stage Stage
	Mode  Mode
	Index func(position uint64) uint64
	Count uint64
	Time  time.Duration // after which no further case is begun; 0 is no bound
	// ReferenceTime, if set, is a short limit for the reference, whose failures then only mark its reach.
	ReferenceTime time.Duration
	// Measure asks for the sizes of each input.
	Measure bool
	// Hear, if set, gets each case's report, in order. It returns false to end the round.
	Hear func(*Report) bool
}

// Report is how a case went.
type Report struct {
	Index  uint64
	Passed bool
	// Repeated means that the input had passed before, and was not run.
	Repeated bool
	// TimedOut means that a candidate ran out of time.
	TimedOut bool
	// BeyondReach says how the reference, or another program that is no candidate, failed on it.
	BeyondReach   string
	ReferenceTook time.Duration
	Sizes         []int64 // by axis
}

// Budget is what a run may spend; 0 is no bound. Cases is the total over all shards.
type Budget struct {
	Cases         uint64
	Time          time.Duration
	Shard, Shards uint64
}

// Share is the number of cases that fall to this shard.
func (b Budget) Share() uint64 {
	total := cmp.Or(b.Cases, 1<<63)
	if total <= b.Shard {
		return 0
	}
	return (total-b.Shard-1)/b.Shards + 1
}

// nth is this shard's part of the numbers from 0 up.
func (b Budget) nth(position uint64) uint64 { return b.Shard + position*b.Shards }

// InOrder is a whole run, or one shard of it, through the ordinary cases.
func InOrder(b Budget) Schedule {
	return func(yield func(Round) bool) { yield(Round{Index: b.nth, Count: b.Share(), Time: b.Time}) }
}

// One is a single case.
func One(index uint64) Schedule {
	return func(yield func(Round) bool) { yield(Round{Index: func(uint64) uint64 { return index }, Count: 1}) }
}
