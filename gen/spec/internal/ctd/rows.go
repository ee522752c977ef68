package ctd

import (
	"slices"
	"strings"
)

// row translates a loop within one line, which is an array or the letters of a string.
func (s *state) row(n *node) []*line {
	index, control := parts(n)
	if !strings.HasPrefix(n.op, "REP") {
		refuse(n.line, "a spec must know how many values a line has")
	}
	count := s.number(control)
	read, rest, spaced := s.rowParts(n)
	inner := s.clone()
	position := ""
	if index != nil {
		position = inner.newName(index)
		inner.assign(index, named(position))
		s.assign(index, count)
	}
	name := inner.newName(read.target())
	s.taken = inner.taken
	if !spaced {
		s.letters(name, read, count, rest)
		return nil
	}
	domain, signed := inner.rowDomain(read, rest)
	target := read.target()
	byIndex := target != nil && len(target.args) == 1 && position != "" && inner.indexOf(target) == position
	size := count.text
	if position != "" && (mentions(domain, position) || byIndex && s.indexed[target.text]) {
		size = position + "=0.." + arithmetic(n.line, "-", count, integer(1)).text
	}
	if len(s.items) > 0 && !s.spaced {
		refuse(n.line, "a spec puts a blank before a row of values")
	}
	array := s.add(name + "[" + size + "]:" + domain)
	if target != nil {
		v := variable{value: value{text: name, signed: signed}, array: array}
		if byIndex && size != count.text {
			v.element = name
		}
		s.variables[target.text] = v
	}
	s.addUp(name, target, rest)
	return nil
}

// rowParts finds the one value that a row repeats, the commands after it, and whether blanks part the values.
func (s *state) rowParts(n *node) (read *node, rest []*node, spaced bool) {
	body := n.body
	spaced = separator(n) == "SPACE"
	isLoneSpace := func(n *node) bool {
		return n.op == "IF" && len(n.body) == 1 && n.body[0].op == "SPACE" && n.otherwise == nil
	}
	if !spaced && body[0].op == "SPACE" {
		s.space(n.line)
		body, spaced = body[1:], true
	} else if at := slices.IndexFunc(body, isLoneSpace); !spaced && at >= 0 && s.partsValues(n, body[at].args[0], at == 0) {
		body, spaced = slices.Delete(slices.Clone(body), at, at+1), true
	}
	if len(body) == 0 || !slices.Contains([]string{"INT", "FLOAT", "FLOATP", "REGEX"}, body[0].op) || readsInput(body[1:]) ||
		separator(n) != "" && separator(n) != "SPACE" {
		refuse(n.line, "within a line, a spec can repeat only one value, with one blank or nothing between")
	}
	return body[0], body[1:], spaced
}

// partsValues reports whether a test holds for all but a row's first value, or for all but its last.
func (s *state) partsValues(loop, test *node, before bool) bool {
	index, control := parts(loop)
	if index == nil {
		return false
	}
	inner := s.clone()
	inner.assign(index, named("i"))
	count := s.number(control)
	last := arithmetic(loop.line, "-", count, integer(1)).text
	forms := []string{"i < " + last, "i != " + last, "i+1 < " + count.text, "i+1 != " + count.text}
	if before {
		forms = []string{"i > 0", "i != 0", "i >= 1"}
	}
	return slices.Contains(forms, inner.evaluate(test).text)
}

func (s *state) letters(name string, read *node, count value, rest []*node) {
	if read.op == "REGEX" && len(rest) == 0 {
		patterns := readRegex(read.line, "("+s.word(read.args[0])+"){1}")
		s.add(name + ":" + alphabet(patterns[0][0].letters) + "{" + count.text + "}")
		if target := read.target(); target != nil {
			delete(s.variables, target.text)
		}
		return
	}
	refuse(read.line, "with no blank between them, a spec can repeat only letters that it need not look at")
}

// rowDomain writes what each value of a row may be. A lower bound that is the previous value makes the row sorted.
func (s *state) rowDomain(read *node, rest []*node) (domain string, signed bool) {
	if read.op == "REGEX" {
		all := domains(readRegex(read.line, s.word(read.args[0])))
		if len(all) > 1 {
			refuse(read.line, "the strings of a row must have one pattern")
		}
		return all[0], false
	}
	previous := previousNames(read, rest)
	if slices.ContainsFunc(previous, func(name string) bool { return uses(read.args[1], name) }) {
		refuse(read.line, "a spec cannot bound the values of a row from above by the previous one")
	}
	lower, order := read.args[0], ""
	if slices.ContainsFunc(previous, func(name string) bool { return uses(lower, name) }) {
		switch {
		case lower.op == "variable":
			order = " asc"
		case lower.op == "+" && lower.args[0].op == "variable" && lower.args[1].text == "1" && read.op == "INT":
			order = " asc distinct"
		default:
			refuse(read.line, "a spec can bound the values of a row by the previous one only to sort them")
		}
	}
	domain, signed = s.numbers(read, s.number(lower), s.number(read.args[1]))
	return domain + order, signed
}

// previousNames are the variables that hold a row's previous value when the next is read.
func previousNames(read *node, rest []*node) (names []string) {
	target := read.target()
	if target == nil {
		return nil
	}
	walk(rest, func(n *node) {
		if n.op == "=" && n.args[1].op == "variable" && n.args[1].text == target.text {
			names = append(names, n.args[0].text)
		}
	})
	return append(names, target.text)
}

func uses(n *node, name string) (found bool) {
	walk([]*node{n}, func(each *node) { found = found || each.op == "variable" && each.text == name })
	return found
}

// addUp translates what follows each value of a row, which may add it to a total or keep it as the previous one.
func (s *state) addUp(name string, target *node, commands []*node) {
	isValue := func(n *node) bool { return target != nil && n.op == "variable" && n.text == target.text }
	for _, n := range commands {
		if n.op != "SET" {
			refuse(n.line, "a spec has nothing like %s within a row of values", n.op)
		}
		for _, set := range n.args {
			switch {
			case set.op == "=" && isValue(set.args[1]):
				delete(s.variables, set.args[0].text)
			case set.op == "=" && set.args[1].op == "+" && set.args[1].args[0].text == set.args[0].text && isValue(set.args[1].args[1]):
				s.assign(set.args[0], arithmetic(n.line, "+", s.number(set.args[0]), named("sum("+name+")")))
			default:
				refuse(n.line, "within a row of values, a spec can only add them up")
			}
		}
	}
}
