package invariant

import (
	"slices"
	"strconv"
	"strings"
)

// document is a text as lines of tokens.
type document [][]string

func split(text string) (lines document) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

// extent says how many lines a part has.
type extent int

const (
	oneLine   extent = iota
	counted          // as many as a number on an earlier line says
	remaining        // all that are left
)

// part is a run of lines that play one role, such as a header or the edges of a graph.
type part struct {
	extent extent
	// A counted part has as many lines as this token of this earlier part says, less fewer.
	header, token, fewer int
}

// repetition says how many tests an input holds.
type repetition int

const (
	once         repetition = iota
	countedTests            // the first line says how many
	untilTheEnd             // the last line may be one that only marks the end
)

// layout gives each line of an input a role that it keeps however small the input gets.
type layout struct {
	repetition repetition
	parts      []part
}

// test has the lines of each part of a layout.
type test []document

// read divides a document into tests, and reports whether that accounts for all of it.
func (l layout) read(lines document) (tests []test, fits bool) {
	wanted := 1
	if l.repetition == countedTests {
		var ok bool
		wanted, ok = countAt(lines, 0)
		if !ok || wanted > len(lines) {
			return nil, false
		}
		lines = lines[1:]
	}
	for len(tests) < wanted || l.repetition == untilTheEnd && len(lines) > 1 {
		next, rest, ok := l.readTest(lines)
		if !ok {
			return tests, false
		}
		tests, lines = append(tests, next), rest
	}
	if l.repetition == untilTheEnd {
		return tests, true
	}
	return tests, !slices.ContainsFunc(lines, func(line []string) bool { return len(line) > 0 })
}

func (l layout) readTest(lines document) (t test, rest document, ok bool) {
	for i, p := range l.parts {
		count := 1
		switch {
		case p.extent == counted:
			count, ok = countAt(t[p.header], p.token)
			if !ok {
				return nil, nil, false
			}
			count = max(count-p.fewer, 0)
		case p.extent == remaining:
			count = len(lines)
		case len(lines) == 0 && i > 0: // an empty list at the very end may lack its newline
			lines = document{nil}
		}
		if count > len(lines) {
			return nil, nil, false
		}
		t, lines = append(t, lines[:count]), lines[count:]
	}
	return t, lines, true
}

// countAt reads a token of the first line as a count.
func countAt(lines document, token int) (int, bool) {
	if len(lines) == 0 || token >= len(lines[0]) {
		return 0, false
	}
	count, err := strconv.Atoi(lines[0][token])
	return count, err == nil && count >= 0
}

const (
	mostParts   = 8
	mostLayouts = 200 // of each length and repetition
	widestRow   = 6   // tokens; a wider line is a list
)

// findLayout returns the layout of fewest parts that accounts for every line of every document.
func findLayout(documents []document) layout {
	growing := []layout{{repetition: once}, {repetition: countedTests}, {repetition: untilTheEnd}}
	for range mostParts {
		growing = extendAll(growing, documents)
		fitting := slices.DeleteFunc(slices.Clone(growing), func(l layout) bool { return !l.explains(documents) })
		if len(fitting) > 0 {
			return mostRegular(fitting, documents)
		}
	}
	var open []layout
	for headers := range 4 {
		l := layout{parts: append(make([]part, headers), part{extent: remaining})}
		if headers == 0 || l.explains(documents) {
			open = append(open, l)
		}
	}
	return mostRegular(open, documents)
}

// extendAll adds a part to each layout, in every way that lets each document's first test be read.
func extendAll(layouts []layout, documents []document) (longer []layout) {
	kept := map[repetition]int{}
	for _, l := range layouts {
		for _, next := range l.nextParts() {
			extended := layout{l.repetition, append(slices.Clone(l.parts), next)}
			if kept[l.repetition] < mostLayouts && extended.begins(documents) {
				kept[l.repetition]++
				longer = append(longer, extended)
			}
		}
	}
	return longer
}

func (l layout) nextParts() []part {
	next := []part{{extent: oneLine}}
	for header, p := range l.parts {
		for token := 0; p.extent == oneLine && token < widestRow; token++ {
			next = append(next, part{counted, header, token, 0}, part{counted, header, token, 1})
		}
	}
	return next
}

func (l layout) begins(documents []document) bool {
	for _, lines := range documents {
		if l.repetition == countedTests && len(lines) > 0 {
			lines = lines[1:]
		}
		if _, _, ok := l.readTest(lines); !ok && len(lines) > 0 {
			return false
		}
	}
	return true
}

func (l layout) explains(documents []document) bool {
	hasCount := slices.ContainsFunc(l.parts, func(p part) bool { return p.extent == counted })
	if l.repetition == untilTheEnd && !hasCount {
		return false // it would fit any text
	}
	if l.repetition == countedTests && len(l.parts) == 1 {
		return false // such lines are more often the rows of one test
	}
	repeats := false
	for _, lines := range documents {
		tests, fits := l.read(lines)
		if !fits {
			return false
		}
		repeats = repeats || len(tests) > 1
	}
	return repeats || l.repetition != untilTheEnd
}

// mostRegular returns the first layout whose parts least often change width from line to line.
func mostRegular(layouts []layout, documents []document) layout {
	return slices.MinFunc(layouts, func(a, b layout) int { return a.widthChanges(documents) - b.widthChanges(documents) })
}

func (l layout) widthChanges(documents []document) (changes int) {
	for _, t := range l.readAll(documents) {
		for _, lines := range t {
			for i := 1; i < len(lines); i++ {
				if len(lines[i]) != len(lines[i-1]) {
					changes++
				}
			}
		}
	}
	return changes
}

func (l layout) readAll(documents []document) (all []test) {
	for _, lines := range documents {
		tests, _ := l.read(lines)
		all = append(all, tests...)
	}
	return all
}
