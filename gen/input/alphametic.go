package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const alphameticMaxBase = 26

// Alphametic is an input of the alphametic problem.
type Alphametic struct {
	// X + Y = Z, in capitals, highest digit first. Their length is the base.
	X, Y, Z string
}

// ParseAlphametic reads the base N and three words of N letters, which between
// them use each of the first N capitals. It does not count the solutions.
func ParseAlphametic(text string) (Alphametic, error) { return parse(text, readAlphametic) }

func readAlphametic(words *wordReader) Alphametic {
	base := words.number("the base", 1, alphameticMaxBase)
	letters := "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:base]
	var numbers [3]string
	for i, what := range []string{"the first addend", "the second addend", "the sum"} {
		numbers[i] = words.spelled(what, letters, base)
	}
	used := strings.Join(numbers[:], "")
	for _, letter := range letters {
		if !strings.ContainsRune(used, letter) {
			words.failf("the letter %c never occurs", letter)
		}
	}
	return Alphametic{numbers[0], numbers[1], numbers[2]}
}

// String returns the contest's text.
func (a Alphametic) String() string {
	return fmt.Sprintf("%d\n%s\n%s\n%s\n", len(a.X), a.X, a.Y, a.Z)
}

// GenAlphametic generates an [Alphametic] by disguising a true sum that uses
// every digit. Some have a second solution, which only a search can tell. The
// size is the base.
func GenAlphametic() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Alphametic {
		base := drawAlphameticBase(s)
		sum := drawAlphameticSum(s, base)
		sum.add()
		for digit := sum.missing(); digit >= 0; digit = sum.missing() {
			sum.replaceRepeat(digit)
			sum.add()
		}
		letters := s.Permutation(base)
		var words [3][]byte
		for _, column := range slices.Backward(sum) {
			for i, digit := range column {
				words[i] = append(words[i], byte('A'+letters[digit]))
			}
		}
		return Alphametic{string(words[0]), string(words[1]), string(words[2])}
	})
}

// drawAlphameticBase favours the middle: the lowest bases have only a few
// puzzles, and each step up multiplies the cost of trying every map.
func drawAlphameticBase(s *gen.Source) int {
	most := s.Limit(9, alphameticMaxBase)
	if most > 9 {
		return s.Size(1, most)
	}
	return 1 + s.Weighted([]int{2, 4, 12, 30, 50, 50, 35, 14, 3}[:most]...)
}

// alphameticSum holds the digits of x, y and z, from the lowest column up.
type alphameticSum [][3]int

// drawAlphameticSum draws the addends, in one of several shapes.
func drawAlphameticSum(s *gen.Source, base int) alphameticSum {
	const doubled, distinct, chained = 1, 2, 3
	shape := s.Weighted(6, 1, 2, 1)
	order := s.Permutation(base)
	return gen.List(s, base, base, func(i int) [3]int {
		x, y := s.Uniform(0, base-1), s.Uniform(0, base-1)
		switch {
		case shape == doubled:
			x, y = order[i], order[i]
		case shape == distinct:
			x = order[i]
		case shape == chained && s.Chance(0.4):
			y = base - 1 - x // passes on whatever carry comes in
		}
		return [3]int{x, y}
	})
}

// add works out z, lowering the top digits so that no carry leaves.
func (sum alphameticSum) add() {
	base, carry := len(sum), 0
	for i := range sum {
		column := &sum[i]
		if i == base-1 {
			column[0] %= base - carry
			column[1] %= base - carry - column[0]
		}
		total := column[0] + column[1] + carry
		column[2], carry = total%base, total/base
	}
}

// missing returns a digit that occurs nowhere, or -1.
func (sum alphameticSum) missing() int {
	var seen [alphameticMaxBase]bool
	for _, column := range sum {
		seen[column[0]], seen[column[1]], seen[column[2]] = true, true, true
	}
	return slices.Index(seen[:len(sum)], false)
}

// replaceRepeat writes a missing digit over a repeated one in the addends. Below
// the top column they have more places than there are other digits, so one does
// repeat; and each call adds to their distinct digits, so calls come to an end.
func (sum alphameticSum) replaceRepeat(digit int) {
	var seen [alphameticMaxBase]bool
	for place := range 2 * (len(sum) - 1) {
		old := &sum[place/2][place%2]
		if seen[*old] {
			*old = digit
			return
		}
		seen[*old] = true
	}
}
