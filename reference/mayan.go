package reference

// mayanBoard holds the colour at [x][y], or 0 where there is no block.
type mayanBoard [5][7]int8

type mayanState struct {
	board mayanBoard
	moves int
}

// Mayan returns the first sequence of exactly the given number of moves (at
// least one) that empties the board, or nil if there is none. Columns list
// colours bottom to top. A move {x, y, g} pushes the block at (x, y) to column
// x+g; moves are ordered by x, then y, then g with 1 before -1.
func Mayan(moves int, columns [5][]int) [][3]int {
	var board mayanBoard
	for x, column := range columns {
		for y, colour := range column {
			board[x][y] = int8(colour)
		}
	}
	solution, _ := mayanSearch(mayanState{board, moves}, map[mayanState]bool{})
	return solution
}

func mayanSearch(state mayanState, failed map[mayanState]bool) ([][3]int, bool) {
	if state.moves == 0 {
		return nil, state.board == mayanBoard{}
	}
	if failed[state] {
		return nil, false
	}
	for x := range 5 {
		for y := range 7 {
			for _, g := range [2]int{1, -1} {
				if state.board[x][y] == 0 || x+g < 0 || x+g > 4 {
					continue
				}
				next := mayanState{state.board.push(x, y, g), state.moves - 1}
				if rest, ok := mayanSearch(next, failed); ok {
					return append([][3]int{{x, y, g}}, rest...), true
				}
			}
		}
	}
	failed[state] = true
	return nil, false
}

func (b mayanBoard) push(x, y, g int) mayanBoard {
	b[x][y], b[x+g][y] = b[x+g][y], b[x][y]
	b.drop()
	for b.removeRuns() {
		b.drop()
	}
	return b
}

func (b *mayanBoard) drop() {
	for x := range 5 {
		height := 0
		for y := range 7 {
			if colour := b[x][y]; colour != 0 {
				b[x][y] = 0
				b[x][height] = colour
				height++
			}
		}
	}
}

// removeRuns removes every run at once and reports whether there was one. A
// longer run is several overlapping runs of three.
func (b *mayanBoard) removeRuns() bool {
	old := *b
	for x := range 5 {
		for y := 0; y < 7 && old[x][y] != 0; y++ {
			colour := old[x][y]
			if x+2 < 5 && old[x+1][y] == colour && old[x+2][y] == colour {
				b[x][y], b[x+1][y], b[x+2][y] = 0, 0, 0
			}
			if y+2 < 7 && old[x][y+1] == colour && old[x][y+2] == colour {
				b[x][y], b[x][y+1], b[x][y+2] = 0, 0, 0
			}
		}
	}
	return *b != old
}
