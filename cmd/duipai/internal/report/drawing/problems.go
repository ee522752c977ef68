package drawing

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen/input"
)

func builtIn(problem, text string) []Figure {
	switch problem {
	case "alphametic":
		return parsed(input.ParseAlphametic, text, alphametic)
	case "buses":
		return parsed(input.ParseBuses, text, buses)
	case "floodit":
		return parsed(input.ParseFloodIt, text, floodIt)
	case "knight":
		return parsed(input.ParseKnight, text, knight)
	case "mayan":
		return parsed(input.ParseMayan, text, mayan)
	case "milkweed":
		return parsed(input.ParseMilkweed, text, milkweed)
	case "squares":
		return parsed(input.ParseSquares, text, func(q input.Squares) []Figure { return each(q.Grids, sticks) })
	case "sudoku":
		return parsed(input.ParseSudoku, text, sudoku)
	case "weather":
		return parsed(input.ParseWeather, text, func(w input.Weather) []Figure { return each(w.Cases, days) })
	}
	return nil
}

func parsed[T any](parse func(string) (T, error), text string, draw func(T) []Figure) []Figure {
	value, err := parse(text)
	if err != nil {
		return nil
	}
	return draw(value)
}

func alphametic(a input.Alphametic) []Figure {
	rows := []string{" " + a.X, "+" + a.Y, "=" + a.Z}
	return []Figure{board(fmt.Sprint("A sum in base ", len(a.X)), len(rows), len(rows[0]), func(row, column int) tile {
		if column == 0 {
			return tile{"bare", strings.TrimSpace(rows[row][:1])}
		}
		return tile{colour(int(rows[row][column] - 'A')), rows[row][column : column+1]}
	})}
}

func buses(b input.Buses) []Figure {
	const across = 10
	var arrivals [60]int
	for _, minute := range b.Arrivals {
		arrivals[minute]++
	}
	return []Figure{board("The minutes of the hour, coloured where buses arrive", len(arrivals)/across, across, func(row, column int) tile {
		switch minute := row*across + column; arrivals[minute] {
		case 0:
			return tile{"", ""}
		case 1:
			return tile{colour(0), strconv.Itoa(minute)}
		default:
			return tile{colour(1), fmt.Sprintf("%d×%d", minute, arrivals[minute])}
		}
	})}
}

func floodIt(f input.FloodIt) []Figure {
	return each(f.Boards, func(number int, cells [][]int) Figure {
		return board(fmt.Sprint("Board ", number), len(cells), len(cells), func(row, column int) tile {
			return tile{colour(cells[row][column]), strconv.Itoa(cells[row][column])}
		})
	})
}

func knight(k input.Knight) []Figure {
	tiles := map[byte]tile{'*': {"rock", ""}, 'K': {colour(0), "K"}, 'H': {colour(1), "H"}}
	return []Figure{board("K jumps to H, and cannot land on grey", len(k.Grid), len(k.Grid[0]), func(row, column int) tile {
		return tiles[k.Grid[row][column]]
	})}
}

func milkweed(m input.Milkweed) []Figure {
	return []Figure{board("The weed starts at M, and grey is rock", len(m.Field), len(m.Field[0]), func(row, column int) tile {
		switch {
		case row == len(m.Field)-m.Y && column == m.X-1:
			return tile{colour(1), "M"}
		case m.Field[row][column] == '*':
			return tile{"rock", ""}
		}
		return tile{colour(2), ""}
	})}
}

func mayan(m input.Mayan) []Figure {
	const rows = 7
	return []Figure{board(fmt.Sprint("Moves to clear it in: ", m.Moves), rows, len(m.Columns), func(row, column int) tile {
		if blocks, height := m.Columns[column], rows-1-row; height < len(blocks) {
			return tile{colour(blocks[height] - 1), strconv.Itoa(blocks[height])}
		}
		return tile{}
	})}
}

func sudoku(s input.Sudoku) []Figure {
	f := board("Blanks are coloured, and clashing givens are red", 9, 9, func(row, column int) tile {
		switch digit := s.Grid[row][column]; {
		case digit == 0:
			return tile{colour(0), ""}
		case !s.Allows(row, column, digit):
			return tile{colour(3), strconv.Itoa(digit)}
		default:
			return tile{"", strconv.Itoa(digit)}
		}
	})
	for i := range 9 {
		f.box("heavy", at(margin+i%3*3*cell, margin+i/3*3*cell), 3*cell, 3*cell)
	}
	return []Figure{f}
}

func sticks(number int, g input.SquaresGrid) Figure {
	const length, inset, gap = 52, 22, 4
	f := Figure{Caption: fmt.Sprintf("Grid %d; dotted sticks are missing", number), Width: g.N*length + 2*inset, Height: g.N*length + 2*inset}
	for i := range 2 * g.N * (g.N + 1) {
		row, column, along := i/(2*g.N+1), i%(2*g.N+1), at(1, 0)
		if column >= g.N {
			column, along = column-g.N, at(0, 1)
		}
		start, class := at(inset+column*length, inset+row*length), "stick"
		if slices.Contains(g.Missing, i+1) {
			class = "missing"
		}
		f.line(class, start.plus(along.times(gap)), start.plus(along.times(length-gap)))
		f.label("tick", start.plus(along.times(length/2)).minus(point{12 * along.y, 10 * along.x}), strconv.Itoa(i+1))
	}
	return f
}

func days(number int, marks [][16]bool) Figure {
	const across, most, side, pitchX, pitchY = 7, 28, 12, 58, 74
	f := Figure{Caption: fmt.Sprintf("Case %d; coloured cells must stay dry", number)}
	if len(marks) > most {
		f.Caption, marks = fmt.Sprintf("%s; the first %d of %d days", f.Caption, most, len(marks)), marks[:most]
	}
	f.Width, f.Height = min(len(marks), across)*pitchX, (len(marks)+across-1)/across*pitchY
	for day, cells := range marks {
		corner := at(margin+day%across*pitchX, 20+day/across*pitchY)
		f.label("tick", corner.plus(at(2*side, -10)), fmt.Sprint("day ", day+1))
		for i, marked := range cells {
			class := "cell "
			if marked {
				class += "sun"
			}
			f.box(class, corner.plus(at(i%4*side, i/4*side)), side, side)
		}
	}
	return f
}
