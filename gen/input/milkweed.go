package input

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const milkweedMaxSide = 100

// Milkweed is a field of grass ('.') and rock ('*'), top row first. The weed
// starts in column X from the left and row Y from the bottom, both from 1.
type Milkweed struct {
	Field []string
	X, Y  int
}

// ParseMilkweed reads the width, the height, the start and the rows. The start
// must be grass. It does not check that all grass is reached, which takes search.
func ParseMilkweed(text string) (Milkweed, error) { return parse(text, readMilkweed) }

func readMilkweed(words *wordReader) Milkweed {
	width, height := words.number("the width", 1, milkweedMaxSide), words.number("the height", 1, milkweedMaxSide)
	m := Milkweed{make([]string, height), words.number("the start's column", 1, width), words.number("the start's row", 1, height)}
	for r := range m.Field {
		row := words.spelled(fmt.Sprintf("row %d", r+1), ".*", width)
		if r == height-m.Y && row[m.X-1] != '.' {
			words.column += m.X - 1
			words.failf("the start is on rock")
		}
		m.Field[r] = row
	}
	return m
}

// String returns the input as the contest writes it.
func (m Milkweed) String() string {
	width := 0
	if len(m.Field) > 0 {
		width = len(m.Field[0])
	}
	return fmt.Sprintf("%d %d %d %d\n%s\n", width, len(m.Field), m.X, m.Y, strings.Join(m.Field, "\n"))
}

// GenMilkweed generates [Milkweed] values in which all grass is reached.
func GenMilkweed() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Milkweed {
		side := s.Limit(14, milkweedMaxSide)
		width := s.Size(1, side)
		density := float64(s.Weighted(1, 1, 2, 3, 4, 4, 2)) / 10
		rocks := gen.List(s, 1, side, func(int) []bool {
			return gen.List(s, width, width, func(int) bool { return s.Chance(density) })
		})
		m := Milkweed{X: s.Uniform(1, width), Y: s.Uniform(1, len(rocks))}
		rocks[len(rocks)-m.Y][m.X-1] = false

		cells := bytes.Repeat([]byte{'*'}, width*len(rocks))
		var sow func(r, c int)
		sow = func(r, c int) {
			if r < 0 || r >= len(rocks) || c < 0 || c >= width || rocks[r][c] || cells[r*width+c] == '.' {
				return
			}
			cells[r*width+c] = '.'
			for i := range 9 {
				sow(r+i/3-1, c+i%3-1)
			}
		}
		sow(len(rocks)-m.Y, m.X-1)
		for r := range rocks {
			m.Field = append(m.Field, string(cells[r*width:][:width]))
		}
		return m
	})
}
