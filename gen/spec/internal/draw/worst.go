package draw

import (
	"cmp"
	"slices"

	"github.com/duipai/duipai/gen/internal/shape"
)

// recipe gives a shape to every part of an input. Its zero value draws them all evenly.
type recipe struct {
	needs feature // it applies to a spec with any of these; 0 for all specs
	habit habit   // what it is the worst case of

	values        shape.Numbers
	otherValues   shape.Numbers // if set, of every second name
	first, second shape.Numbers // the indices of a line, such as the ends of a range
	parameter     shape.Numbers // a value that comes once
	tree          shape.Tree
	edges         shape.Edges
	layout        layout
	letters       shape.Letters
	lastLetter    bool // the main letter is the alphabet's last
	laterHalf     bool // sizes after the first are half as large, as a pattern is in a text
	split         split
	share         share
	mix           mix
}

// layout is how a graph is printed.
type layout uint8

const (
	anyLayout layout = iota
	asBuilt
	turned   // as built, with each edge the other way round
	endsKept // shuffled, but for the first and last vertices
)

// split is how an input divides its size among its tests.
type split uint8

const (
	fewLarge split = iota
	manyTiny
	manyEqual
	oneLargeManyTiny
)

// share is how sizes divide a limit such as n*m <= 1e6.
type share uint8

const (
	evenShares share = iota
	firstTakesAll
	lastTakesAll
)

// mix is how the alternatives of a loop follow each other.
type mix uint8

const (
	evenMix mix = iota
	inPhases
	inReversePhases
	inTurn
	mostlyFirst
	mostlyLast
	mostlyOne
)

// recipes are the extremes in combination, most useful first, and then the worst cases of some habits.
var recipes = []recipe{
	{parameter: shape.Greatest},
	{values: shape.Greatest, first: shape.Least, second: shape.Greatest, parameter: shape.Greatest, tree: shape.Path, edges: shape.Short, layout: asBuilt, letters: shape.OneLetter},
	{needs: hasTests, split: manyTiny},
	{needs: hasIndexArray, values: shape.Next, parameter: shape.Greatest},
	{values: shape.Rising, first: shape.Low, second: shape.High, parameter: shape.Middle, tree: shape.Star, edges: shape.ToHubs, layout: asBuilt, letters: shape.OneLetter, lastLetter: true, share: firstTakesAll, mix: inPhases},
	{values: shape.Falling, first: shape.Consecutive, second: shape.Greatest, parameter: shape.Least, tree: shape.Broom, edges: shape.Ring, layout: endsKept, letters: shape.OddLast, share: lastTakesAll, mix: mostlyLast},
	{values: shape.High, first: shape.Low, second: shape.High, parameter: shape.Middle, tree: shape.Path, edges: shape.Short, layout: endsKept, letters: shape.TwoLetters, mix: mostlyFirst},
	{values: shape.Least, first: shape.Least, second: shape.Greatest, parameter: shape.Greatest, tree: shape.Caterpillar, edges: shape.Diamonds, layout: endsKept, letters: shape.Checkered, mix: inTurn},
	{needs: hasTwoSizes, laterHalf: true, values: shape.Equal, parameter: shape.Middle, letters: shape.OddLast},
	{values: shape.NearZero, second: shape.NearLeast, parameter: shape.NearZero, tree: shape.Binary, edges: shape.Clique, letters: shape.Sparse, mix: inReversePhases},
	{needs: hasTests, values: shape.Greatest, parameter: shape.Greatest, letters: shape.OneLetter, split: manyEqual},
	{values: shape.Majority, first: shape.NearLeast, second: shape.NearGreatest, parameter: shape.Root, tree: shape.Deep, edges: shape.Clusters, letters: shape.FibonacciWord},
	{values: shape.Ends, first: shape.Ends, second: shape.Ends, parameter: shape.Ends, tree: shape.Spider, edges: shape.Corner, letters: shape.Halves},
	{needs: hasTwoValues, values: shape.Rising, otherValues: shape.Falling, parameter: shape.Greatest},
	{values: shape.Primes, parameter: shape.Primes, tree: shape.Hubs, letters: shape.Palindrome},
	{values: shape.BelowLength, parameter: shape.Even, tree: shape.Wide, letters: shape.Periodic},
	{needs: hasColumns, values: shape.Mountain, first: shape.Consecutive, second: shape.Countdown, parameter: shape.High, tree: shape.Path, letters: shape.Cyclic},
	{values: shape.Composite, parameter: shape.Composite, tree: shape.Star, letters: shape.Ruler},
	{needs: hasColumns, values: shape.Zigzag, first: shape.Alternating, second: shape.Greatest, parameter: shape.Magnitudes, tree: shape.Deep, letters: shape.NearCopy},
	{needs: hasTests, split: oneLargeManyTiny},
	{needs: hasTwoValues, values: shape.NearLeast, otherValues: shape.NearGreatest, parameter: shape.Greatest},
	{needs: hasTwoValues, values: shape.Greatest, otherValues: shape.Least, parameter: shape.Least},
	{needs: hasTwoSizes, laterHalf: true, values: shape.Least, parameter: shape.Middle, letters: shape.OneLetter},
	{needs: hasValues, values: shape.Squares, parameter: shape.Squares},
	{needs: hasValues, values: shape.AlmostPrimes, parameter: shape.AlmostPrimes},
	{needs: hasValues, values: shape.NearPowers, parameter: shape.NearPowers, letters: shape.LetterRuns},

	{needs: hasValueColumns, habit: cppHashTable, values: shape.BucketMultiples, first: shape.BucketMultiples, second: shape.BucketMultiples, parameter: shape.Greatest},
	{needs: hasValueColumns, habit: pythonDict, values: shape.DictCollisions, parameter: shape.Greatest},
	{needs: hasValueColumns, habit: pythonSet, values: shape.SetCollisions, parameter: shape.Greatest},
	{needs: hasStrings, habit: stringHash, letters: shape.ThueMorse, parameter: shape.QuarterPower, first: shape.PowerMultiples, second: shape.QuarterPower},
	{needs: hasGraph, habit: queueRelaxing, edges: shape.Shortcuts, layout: endsKept, parameter: shape.Least},
	{needs: hasGraph, habit: queueRelaxing, edges: shape.ThinGrid, layout: endsKept, parameter: shape.Least},
	{needs: hasGraph, habit: queueRelaxing, edges: shape.Funnel, layout: endsKept, parameter: shape.Least},
	{needs: hasPairs, habit: disjointSets, first: shape.Least, second: shape.Next, tree: shape.Star, edges: shape.ToHubs, layout: asBuilt, values: shape.Rising, mix: inPhases},
	{needs: hasPairs, habit: disjointSets, first: shape.Next, second: shape.Least, tree: shape.Star, edges: shape.ToHubs, layout: turned, values: shape.Rising, mix: inPhases},
	{needs: hasPairs | hasIndexArray, habit: disjointSets | recursion, first: shape.Consecutive, second: shape.Next, tree: shape.Path, edges: shape.Ring, layout: turned, values: shape.Next, mix: inPhases},
	{needs: hasGrid, habit: recursion | queueRelaxing, letters: shape.Snake},
	{needs: hasValueColumns | hasIndexArray, habit: quicksort, values: shape.MiddlePivotKiller, parameter: shape.Middle},
	{needs: hasValueColumns | hasIndexArray, habit: quicksort, values: shape.MedianPivotKiller, parameter: shape.Middle},
	{needs: hasStrings, habit: stringHash, letters: shape.MorseBlocks, parameter: shape.QuarterPower, split: manyEqual},
	{needs: hasValueColumns, habit: cppHashTable, values: shape.PowerMultiples, parameter: shape.Greatest},
}

// recipesFor returns those that apply to a spec. The worst cases of habits that the sources show come early.
func recipesFor(features feature, habits habit) []*recipe {
	const alwaysFirst = 2
	var list []*recipe
	for i := range recipes {
		if r := &recipes[i]; r.needs == 0 || r.needs&features != 0 {
			list = append(list, r)
		}
	}
	rank := func(r *recipe) int {
		if r.habit&habits != 0 {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(list[alwaysFirst:], func(a, b *recipe) int { return cmp.Compare(rank(a), rank(b)) })
	return list
}

// The shapes from which a case with no recipe picks, each as often as it should.
var (
	valueShapes = []shape.Numbers{
		shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even,
		shape.NearZero, shape.NearZero, shape.NearZero, shape.BelowLength, shape.BelowLength, shape.BelowLength, shape.Few, shape.Few, shape.Few,
		shape.Magnitudes, shape.Magnitudes, shape.Majority, shape.Majority, shape.NearGreatest, shape.NearGreatest, shape.High,
		shape.Least, shape.Greatest, shape.NearLeast, shape.Low, shape.Ends, shape.Equal, shape.NearPowers, shape.Squares, shape.Outliers,
		shape.Rising, shape.Falling, shape.Consecutive, shape.Next, shape.Countdown, shape.Mountain, shape.Valley, shape.Sawtooth, shape.Zigzag,
		shape.Alternating, shape.Runs, shape.Walk, shape.Doubling, shape.Primes, shape.Composite, shape.Fibonacci, shape.PowerMultiples,
		shape.AlmostPrimes,
	}
	indexShapes = []shape.Numbers{
		shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even, shape.Even,
		shape.NearLeast, shape.NearGreatest, shape.Low, shape.High, shape.Ends, shape.Few, shape.Magnitudes, shape.NearPowers,
		shape.Consecutive, shape.Countdown, shape.Walk, shape.Rising,
	}
	parameterShapes = []shape.Numbers{
		shape.Even, shape.Even, shape.Even, shape.Even, shape.Magnitudes, shape.Magnitudes, shape.Magnitudes, shape.NearZero, shape.NearZero,
		shape.Least, shape.Greatest, shape.Greatest, shape.NearGreatest, shape.High, shape.Middle, shape.Root,
		shape.NearPowers, shape.NearPowers, shape.Squares, shape.Squares, shape.Primes, shape.AlmostPrimes, shape.Composite, shape.Equal,
	}
	// plainLetters are the shapes of the strings of an ordinary case.
	plainLetters = [16]shape.Letters{shape.OneLetter, shape.LetterRuns, shape.Periodic, shape.Palindrome}
	letterShapes = []shape.Letters{
		shape.AnyLetters, shape.AnyLetters, shape.AnyLetters, shape.AnyLetters, shape.AnyLetters, shape.AnyLetters, shape.AnyLetters,
		shape.TwoLetters, shape.TwoLetters, shape.Sparse, shape.Sparse, shape.Sparse, shape.NearCopy, shape.NearCopy, shape.NearCopy,
		shape.LetterRuns, shape.LetterRuns, shape.Periodic, shape.Periodic, shape.Palindrome, shape.OneLetter, shape.OddLast, shape.OddInside,
		shape.Halves, shape.Checkered, shape.Cyclic, shape.Ruler, shape.FibonacciWord, shape.ThueMorse, shape.MorseBlocks,
	}
	edgeShapes = [16]shape.Edges{shape.Short, shape.Short, shape.ToHubs, shape.Corner, shape.Clusters, shape.Clique, shape.Diamonds, shape.Ring}
)

func oneOf[T any](list []T, roll uint64) T { return list[roll%uint64(len(list))] }
