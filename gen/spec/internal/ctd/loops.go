package ctd

import (
	"maps"
	"slices"
	"strings"
)

// parts returns a loop's index, which may be nil, and its count or test.
func parts(loop *node) (index, control *node) {
	if strings.HasSuffix(loop.op, "I") {
		return loop.args[0], loop.args[1]
	}
	return nil, loop.args[0]
}

// separator returns the command between a loop's repetitions, or "".
func separator(loop *node) string {
	if len(loop.args) == arguments[loop.op][1] {
		return loop.args[len(loop.args)-1].op
	}
	return ""
}

func (s *state) loop(n *node) []*line {
	if !readsInput(n.body) {
		refuse(n.line, "a spec has no loops that only check what was read before")
	}
	if !holds(n.body, "NEWLINE") {
		return s.row(n)
	}
	if len(s.items) > 0 || separator(n) != "" {
		refuse(n.line, "a loop over lines must begin at the start of one, with nothing else between them")
	}
	return s.table(n)
}

// table translates a loop whose every repetition reads whole lines.
func (s *state) table(n *node) []*line {
	index, control := parts(n)
	head, inner := &line{source: n.line, text: "until eof"}, s.clone()
	var count value
	if strings.HasPrefix(n.op, "REP") {
		count = s.number(control)
		head.text = "repeat " + count.text
		if index != nil {
			name := inner.newName(index)
			inner.assign(index, named(name))
			defer func() {
				if mentions(render(head.block, "", nil), name) {
					head.text = "repeat " + name + "=0.." + arithmetic(n.line, "-", count, integer(1)).text + strings.TrimPrefix(head.text, "repeat "+count.text)
				}
			}()
		}
	} else if control.op != "!" || control.args[0].op != "ISEOF" {
		refuse(n.line, "of all WHILE loops, a spec has only WHILE(!ISEOF)")
	} else if index != nil {
		s.assign(index, integer(0))
		next := &node{line: n.line, op: "+", args: []*node{index, {op: "number", text: "1"}}}
		step := &node{line: n.line, op: "SET", args: []*node{{line: n.line, op: "=", args: []*node{index, next}}}}
		n = &node{line: n.line, op: n.op, args: n.args, body: append(slices.Clip(n.body), step)}
	}
	counters := s.carried(n, inner)
	var ends []*state
	head.block = inner.block(n.body, func(end *state) []*line {
		if len(end.items) > 0 {
			refuse(n.line, "each repetition of this loop must end with a NEWLINE")
		}
		ends = append(ends, end)
		return end.updates(n.line, counters)
	})
	lines := s.leave(n, head, ends, counters)
	if index != nil && count.text != "" {
		s.assign(index, count)
	}
	return append(lines, head)
}

// counter is a variable that one repetition of a loop hands on to the next.
type counter struct{ variable, name string }

// carried makes a counter of each variable that has a value before a loop and gets another in it.
func (s *state) carried(loop *node, inner *state) (counters []counter) {
	changed := map[string]bool{}
	walk(loop.body, func(n *node) {
		if n.op == "=" {
			changed[n.args[0].text] = true
		} else if target := n.target(); target != nil {
			changed[target.text] = true
		}
	})
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		before, known := s.variables[name]
		delete(inner.variables, name)
		if known && !before.isString && !before.gone && before.array == nil && before.index == "" {
			c := counter{name, inner.newName(&node{op: "variable", text: name})}
			inner.variables[name] = variable{value: value{text: c.name, level: atomLevel, signed: before.signed}}
			counters = append(counters, c)
		}
	}
	return counters
}

// updates sets the counters at the end of a repetition.
func (s *state) updates(source int, counters []counter) (lines []*line) {
	var changed []string
	for _, c := range counters {
		v := s.variables[c.variable]
		if v.text == c.name {
			continue
		}
		if v.gone || v.array != nil || v.isString || slices.ContainsFunc(changed, v.mentions) {
			refuse(source, "a spec cannot carry %s from one repetition of this loop to the next", c.variable)
		}
		changed = append(changed, c.name)
		lines = append(lines, &line{source: source, text: c.name + " = " + v.text})
	}
	return lines
}

// leave takes over what a loop has read, and returns the lines that start its counters.
// A counter that only adds up a value becomes sum(), toward whose limit a spec can draw.
func (s *state) leave(n *node, head *line, ends []*state, counters []counter) (starts []*line) {
	before := maps.Clone(s.variables)
	for _, end := range ends {
		maps.Copy(s.taken, end.taken)
		for name, v := range end.variables {
			if old, known := before[name]; known && old.text == v.text && old.index == v.index {
				continue
			}
			after := variable{value: v.value, gone: true}
			if len(ends) == 1 && !v.gone && v.array == nil && v.level == atomLevel && v.constant == nil && v.word == nil {
				after.loop = head
			}
			s.variables[name] = after
		}
	}
	for _, c := range counters {
		start := before[c.variable].value
		if len(ends) == 1 {
			term, adds := strings.CutPrefix(ends[0].variables[c.variable].text, c.name+"+")
			others := slices.DeleteFunc(slices.Clone(head.block), func(l *line) bool { return strings.HasPrefix(l.text, c.name+" = ") })
			if adds && hasLetter(term) && !mentions(term+" "+render(others, "", nil), c.name) && !strings.Contains(term, "sum(") {
				head.block = others
				s.variables[c.variable] = variable{value: arithmetic(n.line, "+", start, named("sum("+term+")"))}
				continue
			}
		}
		s.variables[c.variable] = variable{value: value{text: c.name, level: atomLevel, signed: start.signed}}
		starts = append(starts, &line{source: n.line, text: "let " + c.name + " = " + start.text})
	}
	return starts
}

func hasLetter(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return 'a' <= r && r <= 'z' })
}
