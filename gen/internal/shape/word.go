package shape

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Letters is a shape of a string, or of the rows of a grid.
type Letters uint8

// The shapes of strings.
const (
	AnyLetters Letters = iota
	OneLetter
	LetterRuns
	Periodic
	Palindrome
	TwoLetters
	Sparse    // the main letter, with a few others
	OddLast   // aaab
	OddInside // aaba
	Halves    // aabb
	Checkered // abab, shifted in every other row
	Cyclic    // abcabc, through the whole alphabet
	Ruler     // abacaba
	FibonacciWord
	ThueMorse   // it collides with its complement in any polynomial hash modulo 2^64
	MorseBlocks // Thue–Morse strings and their complements, in any order
	Snake       // a grid with one long corridor
	NearCopy    // of part of an earlier string
)

// MorseLength is a length from which Thue–Morse strings collide.
const MorseLength = 1024

// Word draws the letters of a string, as positions in its alphabet.
type Word struct {
	Shape       Letters
	Alphabet    int
	Main, Other int64
	Any         func() int64 // draws a letter
	Row         int          // how many strings like it came before
	Earlier     []int64      // the letters of an earlier string
}

// Fill draws a whole string.
func (w Word) Fill(r *rand.Rand, letters []int64) {
	n := len(letters)
	if n == 0 {
		return
	}
	if w.Shape == NearCopy && len(w.Earlier) > 0 {
		w.fillWithCopy(r, letters)
		return
	}
	mark, gap := r.IntN(n), 2+r.IntN(20)
	period := 1 + int(AnyMagnitude(r, uint64(n/2)))
	for j := range letters {
		switch {
		case w.Shape == LetterRuns && j > 0 && r.IntN(2+period) > 0:
			letters[j] = letters[j-1]
		case w.Shape == Periodic && j >= period:
			letters[j] = letters[j-period]
		case w.Shape == Palindrome && 2*j >= n:
			letters[j] = letters[n-1-j]
		case w.Shape == OneLetter, w.Shape == Sparse && r.IntN(gap) > 0:
			letters[j] = w.Main
		case w.Shape == Cyclic:
			letters[j] = int64((j + w.Row) % w.Alphabet)
		case w.Shape == Ruler:
			letters[j] = int64(min(bits.TrailingZeros(uint(j+1)), w.Alphabet-1))
		case w.Shape == MorseBlocks && j%MorseLength > 0:
			letters[j] = w.either(oddBits(j%MorseLength) != (letters[j-j%MorseLength] == w.Other))
		case w.Shape == TwoLetters, w.Shape == MorseBlocks:
			letters[j] = w.either(r.IntN(2) == 0)
		case w.Shape >= OddLast && w.Shape <= Snake:
			letters[j] = w.either(w.takesOther(j, n, mark))
		default:
			letters[j] = w.Any()
		}
	}
}

func (w Word) either(other bool) int64 {
	if other {
		return w.Other
	}
	return w.Main
}

func oddBits(n int) bool { return bits.OnesCount(uint(n))%2 == 1 }

// takesOther gives the shapes of two letters.
func (w Word) takesOther(j, n, mark int) bool {
	switch w.Shape {
	case OddLast:
		return j == n-1
	case OddInside:
		return j == mark
	case Halves:
		return 2*j >= n
	case Checkered:
		return (j+w.Row)%2 == 1
	case FibonacciWord:
		return int(float64(j+2)*math.Phi)-int(float64(j+1)*math.Phi) == 1
	case ThueMorse:
		return oddBits(j) != (w.Row%2 == 1)
	}
	return w.Row%4 == 1 && j < n-1 || w.Row%4 == 3 && j > 0
}

// fillWithCopy copies the earlier string from some place on, and then may reverse, shuffle or change it.
func (w Word) fillWithCopy(r *rand.Rand, letters []int64) {
	from := r.IntN(2) * r.IntN(len(w.Earlier))
	for j := range letters {
		letters[j] = w.Earlier[(from+j)%len(w.Earlier)] % int64(w.Alphabet)
	}
	switch r.IntN(8) {
	case 0:
		slices.Reverse(letters)
	case 1:
		r.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
	case 2:
		letters[len(letters)-1] = w.Any()
	case 3, 4:
		letters[r.IntN(len(letters))] = w.Any()
	}
}
