package ctd

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// line is a line of the spec, with the block under it.
type line struct {
	source int     // the line of the validator that it came from
	items  []*item // of a line of input
	text   string  // of any other line
	bar    bool
	block  []*line
}

// item is a value or a literal on a line of input.
type item struct {
	text  string
	glued bool // no blank comes before it
}

// variable is what a name of the validator stands for.
type variable struct {
	value
	index string // of the element that was read last, if the name has elements

	array   *item  // where it was read as a row of values
	element string // the name of that row, if its elements count from 0 as the validator's do
	loop    *line  // the loop in whose every repetition it was read once
	gone    bool   // it was read in a loop that has ended
}

// state is what is known at one point of the validator, on one path through its conditions.
type state struct {
	*translator
	variables map[string]variable
	taken     map[string]bool // the names of the spec

	items    []*item // of the line of input that has begun
	spaced   bool    // a SPACE has been read since the last item
	deferred []*line // the conditions that must wait for the end of that line
}

// translator holds what all paths share.
type translator struct {
	tested  map[string]bool // the variables that an IF or a comparison of strings looks at
	indexed map[string]bool // the variables whose elements an expression names
	notes   []string
	steps   int
}

func (s *state) clone() *state {
	c := *s
	c.variables, c.taken = maps.Clone(s.variables), maps.Clone(s.taken)
	c.items, c.deferred = nil, slices.Clone(s.deferred)
	for _, it := range s.items {
		copied := *it
		c.items = append(c.items, &copied)
		for name, v := range c.variables {
			if v.array == it {
				v.array = &copied
				c.variables[name] = v
			}
		}
	}
	s.steps += len(s.variables) * (1 + len(s.items))
	return &c
}

func (t *translator) spend(line int) {
	t.steps++
	if t.steps > maxSteps {
		refuse(line, "the validator has too many paths through its conditions")
	}
}

func (t *translator) note(text string) {
	if !slices.Contains(t.notes, text) {
		t.notes = append(t.notes, text)
	}
}

// newName returns a name for the spec. A validator may read into one variable many times, or into none.
func (s *state) newName(target *node) string {
	base := "v"
	if target != nil {
		base = target.text
		if target.op != "variable" {
			refuse(target.line, "expected a variable")
		}
	}
	name := base
	for i := 2; s.taken[name] || slices.Contains([]string{"and", "or", "not"}, name); i++ {
		name = base + "_" + strconv.Itoa(i)
		s.steps++
	}
	s.taken[name] = true
	return name
}

func (s *state) indexOf(n *node) string {
	var parts []string
	for _, index := range n.args {
		parts = append(parts, s.number(index).text)
	}
	return strings.Join(parts, ",")
}

func (s *state) assign(target *node, v value) {
	if target != nil {
		s.variables[target.text] = variable{value: v, index: s.indexOf(target)}
	}
}

func (s *state) lookUp(n *node) value {
	v, known := s.variables[n.text]
	switch {
	case !known:
		refuse(n.line, "%s has no value here that a spec can name", n.text)
	case v.element != "" && len(n.args) == 1:
		return value{text: v.element + "[" + s.indexOf(n) + "]", level: atomLevel, signed: v.signed}
	case v.gone || v.array != nil || v.index != s.indexOf(n):
		refuse(n.line, "a spec cannot name this value of %s, which was read in another repetition", n.text)
	}
	return v.value
}

func (s *state) add(text string) *item {
	it := &item{text: text, glued: len(s.items) > 0 && !s.spaced}
	s.items, s.spaced = append(s.items, it), false
	return it
}

// after returns a line that reads nothing, or keeps it for later if a line of input has begun.
func (s *state) after(source int, text string) []*line {
	lines := []*line{{source: source, text: text}}
	if len(s.items) == 0 {
		return lines
	}
	s.deferred = append(s.deferred, lines...)
	return nil
}

func (s *state) endLine(source int) []*line {
	if len(s.items) == 0 {
		refuse(source, "a spec cannot ask for an empty line")
	}
	if s.spaced {
		refuse(source, "a spec cannot ask for a blank at the end of a line")
	}
	lines := append([]*line{{source: source, items: s.items}}, s.deferred...)
	s.items, s.deferred = nil, nil
	return lines
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}
