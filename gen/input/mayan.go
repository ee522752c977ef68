package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	mayanMaxMoves = 5
	mayanWidth    = 5
	mayanHeight   = 7
	mayanColours  = 10
)

// Mayan is a number of moves and a board: each column's colours, bottom to top.
type Mayan struct {
	Moves   int
	Columns [5][]int
}

// ParseMayan reads the number of moves and five columns, each ended by 0. The
// board must have no run of three.
func ParseMayan(text string) (Mayan, error) { return parse(text, readMayan) }

func readMayan(words *wordReader) Mayan {
	moves := words.number("the number of moves", 1, mayanMaxMoves)
	m := Mayan{Moves: moves}
	for x := 0; x < mayanWidth; {
		colour := words.number("a colour (0 to end the column)", 0, mayanColours)
		if colour == 0 {
			x++
			continue
		}
		if len(m.Columns[x]) == mayanHeight {
			words.failf("a column holds at most %d blocks", mayanHeight)
		}
		m.Columns[x] = append(m.Columns[x], colour)
		if m.hasRun() {
			words.failf("this block completes a run of three, which the starting board must not have")
		}
	}
	return m
}

// String returns the input as the contest writes it.
func (m Mayan) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, m.Moves)
	for _, column := range m.Columns {
		for _, colour := range column {
			text.WriteString(strconv.Itoa(colour) + " ")
		}
		text.WriteString("0\n")
	}
	return text.String()
}

func (m Mayan) hasRun() bool {
	is := func(x, y, colour int) bool {
		return x < mayanWidth && y < len(m.Columns[x]) && m.Columns[x][y] == colour
	}
	for x, column := range m.Columns {
		for y, c := range column {
			if is(x+1, y, c) && is(x+2, y, c) || is(x, y+1, c) && is(x, y+2, c) {
				return true
			}
		}
	}
	return false
}

// GenMayan generates [Mayan] values: never an empty board, and colours numbered
// without gaps.
func GenMayan() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Mayan {
		most := s.Limit(mayanMaxMoves, mayanMaxMoves)
		moves := min(most, 1+s.Weighted(5, 25, 42, 21, 7))
		if s.Chance(float64(s.Limit(0, 1)) / 2) {
			moves = most
		}
		var m Mayan
		colours := s.Uniform(1, s.Limit(4, mayanColours))
		if s.Chance(0.7) {
			gen.List(s, moves, moves, func(i int) bool { return m.unplay(s, colours, i == 0) })
		} else {
			m.scatter(s, colours)
		}
		if m.Moves = moves; s.Chance(0.1) {
			m.Moves = s.Uniform(1, min(most, moves+1))
		}
		if m.renumber() == 0 {
			m.Columns[0] = []int{1}
		}
		return m
	})
}

// scatter drops groups of blocks anywhere, but for those that would make a run.
func (m *Mayan) scatter(s *gen.Source, colours int) {
	gen.List(s, 1, s.Limit(4, 10), func(group int) []bool {
		return gen.List(s, 3, 5, func(int) bool {
			x, next := s.Uniform(0, mayanWidth-1), *m
			next.insert(x, len(next.Columns[x]), 1+group%colours)
			return m.adopt(next)
		})
	})
}

// unplay takes a move back, usually after restoring runs that it removed.
// Random boards are seldom solvable; these mostly are.
func (m *Mayan) unplay(s *gen.Source, colours int, last bool) bool {
	for range 8 {
		next := *m
		x, y := s.Uniform(0, mayanWidth-1), 0
		runs := s.Weighted(2, 6, s.Limit(2, 8))
		if last {
			runs = max(runs, 1)
		}
		for range runs {
			x, y = next.insertRun(s, s.Uniform(1, colours))
		}
		if runs == 0 {
			y = s.Uniform(0, max(0, len(next.Columns[x])-1))
		}
		if next.unpush(s, x, y) && m.adopt(next) {
			return true
		}
	}
	return false
}

// insertRun adds a run and returns the place of one of its blocks.
func (m *Mayan) insertRun(s *gen.Source, colour int) (x, y int) {
	length := 3 + s.Weighted(12, 1, 1)
	if s.Chance(0.4) {
		x = s.Uniform(0, mayanWidth-1)
		y = s.Uniform(0, len(m.Columns[x]))
		for range length {
			m.insert(x, y, colour)
		}
		return x, y + s.Uniform(0, length-1)
	}
	x, y = s.Uniform(0, mayanWidth-length), mayanHeight
	for _, column := range m.Columns[x : x+length] {
		y = min(y, len(column))
	}
	y = s.Uniform(0, y)
	for i := range length {
		m.insert(x+i, y, colour)
	}
	return x + s.Uniform(0, length-1), y
}

// unpush sends block (x, y) to a neighbouring column, by a swap or over the top.
func (m *Mayan) unpush(s *gen.Source, x, y int) bool {
	to := x + 1
	if left := s.Chance(0.5); to == mayanWidth || left && x > 0 {
		to = x - 1
	}
	if y >= len(m.Columns[x]) {
		return false
	}
	here, there := slices.Clone(m.Columns[x]), slices.Clone(m.Columns[to])
	if y < len(there) && !s.Chance(0.2) {
		here[y], there[y] = there[y], here[y]
		m.Columns[x], m.Columns[to] = here, there
		return true
	}
	m.insert(to, s.Uniform(min(y, len(there)), len(there)), here[y])
	m.Columns[x] = slices.Delete(here, y, y+1)
	return true
}

// insert leaves the old column intact, since other boards share it.
func (m *Mayan) insert(x, y, colour int) {
	m.Columns[x] = slices.Insert(slices.Clone(m.Columns[x]), y, colour)
}

// adopt takes the next board if it is a valid one to start from.
func (m *Mayan) adopt(next Mayan) bool {
	if next.hasRun() || slices.ContainsFunc(next.Columns[:], func(c []int) bool { return len(c) > mayanHeight }) {
		return false
	}
	*m = next
	return true
}

// renumber numbers the colours in order of appearance and counts them.
func (m *Mayan) renumber() int {
	var numbers [mayanColours + 1]int
	count := 0
	for _, column := range m.Columns {
		for y, colour := range column {
			if numbers[colour] == 0 {
				count++
				numbers[colour] = count
			}
			column[y] = numbers[colour]
		}
	}
	return count
}
