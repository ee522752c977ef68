package schedule

import (
	"time"

	"github.com/duipai/duipai/gen"
)

const (
	// With no count of cases to meet, so many repeats in a row end the small stage.
	mostRepeats = 5000
	// A reference that fails this early, or this often, cannot take the ordinary cases.
	fewPasses, rareFailure = 20, 200
	// Ordinary cases find most bugs sooner than a listing does, so a few come first.
	beforeListing = 200
)

type smallStage struct {
	next, nextNearSample uint64
	repeats, beyondReach uint64
	closed               bool
}

func (s *Staged) firstSmallCases() {
	count := s.left() - s.reserved()
	if s.Space.Count == 0 || s.MaxSize > 0 || s.Space.Count > s.Share()/2*s.Shards {
		s.smallCases(s.share(smallTime), count)
		return
	}
	s.smallCases(s.share(smallTime)/4, min(count/2, beforeListing))
	if !s.small.closed {
		s.listAll()
	}
}

// smallCases goes on with the ordinary cases.
func (s *Staged) smallCases(limit time.Duration, count uint64) {
	if s.small.closed {
		return
	}
	from := s.small.next
	round := Round{Stage: Small, Index: s.aimed(gen.Aim{}, from), Count: count, Time: limit, Hear: s.hearSmall}
	if len(s.Space.Axes) > 0 { // the climb can find a size that the reference manages
		round.ReferenceTime = referenceTime
	}
	s.small.next += s.run(round)
}

func (s *Staged) hearSmall(report *Report) bool {
	small := &s.small
	switch {
	case report.Repeated:
		small.repeats++
		small.closed = s.Cases == 0 && small.repeats >= mostRepeats
	case report.Passed:
		small.repeats = 0
		s.passed++
	case report.BeyondReach != "":
		small.beyondReach++
		small.closed = s.passed < fewPasses || small.beyondReach > 1+s.passed/rareFailure
	}
	return !small.closed
}

// patientSmallCases is for a reference that is slow whatever the input. It gets its whole time limit.
func (s *Staged) patientSmallCases() {
	if s.Time > 0 {
		s.Time += s.Elapsed() // the failed attempts do not count
	}
	s.run(Round{Stage: Small, Index: s.aimed(gen.Aim{}, 0), Count: s.left()})
}

// listAll tries every legal input, unless that turns out to be too slow.
func (s *Staged) listAll() {
	all := Budget{Cases: s.Space.Count, Shard: s.Shard, Shards: s.Shards}.Share()
	complete := true
	heard := s.run(Round{
		Stage: Small, Index: s.aimed(gen.Aim{Purpose: gen.Listed}, 0), Count: all, Time: s.share(listingTime), ReferenceTime: referenceTime,
		Hear: func(report *Report) bool {
			if report.Passed && !report.Repeated {
				s.passed++
			}
			complete = report.BeyondReach == "" && !report.TimedOut
			return complete
		},
	})
	s.Exhausted = complete && heard == all
}

func (s *Staged) nearSamples(limit time.Duration) {
	const shareOfCases = 20
	if s.Space.Samples == 0 {
		return
	}
	s.small.nextNearSample += s.run(Round{
		Stage: Small, Index: s.aimed(gen.Aim{Purpose: gen.NearSample}, s.small.nextNearSample),
		Count: min(s.Share()/shareOfCases, s.left()), Time: limit, ReferenceTime: referenceTime,
		Hear: func(report *Report) bool {
			if report.BeyondReach != "" || report.ReferenceTook > SlowReference {
				s.Space.Samples = 0
			}
			return s.Space.Samples > 0
		},
	})
}
