package invariant

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A field's column is a token's place on its line, or one of these.
const (
	everyToken = -1
	wholeLine  = -2
)

// field picks from a test the values that play one role, such as the first ends of its edges.
type field struct {
	part   int
	tag    string // if set, only lines that begin with it count
	column int
}

func (f field) values(t test) (values []string) {
	for _, line := range t[f.part] {
		switch {
		case len(line) == 0 || f.tag != "" && line[0] != f.tag:
		case f.column == everyToken:
			values = append(values, line...)
		case f.column == wholeLine:
			values = append(values, strings.Join(line, " "))
		case f.column < len(line):
			values = append(values, line[f.column])
		}
	}
	return values
}

// findFields divides a part into columns if its lines have a fixed width, or one for each kind of query.
func findFields(tests []test, part int) []field {
	const mostTags = 4
	widths, widthByTag := map[int]bool{}, map[string]int{}
	tagged, severalLines := true, false
	for _, t := range tests {
		severalLines = severalLines || len(t[part]) > 1
		for _, line := range t[part] {
			if len(line) == 0 {
				continue
			}
			widths[len(line)] = true
			if tagged {
				known := widthByTag[line[0]]
				widthByTag[line[0]] = len(line)
				tagged = len(widthByTag) <= mostTags && len(line) <= widestRow && (known == 0 || known == len(line))
			}
		}
	}
	var fields []field
	switch width := slices.Max(append(slices.Collect(maps.Keys(widths)), 0)); {
	case tagged && severalLines && width > 1:
		for _, tag := range slices.Sorted(maps.Keys(widthByTag)) {
			for column := 1; column < widthByTag[tag]; column++ {
				fields = append(fields, field{part, tag, column})
			}
		}
	case len(widths) == 1 && width <= widestRow:
		for column := range width {
			fields = append(fields, field{part: part, column: column})
		}
	default:
		fields = append(fields, field{part: part, column: everyToken})
	}
	return fields
}

// spread is where a field's numbers lie. It is zero for a field of words.
type spread struct{ least, median, most float64 }

func spreadOf(tests []test, f field) spread {
	var numbers []float64
	for _, t := range tests {
		for _, value := range f.values(t) {
			n, ok := number(value)
			if !ok {
				return spread{}
			}
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		return spread{}
	}
	slices.Sort(numbers)
	return spread{numbers[0], numbers[len(numbers)/2], numbers[len(numbers)-1]}
}

// overlaps reports whether two fields draw on the same values. A vertex and a
// weight never meet either, but only because one is small and the other large.
func (s spread) overlaps(other spread) bool {
	return s.least <= other.median && other.median <= s.most || other.least <= s.median && s.median <= other.most
}

// number reads a decimal number. Words such as "inf" and rows of digits such as "0010" are none.
func number(token string) (float64, bool) {
	digits := strings.TrimPrefix(token, "-")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || len(digits) > 1 && digits[0] == '0' && digits[1] != '.' {
		return 0, false
	}
	n, err := strconv.ParseFloat(token, 64)
	return n, err == nil
}
