package schedule

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
	"time"

	"github.com/duipai/duipai/gen"
)

const (
	ordinaryLevel = 10 // the ordinary cases go this far
	// Up to here the steps are small. A brute force over subsets is slow at 28 and fast but wrong
	// from 31, so it must meet the sizes between. Further up, sizes double while the reference is quick.
	lastSingleStep  = 36
	doubling        = 4
	longestSafeStep = 4
	costlyStep      = 15 * time.Millisecond
	casesPerStep    = 2
	// thorough is how many different small inputs must have passed for the climb to start above them.
	thorough = 300
)

// A ladder is one way for sizes to grow, with a reach of its own.
type ladder struct {
	aim   gen.Aim // its Level is the next to try
	reach int     // the highest level that passed
	top   int     // the level of the problem's limit
	ended bool
	slow  bool // the reference was slow at reach

	quickest time.Duration // of the reference's steps
}

// LevelOf is the lowest level with at least a size.
func LevelOf(size int64) int {
	const levels = 300
	return sort.Search(levels, func(level int) bool { return gen.Aim{Level: level}.Size() >= size })
}

// TopLevel is the level at which an axis, or with 0 every size, is at its limit.
func TopLevel(space *gen.Space, axis int, maxSize int64) int {
	var most int64
	for i, each := range space.Axes {
		if i+1 == axis || axis == 0 && !each.IsValue {
			most = max(most, each.Most)
		}
	}
	if maxSize > 0 {
		most = min(most, maxSize)
	}
	return LevelOf(most)
}

func (s *Staged) addLadder(purpose gen.Purpose, axis, first int) *ladder {
	l := &ladder{aim: gen.Aim{Purpose: purpose, Axis: axis}, top: max(TopLevel(&s.Space, axis, s.MaxSize), 1)}
	l.aim.Level = min(first, l.top)
	s.ladders = append(s.ladders, l)
	return l
}

// ascend finds how far the reference reaches: with all sizes together, with each alone, and with small values.
func (s *Staged) ascend() {
	const mostAxes = 4
	deadline := s.Elapsed() + s.share(ascentTime)
	first := 1
	if s.passed >= thorough && s.small.beyondReach == 0 {
		first = ordinaryLevel + 1
	}
	var sizes, values []int
	for i, axis := range s.Space.Axes {
		if axis.IsValue {
			values = append(values, i+1)
		} else {
			sizes = append(sizes, i+1)
		}
	}
	purpose := gen.Sized
	valuesTooLarge := values != nil && s.small.closed && s.small.beyondReach > 0
	if valuesTooLarge {
		purpose = gen.SmallValues
	}
	together := s.addLadder(purpose, 0, first)
	if !valuesTooLarge {
		s.climb(deadline-s.share(ascentTime)/3, together)
		valuesTooLarge = values != nil && together.ended && together.reach < min(ordinaryLevel, together.top)
		if values != nil && together.reach < together.top {
			s.addLadder(gen.SmallValues, 0, max(together.reach, 1))
		}
	}
	if valuesTooLarge {
		purpose = gen.SmallValues
	}
	if valuesTooLarge || s.passed < thorough { // the values may be what makes the cases so few
		for _, axis := range values[:min(len(values), mostAxes)] {
			s.addLadder(gen.SmallValues, axis, 1)
		}
	}
	if len(sizes) > 1 {
		for _, axis := range sizes[:min(len(sizes), mostAxes)] {
			s.addLadder(purpose, axis, min(max(together.reach, first), lastSingleStep))
		}
	}
	s.climb(deadline, s.ladders...)
}

// climb takes a step on each ladder in turn.
func (s *Staged) climb(deadline time.Duration, ladders ...*ladder) {
	for climbing := true; climbing; {
		climbing = false
		for _, l := range ladders {
			if !l.ended && !s.done() && s.Elapsed() < deadline && s.leftFor(Climb) > 0 {
				s.step(l)
				climbing = true
			}
		}
	}
}

func (s *Staged) step(l *ladder) {
	var slowest time.Duration
	passed, began := false, s.Elapsed()
	// A case's number decides its shape. Each step has a new one exactly on its size, and one of the worst cases.
	s.steps++
	worstCases := uint64(max(s.Space.WorstCases, 1))
	shapes := [casesPerStep]uint64{2 * (worstCases + s.steps), s.steps % worstCases}
	s.run(Round{
		Stage: Climb, Count: min(casesPerStep, s.leftFor(Climb)), ReferenceTime: referenceTime, Measure: true,
		Index: func(position uint64) uint64 { return s.aimed(l.aim, 0)(shapes[position]) },
		Hear: func(report *Report) bool {
			slowest, passed = max(slowest, report.ReferenceTook), passed || report.Passed
			l.ended = report.BeyondReach != "" || report.TimedOut
			return !l.ended
		},
	})
	if passed && !l.ended {
		l.reach, l.slow = l.aim.Level, slowest > SlowReference
	}
	l.ended = l.ended || l.slow || l.aim.Level == l.top
	l.quickest = min(cmp.Or(l.quickest, slowest), slowest)
	switch {
	case l.aim.Level < ordinaryLevel: // the ladder stands in for the small stage, where every size matters
		l.aim.Level++
	case l.aim.Level < lastSingleStep && s.Elapsed()-began > costlyStep && slowest < 2*l.quickest+time.Millisecond:
		l.aim.Level += longestSafeStep // the time goes into starting the programs, and would not last
	case l.aim.Level < lastSingleStep || slowest > SlowReference/2:
		l.aim.Level++
	case slowest > SlowReference/8:
		l.aim.Level += doubling / 2
	default:
		l.aim.Level += doubling
	}
	l.aim.Level = min(l.aim.Level, l.top)
}

func (s *Staged) reachedNothing() bool {
	return !slices.ContainsFunc(s.ladders, func(l *ladder) bool { return l.reach > 0 })
}

// hearAt lowers a ladder's reach when a shape turns out to be too much at a level that others passed.
func (l *ladder) hearAt(level int, report *Report) bool {
	if report.BeyondReach == "" && !report.TimedOut {
		return true
	}
	l.reach = min(l.reach, level-1)
	return false
}

// worstCasesWithinReach draws them where the answers can still be compared.
func (s *Staged) worstCasesWithinReach() {
	if len(s.ladders) == 0 {
		return
	}
	l := s.ladders[0]
	aim := l.aim
	aim.Level = l.reach
	if l.slow {
		aim.Level -= doubling / 2
	}
	if aim.Level <= ordinaryLevel || s.comparesAtLimits() {
		return
	}
	s.run(Round{
		Stage: Climb, Index: s.aimed(aim, 0), Count: min(uint64(s.Space.WorstCases), s.leftFor(Climb)),
		Time: s.share(worstCaseTime), ReferenceTime: referenceTime,
		Hear: func(report *Report) bool { return l.hearAt(aim.Level, report) },
	})
}

// mixedSizes draws from all that is within reach. Each level gets about the same time.
func (s *Staged) mixedSizes(limit time.Duration) {
	const startUp = 200 // what a run costs at any size, in elements
	type rung struct {
		*ladder
		level int
	}
	var rungs []rung
	var sums []uint64
	var sum uint64
	for i, l := range s.ladders {
		lowest := ordinaryLevel + 1
		if s.small.closed || l.aim.Purpose == gen.SmallValues {
			lowest = 1
		}
		for level := lowest; level <= l.reach; level++ {
			weight := 1<<40/(startUp+uint64(gen.Aim{Level: level}.Size())) + 1
			if i == 0 { // most bugs need several sizes at once
				weight *= uint64(len(s.ladders))
			}
			sum += weight
			rungs, sums = append(rungs, rung{l, level}), append(sums, sum)
		}
	}
	if rungs == nil {
		return
	}
	first := s.mixed + 2*(uint64(s.Space.WorstCases)+s.steps+2) // the earlier numbers have been drawn
	rungAt := func(position uint64) rung {
		const goldenRatio = 0x9e3779b97f4a7c15 // its multiples spread evenly
		point, _ := bits.Mul64((first+position)*goldenRatio, sum)
		i, _ := slices.BinarySearch(sums, point+1)
		return rungs[i]
	}
	var heard, repeats uint64
	s.mixed += s.run(Round{
		Stage: Climb, Count: s.leftFor(Climb), Time: limit, ReferenceTime: referenceTime,
		Index: func(position uint64) uint64 {
			r := rungAt(position)
			return gen.Aim{Purpose: r.aim.Purpose, Axis: r.aim.Axis, Level: r.level, Nth: s.nth(first + position)}.Index()
		},
		Hear: func(report *Report) bool {
			r := rungAt(heard)
			heard++
			repeats++
			if !report.Repeated {
				repeats = 0
			}
			if repeats >= mostRepeats {
				s.ladders = nil
			}
			return r.hearAt(r.level, report) && s.ladders != nil
		},
	})
}
