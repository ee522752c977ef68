package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	squaresMaxGrids = 100_000 // the statement gives no bound
	squaresMaxSide  = 5
)

// Squares is a series of grids of sticks.
type Squares struct {
	Grids []SquaresGrid
}

// SquaresGrid is an N by N grid of unit sticks, numbered from 1 in reading
// order, without the Missing ones.
type SquaresGrid struct {
	N       int
	Missing []int
}

func squaresSticks(n int) int { return 2 * n * (n + 1) }

// ParseSquares reads a count and that many grids. Each is a side, from 1 to 5,
// a count, and that many distinct missing sticks in any order.
func ParseSquares(text string) (Squares, error) { return parse(text, readSquares) }

func readSquares(words *wordReader) Squares {
	count := words.number("the number of grids", 1, squaresMaxGrids)
	var q Squares
	for range count {
		q.Grids = append(q.Grids, readSquaresGrid(words))
	}
	return q
}

func readSquaresGrid(words *wordReader) SquaresGrid {
	n := words.number("the side of a grid", 1, squaresMaxSide)
	count := words.number("the number of missing sticks", 0, squaresSticks(n))
	grid := SquaresGrid{N: n}
	for range count {
		stick := words.number("a missing stick", 1, squaresSticks(n))
		if slices.Contains(grid.Missing, stick) {
			words.failf("stick %d is listed twice", stick)
		}
		grid.Missing = append(grid.Missing, stick)
	}
	return grid
}

// String returns the input as the contest writes it.
func (q Squares) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, len(q.Grids))
	for _, grid := range q.Grids {
		fmt.Fprintf(&text, "%d\n%d", grid.N, len(grid.Missing))
		for _, stick := range grid.Missing {
			fmt.Fprintf(&text, " %d", stick)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// GenSquares generates [Squares] values.
func GenSquares() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Squares {
		grids := 1
		if s.Chance(0.3) {
			grids = s.Limit(3, 12)
		}
		return Squares{gen.List(s, 1, grids, func(int) SquaresGrid { return drawSquaresGrid(s) })}
	})
}

// drawSquaresGrid mostly removes few sticks, so that answers are not tiny.
// Otherwise it removes many, but spares a few outlines, so that large squares
// stand with nothing inside them.
func drawSquaresGrid(s *gen.Source) SquaresGrid {
	n := max(1, min(1+s.Weighted(1, 2, 6, 8, 6), s.Limit(squaresMaxSide, squaresMaxSide)))
	left := make([]int, squaresSticks(n))
	for i := range left {
		left[i] = i + 1
	}
	fewest, most := 0, len(left)/3
	if n > s.Limit(4, squaresMaxSide) {
		fewest = 6 // a nearly full 5 by 5 grid is slow to search without a bound
	}
	if s.Chance(0.3) {
		spared := slices.Concat(gen.List(s, 0, n, func(int) []int { return drawSquaresOutline(s, n) })...)
		left = slices.DeleteFunc(left, func(stick int) bool { return slices.Contains(spared, stick) })
		most = len(left)
	}
	count := s.Uniform(min(fewest, most), most)
	missing := gen.List(s, count, count, func(int) int {
		i := s.Uniform(0, len(left)-1)
		stick := left[i]
		left = slices.Delete(left, i, i+1)
		return stick
	})
	if !s.Chance(0.2) {
		slices.Sort(missing)
	}
	return SquaresGrid{n, missing}
}

func drawSquaresOutline(s *gen.Source, n int) (sticks []int) {
	side, stride := s.Uniform(1, n), 2*n+1
	corner := s.Uniform(0, n-side)*stride + s.Uniform(0, n-side) + 1
	for i := range side {
		top, left := corner+i, corner+n+i*stride
		sticks = append(sticks, top, top+side*stride, left, left+side)
	}
	return sticks
}
