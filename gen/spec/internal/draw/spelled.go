package draw

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// spelling is how one attempt uses a number that the sources spell.
type spelling struct {
	number int64 // 0 if it uses none
	// completes means that most values are plain, and one of them brings them to the number.
	completes bool
	tiny      bool // the plain values are next to zero

	soFar quantities // of the plain values since the last such one
}

// quantities are what programs commonly work out from a sequence, modulo some number.
type quantities struct {
	count, sum, product int64
	pairs               int64 // the sum of the products of pairs
	weighted            int64 // the sum of each value times its position
}

func (q quantities) with(value, modulus int64) quantities {
	plus := func(total, a, b int64) int64 {
		return int64((uint64(total) + uint64(timesModulo(a, b, modulus))) % uint64(modulus))
	}
	return quantities{
		count: q.count + 1, sum: plus(q.sum, value, 1), product: plus(0, q.product, value),
		pairs: plus(q.pairs, q.sum, value), weighted: plus(q.weighted, q.count+1, value),
	}
}

// spelledValue draws a value that has to do with the attempt's number, as element i of n.
func (d *drawer) spelledValue(i, n int, lo, hi int64) (value int64, ok bool) {
	s := &d.style.spelling
	if i == 0 && n > 1 {
		s.soFar = quantities{product: 1}
	}
	switch {
	case !s.completes && d.random.IntN(3) == 0:
		return 0, false
	case !s.completes:
		value = d.besideNumber(s.number, lo)
	case i == n-1 && n > 1 || d.random.IntN(n+2) == 0:
		value = d.completing(s, hi)
		s.soFar = quantities{product: 1}
	default:
		value = [8]int64{0, 1, 1, 1, 1, 2, 2, 3}[d.random.IntN(8)]
		if !s.tiny {
			value = d.uniform(0, s.number/int64(max(n-1, 1)))
		}
		value = min(max(value, lo), hi)
		s.soFar = s.soFar.with(value, s.number)
	}
	return value, lo <= value && value <= hi
}

// besideNumber draws a neighbour of the number, or of a multiple, half or root of it.
func (d *drawer) besideNumber(number, lo int64) int64 {
	switch d.random.IntN(8) {
	case 0:
		number /= 2
	case 1:
		number = int64(math.Sqrt(float64(number)))
	case 2:
		number *= d.uniform(2, 4)
	}
	number += [4]int64{-1, 0, 0, 1}[d.random.IntN(4)]
	if lo < 0 && d.random.IntN(3) == 0 {
		return -number
	}
	return number
}

// completing solves factor*x + rest = 0 modulo the number. What a program computes is
// mostly linear in any one value, with terms that are sums and products of the others.
func (d *drawer) completing(s *spelling, hi int64) int64 {
	q, small := s.soFar, d.uniform(1, 4)
	terms := [][2]int64{
		{1, q.sum}, {1, q.sum}, {1, q.sum + small%3 - 1}, {q.sum, q.pairs}, {q.count + 1, q.weighted},
		{q.product, small%3 - 1}, {q.sum, q.product}, {small, q.sum}, {small, q.product},
	}
	term := terms[d.random.IntN(len(terms))]
	factor, rest := term[0], term[1]
	inverse := new(big.Int).ModInverse(big.NewInt(factor), big.NewInt(s.number))
	if inverse != nil {
		if solution := s.number - timesModulo(rest, inverse.Int64(), s.number); solution <= hi {
			return solution
		}
	}
	return min((s.number-rest)/max(factor, 1), hi)
}

func timesModulo(a, b, modulus int64) int64 {
	natural := func(n int64) uint64 { return (uint64(n%modulus) + uint64(modulus)) % uint64(modulus) }
	high, low := bits.Mul64(natural(a), natural(b))
	return int64(bits.Rem64(high, low, uint64(modulus)))
}

// spelledSize returns a size a little below the given one that is next to a multiple of a number in the sources.
func (d *drawer) spelledSize(size int64, roll uint64) (int64, bool) {
	numbers := d.hints.numbers
	for i := range numbers {
		number := numbers[(uint64(i)+roll%64)%uint64(len(numbers))]
		spelled := size/number*number + int64(roll>>8%3) - 1
		if spelled <= size && spelled >= size-size/4 {
			return spelled, true
		}
	}
	return 0, false
}

// spelledIn returns the literals that a field can hold, in either case, as positions in its alphabet.
func spelledIn(f *syntax.Field, literals []string) (words [][]int64) {
	for _, literal := range literals {
		for _, text := range []string{literal, strings.ToLower(literal), strings.ToUpper(literal)} {
			var word []int64
			for _, letter := range text {
				word = append(word, int64(f.Position(letter)))
			}
			if !slices.Contains(word, -1) {
				words = append(words, word)
				break
			}
		}
	}
	return words
}

// fillWithLiterals makes a string of literals, their beginnings and their ends, with a few other letters.
func (d *drawer) fillWithLiterals(letters []int64, words [][]int64, anyLetter func() int64) {
	favourite := words[d.style.favourite%uint64(len(words))]
	for at := 0; at < len(letters); {
		piece := favourite
		if d.random.IntN(3) == 0 {
			piece = words[d.random.IntN(len(words))]
		}
		switch cut := d.random.IntN(len(piece)); d.random.IntN(8) {
		case 0:
			piece = piece[:cut+1]
		case 1, 2:
			piece = piece[cut:]
		case 3:
			piece = []int64{anyLetter()}
		}
		at += copy(letters[at:], piece)
	}
}
