package schedule

import (
	"cmp"
	"math"
	"time"

	"github.com/duipai/duipai/gen"
)

// UsualTime is the length of a staged run that is given no budget.
const UsualTime = 9 * time.Second

// The stages' first shares of UsualTime. What they leave is spent on further turns.
const (
	smallTime      = 1500 * time.Millisecond
	listingTime    = 2500 * time.Millisecond
	nearSampleTime = 300 * time.Millisecond
	ascentTime     = 2800 * time.Millisecond
	worstCaseTime  = 700 * time.Millisecond
	limitsTime     = 1800 * time.Millisecond
	sanitizedTime  = 900 * time.Millisecond
	turnTime       = 400 * time.Millisecond
)

const (
	// SlowReference is the time from which the reference is asked about nothing larger.
	SlowReference = 200 * time.Millisecond
	// referenceTime ends a reference that has slowed down faster than its earlier runs showed.
	referenceTime = 800 * time.Millisecond

	// Of a budget of cases, one in so many is kept for each of these stages.
	climbShare, limitsShare = 4, 50
	unbounded               = math.MaxInt64
)

// Staged is the schedule of a search that goes from small inputs to the problem's limits.
type Staged struct {
	Budget
	Space   gen.Space
	MaxSize int64 // 0 is no ceiling
	// OnlyLimits leaves out the other stages.
	OnlyLimits bool
	// SmallReference means that the reference is known to be wrong on large inputs.
	SmallReference bool
	// Judges means that there is a reference or a checker, and Sanitizes that a candidate has a sanitized build.
	Judges, Sanitizes bool
	// Elapsed is the time spent on cases so far.
	Elapsed func() time.Duration

	// Exhausted is set once every legal input has passed.
	Exhausted bool

	yield func(Round) bool
	over  bool
	// firstTurn gives each stage its share, even if those before it have overrun theirs.
	firstTurn bool
	cases     map[Stage]uint64
	passed    uint64 // different inputs, in the small stage
	small     smallStage
	ladders   []*ladder
	limits    limitsStage
	steps     uint64 // on all ladders
	mixed     uint64 // cases drawn at mixed sizes
}

// Rounds is the Schedule.
func (s *Staged) Rounds(yield func(Round) bool) {
	s.yield, s.cases = yield, map[Stage]uint64{}
	if s.Cases == 0 && s.Time == 0 {
		s.Time = UsualTime
	}
	switch {
	case len(s.Space.Axes) == 0 && s.Space.Count == 0:
		s.withoutSizes()
	case s.OnlyLimits:
		s.onlyLimits()
	default:
		s.allStages()
	}
}

func (s *Staged) allStages() {
	s.firstTurn = true
	s.firstSmallCases()
	s.nearSamples(s.share(nearSampleTime))
	if !s.SmallReference {
		s.ascend()
	}
	s.worstCasesWithinReach()
	s.atLimits(s.share(limitsTime))
	s.sanitizeLimits(s.share(sanitizedTime))
	s.firstTurn = false
	if s.passed == 0 && s.reachedNothing() {
		s.patientSmallCases()
		return
	}
	// Large cases are costly, so with no bound on time they keep to the usual length of a run.
	for turn := 0; !s.done() && (s.Time > 0 || s.Elapsed() < UsualTime); turn++ {
		before := s.total()
		s.mixedSizes(2 * turnTime)
		s.smallCases(turnTime, s.left()-s.reserved())
		s.atLimits(turnTime)
		s.nearSamples(turnTime / 4)
		if turn%2 == 1 {
			s.sanitizeLimits(turnTime)
		}
		if s.total() == before {
			break
		}
	}
	if s.Cases > 0 {
		s.smallCases(0, s.left())
	}
}

// withoutSizes serves a generator program, which chooses its own sizes.
func (s *Staged) withoutSizes() {
	const drawnShare, narrowedShare = 5 * time.Second, 10
	whole := s.Time
	if whole == UsualTime {
		whole = drawnShare
	}
	if !s.Space.Narrows {
		s.smallCases(whole, s.left())
		return
	}
	s.smallCases(whole-whole/5, s.left()-s.Share()/narrowedShare)
	s.run(Round{
		Stage: Narrowed, Index: s.aimed(gen.Aim{Purpose: gen.Narrowed}, 0), Count: s.Share() / narrowedShare,
		Time: cmp.Or(whole/5, UsualTime), ReferenceTime: referenceTime,
	})
	if s.Cases > 0 {
		s.smallCases(0, s.left())
	}
}

// share scales a stage's time to a budget that is shorter than usual.
func (s *Staged) share(usual time.Duration) time.Duration {
	if s.Time == 0 || s.Time >= UsualTime {
		return usual
	}
	return max(time.Duration(float64(usual)*float64(s.Time)/float64(UsualTime)), 1)
}

func (s *Staged) total() (cases uint64) {
	for _, count := range s.cases {
		cases += count
	}
	return cases
}

// left is how many cases may still be drawn.
func (s *Staged) left() uint64 { return s.Share() - s.total() }

// leftFor is how many cases a large stage may still draw.
func (s *Staged) leftFor(stage Stage) uint64 {
	allowed := s.Share() / climbShare
	if stage == Limits {
		allowed = s.Share() / limitsShare
	}
	if s.OnlyLimits {
		allowed = s.Share()
	}
	return min(allowed-min(s.cases[stage], allowed), s.left())
}

// reserved is how many of the cases that are left belong to the large stages.
func (s *Staged) reserved() uint64 { return min(s.leftFor(Climb)+s.leftFor(Limits), s.left()) }

func (s *Staged) done() bool {
	return s.over || s.Exhausted || s.left() == 0 || s.outOfTime()
}

func (s *Staged) outOfTime() bool { return s.Time > 0 && s.Elapsed() >= s.Time && !s.firstTurn }

// aimed numbers this shard's cases of one aim, from a position on.
func (s *Staged) aimed(aim gen.Aim, from uint64) func(uint64) uint64 {
	return func(position uint64) uint64 {
		aim := aim
		aim.Nth = s.nth(from + position)
		return aim.Index()
	}
}

// run fits a round into the budget, and returns how many of its cases were heard.
func (s *Staged) run(round Round) (heard uint64) {
	if round.Mode != Sanitized {
		round.Count = min(round.Count, s.left())
	}
	if s.Time > 0 && !s.firstTurn {
		left := s.Time - s.Elapsed()
		round.Time = min(cmp.Or(round.Time, left), left)
	}
	if s.over || s.Exhausted || round.Count == 0 || s.outOfTime() {
		return 0
	}
	hear := round.Hear
	round.Hear = func(report *Report) bool {
		heard++
		return hear == nil || hear(report)
	}
	s.over = !s.yield(round)
	if round.Mode != Sanitized {
		s.cases[round.Stage] += heard
	}
	return heard
}
