package pkgplan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

// edits makes inputs by changing a few tokens of known ones. It keeps their lines, so that most stay legal.
func edits(inputs []string) gopter.Gen {
	return gen.Custom(func(s *gen.Source) string {
		var lines [][]string
		for line := range strings.Lines(inputs[s.Uniform(0, len(inputs)-1)]) {
			lines = append(lines, strings.Split(strings.TrimSuffix(line, "\n"), " "))
		}
		for range s.Uniform(1, 3) {
			first := 0
			if len(lines) > 1 && s.Chance(0.8) {
				first = 1 // the first line mostly holds counts
			}
			editLine(s, lines, s.Uniform(first, len(lines)-1))
		}
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(strings.Join(line, " ") + "\n")
		}
		return text.String()
	})
}

func editLine(s *gen.Source, lines [][]string, at int) {
	line, other := lines[at], lines[s.Uniform(min(at, 1), len(lines)-1)]
	column := s.Uniform(0, len(line)-1)
	switch {
	case s.Chance(0.6):
		line[column] = editToken(s, line[column])
	case len(other) == len(line) && s.Chance(0.5):
		line[column], other[column] = other[column], line[column]
	case s.Chance(0.5):
		line[column] = line[s.Uniform(0, len(line)-1)]
	default:
		with := s.Uniform(0, len(line)-1)
		line[column], line[with] = line[with], line[column]
	}
}

func editToken(s *gen.Source, token string) string {
	if number, err := strconv.ParseInt(token, 10, 62); err == nil && strconv.FormatInt(number, 10) == token {
		near := []int64{number - 1, number + 1, 0, 1, number / 2, number * 2, s.Int64(min(number, 1), max(number, 1))}
		return strconv.FormatInt(near[s.Uniform(0, len(near)-1)], 10)
	}
	letters := []rune(token)
	if len(letters) == 0 {
		return token
	}
	at, from := s.Uniform(0, len(letters)-1), letters[s.Uniform(0, len(letters)-1)]
	switch s.Weighted(4, 1, 1) {
	case 0:
		letters[at] = from
	case 1:
		letters = slices.Insert(letters, at, from)
	default:
		letters = slices.Delete(letters, at, at+1)
	}
	return string(letters)
}
