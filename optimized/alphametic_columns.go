package optimized

import (
	"math"
	"math/bits"
	"slices"
)

// alphameticChoices holds the values still open to each unknown, as bit masks.
// In base n, unknowns 0..n-1 are the letters and unknown n+i is the carry into
// column i, counted from the lowest.
type alphameticChoices [alphameticUnknowns]uint32

const alphameticUnknowns = 2*26 + 1

type alphameticSearch struct {
	base      int
	equations []alphameticEquation
	// mentions holds, for each unknown, the set of equations that it is in.
	mentions [alphameticUnknowns]uint64
	// blame grows with each dead end that an unknown takes part in.
	blame  [alphameticUnknowns]int
	order  []int
	found  [][]int
	wanted int
	steps  int
}

// alphameticCountSteps allows a few seconds, several times what the slowest
// random sums in base 26 need.
const alphameticCountSteps = 60_000_000

// AlphameticColumns returns the digits of A, B, C, ... that make x + y = z in
// base len(x), at most 26, or nil if none do. It guesses carries and letters
// from the lowest column up, turning first to those that cause dead ends, and
// after each guess checks every column against the values that are left.
func AlphameticColumns(x, y, z string) []int {
	if found, _ := alphameticSolve(x, y, z, 1, math.MaxInt); len(found) > 0 {
		return found[0]
	}
	return nil
}

// AlphameticCount counts the maps that make x + y = z, stopping at two. If that
// takes more than a fixed amount of search, it gives up and sure is false.
func AlphameticCount(x, y, z string) (count int, sure bool) {
	found, sure := alphameticSolve(x, y, z, 2, alphameticCountSteps)
	return len(found), sure
}

func alphameticSolve(x, y, z string, wanted, steps int) (found [][]int, finished bool) {
	base := len(x)
	s := alphameticSearch{base: base, equations: alphameticEquations(x, y, z), wanted: wanted, steps: steps}
	for i, equation := range s.equations {
		for _, term := range equation.terms {
			s.mentions[term.unknown] |= 1 << i
		}
	}
	var choices alphameticChoices
	for i := range base {
		choices[i], choices[base+i] = 1<<base-1, 0b11
		s.order = append(s.order, base+i)
	}
	// No carry enters the lowest column or leaves the highest.
	choices[base], choices[2*base] = 0b01, 0b01
	for i := base - 1; i >= 0; i-- {
		s.enlist(int(x[i]-'A'), int(y[i]-'A'), int(z[i]-'A'))
	}
	for letter := range base {
		s.enlist(letter)
	}
	s.visit(choices, 1<<len(s.equations)-1)
	return s.found, s.steps >= 0
}

// enlist appends to the order of guesses those letters that it lacks.
func (s *alphameticSearch) enlist(letters ...int) {
	for _, letter := range letters {
		if !slices.Contains(s.order, letter) {
			s.order = append(s.order, letter)
		}
	}
}

// visit searches choices, under which the equations in stale are unchecked.
func (s *alphameticSearch) visit(choices alphameticChoices, stale uint64) {
	for len(s.found) < s.wanted && s.settle(&choices, stale) {
		unknown := s.next(&choices)
		if unknown < 0 {
			digits := make([]int, s.base)
			for letter := range digits {
				digits[letter] = bits.TrailingZeros32(choices[letter])
			}
			s.found = append(s.found, digits)
			return
		}
		with := choices
		with[unknown] &= -with[unknown]
		stale = s.mentions[unknown]
		s.visit(with, stale)
		choices[unknown] &^= with[unknown]
	}
}

// next returns the open unknown with the fewest choices for its blame, the
// earliest in order if several tie, or -1 if all are known.
func (s *alphameticSearch) next(choices *alphameticChoices) int {
	best, bestCount, bestBlame := -1, 1, 0
	for _, unknown := range s.order {
		count := bits.OnesCount32(choices[unknown])
		if count > 1 && (s.blame[unknown]+1)*bestCount > bestBlame*count {
			best, bestCount, bestBlame = unknown, count, s.blame[unknown]+1
		}
	}
	return best
}

// settle narrows choices until nothing changes. It reports false at a
// contradiction, or when the steps run out.
func (s *alphameticSearch) settle(choices *alphameticChoices, stale uint64) bool {
	for {
		for stale != 0 {
			s.steps--
			equation := &s.equations[bits.TrailingZeros64(stale)]
			disturbed, ok := s.balance(choices, equation)
			if !ok || s.steps < 0 {
				for _, term := range equation.terms {
					// The terms share the blame, so short equations weigh most.
					s.blame[term.unknown] += 60 / len(equation.terms)
				}
				return false
			}
			stale = stale&(stale-1) | disturbed
		}
		disturbed, ok := s.separate(choices[:s.base])
		if !ok || disturbed == 0 {
			return ok
		}
		stale = disturbed
	}
}

// balance drops the values that would tip an equation whatever the other
// unknowns are. With every term at its least, the sum has some room to rise,
// and no one term can rise by more; likewise downwards. It returns the
// equations of the unknowns that changed.
func (s *alphameticSearch) balance(choices *alphameticChoices, e *alphameticEquation) (disturbed uint64, ok bool) {
	rise, fall, widest := e.total, -e.total, int64(0)
	for _, term := range e.terms {
		low, high := alphameticRange(choices[term.unknown])
		a, b := term.factor*low, term.factor*high
		rise -= min(a, b)
		fall += max(a, b)
		widest = max(widest, a-b, b-a)
	}
	if room := min(rise, fall); room < 0 || widest <= room {
		return 0, room >= 0
	}
	for _, term := range e.terms {
		mask := choices[term.unknown]
		low, high := alphameticRange(mask)
		factor, up, down := term.factor, rise, fall
		if factor < 0 {
			factor, up, down = -factor, fall, rise
		}
		if factor*(high-low) <= min(up, down) {
			continue
		}
		from, to := max(low, high-down/factor), min(high, low+up/factor)
		mask &= (2<<to - 1) &^ (1<<from - 1)
		if mask == 0 {
			return 0, false
		}
		choices[term.unknown] = mask
		disturbed |= s.mentions[term.unknown]
	}
	return disturbed, true
}

// separate applies the rule that the map is one-to-one: a letter's digit is
// closed to the others, and every digit needs a letter.
func (s *alphameticSearch) separate(letters []uint32) (disturbed uint64, ok bool) {
	var taken, once, twice uint32
	for _, mask := range letters {
		if mask&(mask-1) == 0 {
			if taken&mask != 0 {
				return 0, false
			}
			taken |= mask
		}
		twice |= once & mask
		once |= mask
	}
	for letter, old := range letters {
		if old&(old-1) == 0 {
			continue
		}
		mask := old &^ taken
		if only := mask &^ twice; only != 0 {
			mask = only
		}
		if mask == 0 {
			return 0, false
		}
		if mask != old {
			letters[letter] = mask
			disturbed |= s.mentions[letter]
		}
	}
	return disturbed, once == 1<<s.base-1
}

func alphameticRange(mask uint32) (low, high int64) {
	return int64(bits.TrailingZeros32(mask)), int64(bits.Len32(mask) - 1)
}
