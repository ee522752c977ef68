package input

import (
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	floodItMaxBoards = 20
	floodItMaxSide   = 8
	floodItColours   = 6
)

// FloodIt is a series of square boards, each as rows of colours from 0 to 5.
type FloodIt struct {
	Boards [][][]int
}

// ParseFloodIt reads at most 20 boards and a closing 0. Each is a side, from 1
// to 8, and then its colours in row order.
func ParseFloodIt(text string) (FloodIt, error) { return parse(text, readFloodIt) }

func readFloodIt(words *wordReader) FloodIt {
	var f FloodIt
	for {
		side := words.number("the side of a board (0 to finish)", 0, floodItMaxSide)
		switch {
		case side == 0:
			return f
		case len(f.Boards) == floodItMaxBoards:
			words.failf("there are more than %d boards", floodItMaxBoards)
		}
		board := make([][]int, side)
		for i := range side * side {
			board[i/side] = append(board[i/side], words.number("a colour", 0, floodItColours-1))
		}
		f.Boards = append(f.Boards, board)
	}
}

// String returns the input as the contest writes it.
func (f FloodIt) String() string {
	var text strings.Builder
	for _, board := range f.Boards {
		text.WriteString(strconv.Itoa(len(board)))
		for _, row := range board {
			separator := "\n"
			for _, colour := range row {
				text.WriteString(separator + strconv.Itoa(colour))
				separator = " "
			}
		}
		text.WriteString("\n")
	}
	return text.String() + "0\n"
}

// GenFloodIt generates [FloodIt] values. No board is smaller than 2 by 2.
func GenFloodIt() gopter.Gen {
	return gen.Custom(func(s *gen.Source) FloodIt {
		boards := 1
		if s.Chance(0.2) {
			boards = s.Limit(3, floodItMaxBoards)
		}
		return FloodIt{gen.List(s, 1, boards, func(int) [][]int { return drawFloodItBoard(s) })}
	})
}

// drawFloodItBoard draws noise, blobs, stripes or diagonals from a random palette.
func drawFloodItBoard(s *gen.Source) [][]int {
	sixColourSide := s.Limit(5, floodItMaxSide)
	side := s.Size(2, floodItMaxSide)
	colours := 2 + s.Weighted(2, 4, 4, 3, 3)
	if side > sixColourSide {
		// Only few colours keep a search over whole boards quick at this size.
		colours = min(colours, max(3, 10-side))
	}
	palette := s.Permutation(floodItColours)
	// The odds that a cell repeats the one to its left, above it, and above to the right.
	textures := [...][3]float64{{0, 0, 0}, {0.3, 0.3, 0}, {0.7, 0, 0}, {0, 0.7, 0}, {0, 0, 0.8}, {0.8, 0.8, 0}}
	odds := textures[s.Weighted(10, 4, 1, 1, 2, 1)]
	var above []int
	return gen.List(s, side, side, func(row int) []int {
		left := 0
		above = gen.List(s, side, side, func(col int) int {
			colour := palette[s.Uniform(0, colours-1)]
			switch {
			case col > 0 && s.Chance(odds[0]):
				colour = left
			case row > 0 && s.Chance(odds[1]):
				colour = above[col]
			case row > 0 && col+1 < side && s.Chance(odds[2]):
				colour = above[col+1]
			}
			left = colour
			return colour
		})
		return above
	})
}
