package shrink

import (
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/value"
)

// How many pieces a pass may cut a sequence into. Each candidate costs time in
// proportion to the input, so fine passes wait until coarse ones are stuck.
const (
	halves   = 2
	quarters = 4
	coarse   = 8
	medium   = 64
	fine     = math.MaxInt32
)

// pass is one kind of edit to what S holds: a tree or a tape.
type pass[S any] struct {
	name string
	run  func(S)
}

// upTo gives a pass its limit, which is most often a number of pieces.
func upTo[S any](limit int, run func(S, int)) func(S) { return func(s S) { run(s, limit) } }

// plan is the order of the passes. Those of one tier always run together.
type plan[S any] struct {
	tiers [][]pass[S]
	// eager means that any progress starts the tiers again. Otherwise only a deletion does.
	eager bool
	// mostStalls bounds the rounds that lower values but delete nothing. Values tied
	// in a way that no pass knows could otherwise creep down from 2^63 by ones.
	mostStalls int
}

// run goes through the tiers, round after round, until one changes nothing.
func (p plan[S]) run(s *Search, subject S, size func() int) {
	s.resetEffort(value.Bulk(s.best))
	for stalls := 0; stalls < p.mostStalls && !s.Stopped(); stalls++ {
		progressBefore, sizeBefore := s.progress, size()
		for _, tier := range p.tiers {
			for _, pass := range tier {
				if !s.judge.Coarse || slices.Contains(sizePasses, pass.name) {
					s.pass = pass.name
					pass.run(subject)
				}
			}
			if s.Stopped() || size() < sizeBefore || p.eager && s.progress > progressBefore {
				break
			}
		}
		if s.progress == progressBefore {
			return
		}
		if size() < sizeBefore {
			stalls = -1
		}
	}
}

// sizePasses are all that a coarse search runs. They change no value but counts and indices.
var sizePasses = []string{
	"learn words", "delete chunks", "delete grid lines", "replace by a part", "drop indices", "delete and renumber",
	"cut ends", "cut axes", "cut axes thoroughly",
	"find counts", "delete elements", "delete elements and renumber", "delete from permutations", "skip iterations",
}

type (
	treePass = pass[*treeSearch]
	tapePass = pass[*tapeSearch]
)

// when makes a pass run only if a condition holds.
func when(holds func(*treeSearch) bool, run func(*treeSearch)) func(*treeSearch) {
	return func(s *treeSearch) {
		if holds(s) {
			run(s)
		}
	}
}

func hasWords(s *treeSearch) bool { return s.hasWords }
func notText(s *treeSearch) bool  { return s.view.format != ofText }
func notSmall(s *treeSearch) bool { return len(s.view.nodes) > 4*medium }
func isLarge(s *treeSearch) bool  { return len(s.view.nodes) > 4*longRow }

// unlessSmall is a tier that a small tree skips, since a finer one covers it.
func unlessSmall(tier ...treePass) []treePass {
	for i := range tier {
		tier[i].run = when(notSmall, tier[i].run)
	}
	return tier
}

func deleting(pieces int) []treePass {
	return []treePass{
		{"learn words", when(hasWords, upTo(pieces, learnWords))},
		{"delete chunks", upTo(pieces, deleteChunks)},
		{"delete grid lines", upTo(pieces, deleteGridLines)},
		{"replace by a part", upTo(pieces, replaceByPart)},
		{"join lists", when(notText, upTo(pieces, joinLists))},
		{"zero chunks", upTo(pieces, zeroChunks)},
	}
}

func renumbering(pieces int) []treePass {
	return []treePass{{"drop indices", upTo(pieces, dropIndices)}, {"delete and renumber", upTo(pieces, deleteAndRenumber)}}
}

var (
	lowering = []treePass{
		{"rank values", rankValues}, {"lower equal values", lowerEqual}, {"lower each value", lowerEach},
		{"lower large values", lowerTogether}, {"lower pairs", lowerPairs}, {"sort lists", sortLists},
	}
	onceWhenLarge = []treePass{{"zero columns", when(isLarge, zeroColumns)}, {"cut ends", cutEnds}}
	exchanging    = []treePass{{"shift between pairs", shiftBetweenPairs}, {"swap values", swapValues}}
)

// guessingTiers are for a tree whose counts and indices have to be guessed.
var guessingTiers = [][]treePass{
	{{"delete chunks", when(isLarge, upTo(quarters, deleteChunks))}},
	onceWhenLarge,
	unlessSmall(deleting(halves)...),
	unlessSmall(renumbering(halves)...),
	deleting(coarse),
	unlessSmall(renumbering(coarse)...),
	unlessSmall(deleting(medium)...),
	unlessSmall(renumbering(medium)...),
	deleting(fine),
	lowering,
	append(renumbering(fine), []treePass{
		{"delete and compensate", upTo(medium, deleteAndCompensate)},
		{"delete windows", deleteWindows},
		{"join counted lists", when(hasWords, joinCounted)},
	}...),
	{{"shorten equal lists", shortenEqualLists}, {"delete pairs", deletePairs}, {"round words", when(hasWords, roundWords)}},
	exchanging,
	{{"lower thoroughly", lowerThoroughly}, {"relearn words", when(hasWords, relearnWords)}},
	{{"mutate at random", mutateAtRandom}},
}

// recordTiers are for a tree that is or holds the record of a Grammar.
var recordTiers = [][]treePass{
	{{"cut axes", upTo(halves, cutAxes)}},
	{{"cut axes", when(isLarge, upTo(quarters, cutAxes))}},
	onceWhenLarge,
	{{"cut axes", upTo(coarse, cutAxes)}},
	{{"cut axes thoroughly", upTo(coarse, cutAxesThoroughly)}},
	{{"cut axes", upTo(medium, cutAxes)}},
	{{"cut axes thoroughly", upTo(medium, cutAxesThoroughly)}},
	unlessSmall(treePass{"zero chunks", upTo(medium, zeroChunks)}),
	{{"cut axes", upTo(fine, cutAxes)}},
	{{"switch alternatives", switchAlternatives}},
	{{"cut before lowering", upTo(16, cutBeforeLowering)}},
	append([]treePass{{"zero chunks", upTo(coarse, zeroChunks)}}, lowering...),
	{{"cut axes thoroughly", upTo(fine, cutAxesThoroughly)}},
	{{"shorten equal lists", shortenEqualLists}, {"cut pairs", cutPairs}},
	exchanging,
	{{"cut and change", upTo(100, cutAndChange)}},
	{{"lower thoroughly", lowerThoroughly}},
}

// tapePlan tidies values last and seldom, since each candidate costs a launch of the generator.
var tapePlan = plan[*tapeSearch]{mostStalls: 4, tiers: [][]tapePass{
	{{"find counts", findCounts}, {"delete elements", upTo(coarse, deleteElements)}},
	{{"delete from permutations", deleteFromPermutations}},
	{{"skip iterations", upTo(halves, skipIterations)}, {"zero stretches", upTo(quarters, zeroStretches)}},
	{{"delete elements", upTo(medium, deleteElements)}},
	{{"zero stretches", upTo(medium, zeroStretches)}, {"delete elements", upTo(fine, deleteElements)}},
	{{"zero or reduce draws", zeroOrReduceDraws}, {"merge sizes", mergeSizes}},
	{{"delete elements and renumber", upTo(fine, deleteElementsAndRenumber)}, {"skip iterations", upTo(fine, skipIterations)}},
	{{"lower many draws", lowerManyValues}},
	{{"lower and randomize", lowerAndRandomize}},
	{{"lower each draw", lowerValues}},
	{{"sort draws", sortValues}},
}}
