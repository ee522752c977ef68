// Package schedule says which cases come next, and hears how they went. It runs nothing itself.
package schedule

import (
	"cmp"
	"iter"
	"time"
)

// A Schedule yields rounds. Each has been run by the time that its yield returns.
type Schedule = iter.Seq[Round]

// A Round is cases that may run side by side, since none depends on how another went.
type Round struct {
	Index func(position uint64) uint64
	Count uint64
	Time  time.Duration // after which no further case is begun; 0 is no bound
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
