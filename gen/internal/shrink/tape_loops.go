package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
)

// A loop is the iterations in which one site draws, as spans of the tape.
type loop struct {
	iterations []span
	each       int // how many of them one element takes, as a grid's row takes many cells
}

// findLoops returns the loops in a scope, outermost ones only, of the sites for
// which each is above 0. An iteration runs from one draw of its site to the next,
// but takes in only the sites that first appear inside the loop.
func findLoops(draws []Draw, scope span, each func(site uint64) int) (loops []loop) {
	groups := bySite(draws, scope)
	firstAt := map[uint64]int{}
	for _, positions := range groups {
		firstAt[draws[positions[0]].Site] = positions[0]
	}
	covered := 0
	for _, positions := range groups {
		first, last, site := positions[0], positions[len(positions)-1], draws[positions[0]].Site
		l := loop{each: each(site)}
		if l.each <= 0 || first < covered {
			continue
		}
		inside := func(d Draw) bool { return first < firstAt[d.Site] && firstAt[d.Site] < last }
		for _, from := range positions {
			to := from + 1
			for to < scope.To && inside(draws[to]) {
				to++
			}
			l.iterations = append(l.iterations, between(from, to))
		}
		if len(positions)%l.each != 0 { // a rejection loop, say
			l.each = 1
		}
		loops, covered = append(loops, l), last
	}
	return loops
}

func (l loop) elements() int { return len(l.iterations) / l.each }

// A layout says which iterations make up an element.
type layout int

const (
	inRows    layout = iota // consecutive ones
	inColumns               // evenly spaced ones
	singly
)

// mark flags the draws of some elements. They are counted from the end, where
// loops of different lengths line up: a tree has n labels but n-1 parents.
func (l loop) mark(gone []bool, fromEnd span, how layout) {
	if how == singly {
		l.each = 1
	}
	count := l.elements()
	from := max(count-fromEnd.To, 0)
	for i, iteration := range l.iterations {
		element := i / l.each
		if how == inColumns {
			element = i % count
		}
		if from <= element && element < from+fromEnd.Len() {
			for at := iteration.From; at < iteration.To; at++ {
				gone[at] = true
			}
		}
	}
}

// countedLoops is a count and the loops that it governs.
type countedLoops struct {
	draws    []Draw
	count    int    // the position of the count
	step     uint64 // how far the count's draw falls for one element
	scope    span
	loops    []loop
	elements int
}

// scopeOf is what follows a count, up to the next draw at its site.
func scopeOf(draws []Draw, count int) span {
	if next := slices.IndexFunc(draws[count+1:], func(d Draw) bool { return d.Site == draws[count].Site }); next >= 0 {
		return between(count+1, count+1+next)
	}
	return between(count+1, len(draws))
}

// newCountedLoops compares a tape with the one that was drawn when a count was one lower.
func newCountedLoops(draws, fewer []Draw, count int, step uint64) countedLoops {
	f := countedLoops{draws: draws, count: count, step: step, scope: scopeOf(draws, count)}
	lost := map[uint64]int{}
	for _, d := range draws {
		lost[d.Site]++
	}
	for _, d := range fewer {
		lost[d.Site]--
	}
	f.loops = findLoops(draws, f.scope, func(site uint64) int { return lost[site] })
	for _, l := range f.loops {
		f.elements = max(f.elements, l.elements())
	}
	if f.loops == nil { // vertices, say, which only indices refer to
		f.elements = int(min(f.spare(), medium)) + 1
	}
	return f
}

// spare is how many elements the count can lose.
func (f countedLoops) spare() uint64 { return f.draws[f.count].Value / f.step }

func (f countedLoops) layouts() []layout {
	if slices.ContainsFunc(f.loops, func(l loop) bool { return l.each > 1 }) {
		return []layout{inRows, inColumns, singly}
	}
	return []layout{singly}
}

// cut deletes elements from a tape laid out like f's, and lowers the count.
func (f countedLoops) cut(draws []Draw, fromEnd span, how layout) []Draw {
	gone := make([]bool, len(draws))
	for _, l := range f.loops {
		l.mark(gone, fromEnd, how)
	}
	tape := edit.Without(draws, gone)
	tape[f.count].Value = (f.spare() - uint64(fromEnd.Len())) * f.step
	return tape
}

// renumbered makes the draws that may be indices ready for the deletion of one
// element, whose index is gone. Those that point at it follow its own first
// draw if that points back, which contracts an edge of a tree.
func (f countedLoops) renumbered(fromEnd span, gone uint64, mayBeIndex func(Draw) bool) []Draw {
	newTarget := max(gone, 1) - 1
	for _, l := range f.loops {
		iteration := l.iterations[max(len(l.iterations)-fromEnd.To, 0)]
		if own := slices.IndexFunc(f.draws[iteration.From:iteration.To], mayBeIndex); own >= 0 {
			newTarget = min(newTarget, f.draws[iteration.From+own].Value)
			break
		}
	}
	tape := slices.Clone(f.draws)
	for _, positions := range bySite(tape, f.scope) {
		tooLarge := func(at int) bool { return tape[at].Value > uint64(f.elements) }
		if !mayBeIndex(tape[positions[0]]) || slices.ContainsFunc(positions, tooLarge) {
			continue
		}
		for _, at := range positions {
			tape[at].Value = edit.RenumberIndex(tape[at].Value, between(int(gone), int(gone)+1), func(int) uint64 { return newTarget })
		}
	}
	return tape
}
