package optimized

import "math/bits"

// Only 17 cells move the score. A weight is 6, plus 1 for each of the centred
// squares of side 7, 5, 3 and 1 that holds the cell, and every unit sums to 45.
// Taking the outer rows and columns from the whole grid counts the cells where
// they cross twice, so
//
//	the 7x7 square sums to 225 + the four corners,
//	the 5x5 square sums to  45 + the four 2x2 corner blocks,
//	the 3x3 square sums to  45.
//
// The same count, made for one digit, shows that the corner blocks hold the
// same 16 digits as the ring around the middle box.
const (
	sudokuFixedScore = 6*405 + 225 + 45 + 45
	sudokuCentre     = 40
)

// sudokuGroups splits 16 cells into groups that each lie within one unit.
type sudokuGroups [4][4]uint8

var (
	sudokuCorners    = [4]uint8{0, 8, 72, 80}
	sudokuBlockRows  = sudokuGroups{{0, 1, 7, 8}, {9, 10, 16, 17}, {63, 64, 70, 71}, {72, 73, 79, 80}}
	sudokuBlockCols  = sudokuGroups{{0, 9, 63, 72}, {1, 10, 64, 73}, {7, 16, 70, 79}, {8, 17, 71, 80}}
	sudokuBlockBoxes = sudokuGroups{{0, 1, 9, 10}, {7, 8, 16, 17}, {63, 64, 72, 73}, {70, 71, 79, 80}}
	sudokuRingSides  = sudokuGroups{{20, 21, 22, 23}, {24, 33, 42, 51}, {60, 59, 58, 57}, {56, 47, 38, 29}}
)

// ceiling returns a score that no completion of b exceeds. It is the exact
// score of a full board.
func (b *sudokuBoard) ceiling() int {
	corners := min(
		b.pairCeiling(0, 8)+b.pairCeiling(72, 80),
		b.pairCeiling(0, 72)+b.pairCeiling(8, 80),
	)
	return sudokuFixedScore + sudokuHighest(b[sudokuCentre]) + corners + b.blocksCeiling()
}

// pairCeiling bounds the sum of two cells of one unit, which must differ.
func (b *sudokuBoard) pairCeiling(p, q int) int {
	first, second := sudokuHighest(b[p]), sudokuHighest(b[q])
	if first == second {
		second = sudokuHighest((b[p] | b[q]) &^ (1 << first))
	}
	return first + second
}

// blocksCeiling bounds the sum of the corner blocks. Each way of grouping
// their digits bounds the sum, and how often each digit can occur.
func (b *sudokuBoard) blocksCeiling() int {
	ceiling := 16 * 9
	var least [10]int
	most := [10]int{0, 4, 4, 4, 4, 4, 4, 4, 4, 4}
	for _, groups := range [...]*sudokuGroups{&sudokuBlockRows, &sudokuBlockCols, &sudokuBlockBoxes, &sudokuRingSides} {
		var placed, possible [10]int
		sum := 0
		for i := range groups {
			sum += b.tallyGroup(&groups[i], &placed, &possible)
		}
		ceiling = min(ceiling, sum)
		for digit := range most {
			least[digit] = max(least[digit], placed[digit])
			most[digit] = min(most[digit], possible[digit])
		}
	}
	return min(ceiling, sudokuRichestSixteen(&least, &most))
}

// tallyGroup counts the digits that a group holds and may hold, and bounds its
// sum. Its digits differ, so when cells share a highest choice, all but one of
// them drop to a lower digit that some cell of the group allows.
func (b *sudokuBoard) tallyGroup(group *[4]uint8, placed, possible *[10]int) (ceiling int) {
	var allowed uint16
	for _, cell := range group {
		mask := b[cell]
		allowed |= mask
		if mask&(mask-1) == 0 {
			placed[sudokuHighest(mask)]++
		}
	}
	for rest := allowed; rest != 0; rest &= rest - 1 {
		possible[bits.TrailingZeros16(rest)]++
	}
	for _, cell := range group {
		upToHighest := uint16(2)<<sudokuHighest(b[cell]) - 1
		digit := sudokuHighest(allowed&upToHighest | 1)
		allowed &^= 1 << digit
		ceiling += digit
	}
	return ceiling
}

// sudokuRichestSixteen returns the greatest sum of 16 digits in which each
// occurs from least to most times, or a hopeless sum if there are no such 16.
func sudokuRichestSixteen(least, most *[10]int) int {
	sum, spare := 0, 16
	for digit, count := range least {
		if count > most[digit] {
			return sudokuHopeless
		}
		sum += digit * count
		spare -= count
	}
	for digit := 9; digit >= 1 && spare > 0; digit-- {
		extra := min(spare, most[digit]-least[digit])
		sum += digit * extra
		spare -= extra
	}
	if spare != 0 {
		return sudokuHopeless
	}
	return sum
}

// sudokuHopeless brings any ceiling below -1, the score of no completion.
const sudokuHopeless = -2 * sudokuFixedScore
