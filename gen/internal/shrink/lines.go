package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// headerWidth is the most tokens that a line of counts is taken to have.
const headerWidth = 6

// smallText is the most lines for which any line may be a header.
const smallText = 40

// shape tells apart the lines of different blocks.
func shape(line *choice.Node) [2]int {
	if len(line.Kids) == 0 {
		return [2]int{}
	}
	return [2]int{len(line.Kids), len(line.Kids[0].Kids)}
}

// numbersOn lists the numbers of a line that is short enough to be a header.
func numbersOn(v *view, line int) []int {
	if v.length(line) > headerWidth {
		return nil
	}
	return v.within(line, isInteger)
}

// headerNumbers lists the numbers that may describe a line or word: the first of
// its own line, those just above it or its block, and those that begin the text.
func headerNumbers(v *view, list int) (found []int) {
	lines := v.kids(0)
	if len(lines) == 0 {
		return nil
	}
	row, exact := slices.BinarySearch(lines, list)
	if !exact && row > 0 {
		row--
	}
	top := row
	for top > 0 && shape(v.nodes[lines[top-1]]) == shape(v.nodes[lines[row]]) {
		top--
	}
	var rows []int
	for _, above := range []int{row - 1, top - 1, top, top - 2, 0, 1} {
		if above >= 0 && (above < row || list == 0 && above < len(lines)) && !slices.Contains(rows, above) {
			rows = append(rows, above)
			found = append(found, numbersOn(v, lines[above])...)
		}
	}
	if own := v.within(lines[row], isInteger); len(own) > 0 && list > 0 {
		found = append(found, own[0])
	}
	return found
}

// lineSequences guesses how the lines of a text form sequences.
func lineSequences(v *view) []sequence {
	lines := v.kids(0)
	found := testSequences(v, lines)
	boundary := func(row int) bool {
		return row <= 0 || row >= len(lines) || shape(v.nodes[lines[row-1]]) != shape(v.nodes[lines[row]])
	}
	headers := 0
	for row := 0; row < len(lines) && headers < smallText; row++ {
		if row < 2 || len(lines) <= smallText || boundary(row) && boundary(row+1) {
			headers++
			found = append(found, blockSequences(v, lines, row, boundary)...)
		}
	}
	return append(found, sequence{length: len(lines), count: none, weight: len(v.nodes) / 2})
}

// blockSequences finds the blocks of lines that the numbers on one line may count.
func blockSequences(v *view, lines []int, header int, boundary func(int) bool) (found []sequence) {
	starts := []int{header + 1, header + 2, header + 3}
	for _, count := range numbersOn(v, lines[header]) {
		n := v.nodes[count].Value
		if n < 1 || n > int64(len(lines)) {
			continue
		}
		for _, length := range []int{int(n), int(n) - 1} {
			tried := map[int]bool{}
			for _, start := range append(slices.Clone(starts), len(lines)-length) {
				end := start + length
				if length == 0 || start <= header || end > len(lines) || tried[start] {
					continue
				}
				if start == header+1 && (header < 2 || boundary(end)) || end == len(lines) && header < 2 || boundary(start) && boundary(end) {
					tried[start] = true
					starts = append(starts, end)
					weight := int(v.end[lines[end-1]]) - lines[start]
					found = append(found, sequence{start: start, length: length, count: count, weight: weight})
				}
			}
		}
	}
	return found
}

// blocksAround lists the lines of each counted block that holds a line, if they are all
// as long as it. Two matrices of one width look like one, but have different counts.
func (v *view) blocksAround(line int) (blocks [][]int) {
	if v.format != ofText || v.length(0) > smallText {
		return nil
	}
	lines := v.kids(0)
	for _, r := range lineSequences(v) {
		if r.count == none || r.bounds != nil {
			continue
		}
		block := lines[r.start : r.start+r.length]
		if slices.Contains(block, line) && !slices.ContainsFunc(block, func(at int) bool { return v.length(at) != v.length(line) }) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// testSequences splits a text of several tests. It tries each rule of the form "a test
// has a few lines, and as many more as one or two numbers on its first line say".
func testSequences(v *view, lines []int) (found []sequence) {
	const mostFixed, sizeChoices = 6, 8
	for start := range min(2, len(lines)) {
		count := none
		if numbers := numbersOn(v, lines[0]); start == 1 && len(numbers) > 0 {
			count = numbers[0]
		}
		for sizes := range sizeChoices {
			for fixed := range mostFixed + 1 {
				bounds := splitTests(v.root().Kids, start, fixed, sizes)
				cases := len(bounds) - 1
				if cases > 1 && (sizes > 0 || fixed > 1) && (start == 0 || count != none && v.nodes[count].Value == int64(cases)) {
					found = append(found, sequence{length: cases, bounds: bounds, count: count, weight: len(v.nodes) - (1-start)*len(v.nodes)/2})
				}
			}
		}
	}
	return found
}

// splitTests returns where each test begins, or nil if the rule does not fit
// the text. The bits of sizes pick the numbers; one last line may be a sentinel.
func splitTests(lines []*choice.Node, start, fixed, sizes int) []int {
	bounds := []int{start}
	for row := start; row < len(lines)-1; bounds = append(bounds, row) {
		header, length := lines[row].Kids, int64(fixed)
		if len(header) != len(lines[start].Kids) || sizes>>len(header) != 0 {
			return nil
		}
		for i, token := range header[:min(len(header), 3)] {
			if sizes>>i&1 == 1 {
				length += min(token.Value, int64(len(lines)))
			}
		}
		if length < 1 || length > int64(len(lines)-row) {
			return nil
		}
		row += int(length)
	}
	return bounds
}
