package schedule

import (
	"time"

	"github.com/duipai/duipai/gen"
)

// measuredAtLimits is how many cases show the sizes that were reached. Measuring costs as much as drawing.
const measuredAtLimits = 4

type limitsStage struct {
	next      uint64
	alone     bool     // the reference has failed there
	closed    bool     // a candidate has run out of time, or no such input can be made
	unchecked []uint64 // cases that passed with no answer to compare, and have yet to run under the sanitizers
}

func (s *Staged) comparesAtLimits() bool {
	if s.limits.alone || !s.Judges {
		return false
	}
	return s.OnlyLimits || len(s.ladders) > 0 && s.ladders[0].reach == s.ladders[0].top && s.small.beyondReach == 0
}

// atLimits compares for as long as the reference can, and then runs the candidates alone.
func (s *Staged) atLimits(limit time.Duration) {
	deadline := s.Elapsed() + limit
	for !s.limits.closed && s.Elapsed() < deadline {
		round := Round{
			Stage: Limits, Mode: Alone, Index: s.aimed(gen.Aim{Purpose: gen.AtLimits}, s.limits.next), Count: s.leftFor(Limits),
			Time: deadline - s.Elapsed(), ReferenceTime: referenceTime, Measure: s.limits.next < measuredAtLimits,
		}
		if s.comparesAtLimits() {
			round.Mode = Compared
		}
		if s.OnlyLimits {
			round.ReferenceTime *= 3
		}
		if round.Measure {
			round.Count = min(round.Count, measuredAtLimits-s.limits.next)
		}
		round.Hear = func(report *Report) bool { return s.hearAtLimits(round.Mode, report) }
		if s.run(round) == 0 {
			return
		}
	}
}

func (s *Staged) hearAtLimits(mode Mode, report *Report) bool {
	const mostUnchecked = 1000
	limits := &s.limits
	switch {
	case report.BeyondReach != "" && mode == Compared:
		limits.alone = true // the same case is tried again
		return false
	case report.BeyondReach != "", report.TimedOut:
		limits.closed = true
	case report.Passed && !report.Repeated && mode == Alone && len(limits.unchecked) < mostUnchecked:
		limits.unchecked = append(limits.unchecked, report.Index)
	}
	limits.next++
	return !limits.closed
}

// sanitizeLimits is how an overflow shows where there is no answer to compare with.
func (s *Staged) sanitizeLimits(limit time.Duration) {
	cases := s.limits.unchecked
	if !s.Sanitizes || len(cases) == 0 {
		return
	}
	heard := s.run(Round{
		Stage: Limits, Mode: Sanitized, Index: func(position uint64) uint64 { return cases[position] }, Count: uint64(len(cases)), Time: limit,
	})
	s.limits.unchecked = cases[heard:]
}

func (s *Staged) onlyLimits() {
	for before := uint64(unbounded); !s.done() && s.total() != before; {
		s.firstTurn = before == unbounded
		before = s.total()
		s.atLimits(s.share(limitsTime))
		s.sanitizeLimits(s.share(sanitizedTime))
		s.firstTurn = false
	}
}

// OneAimed is a single case of a staged run. If it is beyond the reference, the candidates run without it.
func OneAimed(index uint64) Schedule {
	return func(yield func(Round) bool) {
		compared := true
		round := Round{Index: func(uint64) uint64 { return index }, Count: 1, ReferenceTime: 3 * referenceTime, Measure: true}
		round.Hear = func(report *Report) bool {
			compared = report.BeyondReach == ""
			return true
		}
		if !yield(round) || compared {
			return
		}
		for _, round.Mode = range []Mode{Alone, Sanitized} {
			if !yield(round) {
				return
			}
		}
	}
}
