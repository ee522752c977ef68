package ctd

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// ending adds the last lines of a block, on each path through it.
type ending func(*state) []*line

// block translates commands. Where the path forks, each alternative takes all the rest of the block.
func (s *state) block(commands []*node, end ending) (lines []*line) {
	for len(commands) > 0 {
		n := commands[0]
		commands = commands[1:]
		s.spend(n.line)
		paths := s.paths(n)
		if len(paths) > 1 {
			return append(lines, s.fork(n, paths, commands, end)...)
		}
		if len(paths) == 1 {
			commands = slices.Concat(paths[0](s), commands)
			s.steps += len(commands) / 16
			continue
		}
		if n.isLoop() && len(n.args) > 0 && separator(n) == "NEWLINE" {
			if len(commands) == 0 || commands[0].op != "NEWLINE" {
				refuse(n.line, "a loop with NEWLINE between its repetitions must be followed by one")
			}
			n = &node{line: n.line, op: n.op, args: n.args[:len(n.args)-1], body: append(slices.Clip(n.body), commands[0])}
			commands = commands[1:]
		}
		lines = append(lines, s.command(n)...)
	}
	return append(lines, end(s)...)
}

// path is one way through a command. It returns the commands to run on that way.
type path func(*state) []*node

func (s *state) fork(n *node, paths []path, rest []*node, end ending) (alternatives []*line) {
	for _, take := range paths {
		branch := s.clone()
		lines := branch.block(slices.Concat(take(branch), rest), end)
		if slices.ContainsFunc(lines, func(l *line) bool { return l.text == never }) {
			continue
		}
		// The conditions that a fork within this one put under each of its alternatives have gone with them.
		first := slices.IndexFunc(lines, func(l *line) bool { return l.items != nil || l.block != nil })
		if first < 0 || lines[first].items == nil {
			refuse(n.line, "each side of this condition must begin with a line of input, as a spec's alternatives do")
		}
		if lines[first].bar {
			for _, l := range lines[first:] {
				l.block = slices.Concat(lines[:first], l.block)
			}
			alternatives = append(alternatives, lines[first:]...)
			continue
		}
		head := lines[first]
		head.bar, head.block = true, slices.Delete(lines, first, first+1)
		alternatives = append(alternatives, head)
	}
	if alternatives == nil {
		return []*line{{source: n.line, text: never}}
	}
	return alternatives
}

// never stands in a path that no input can take.
const never = "require 0 == 1"

// paths lists the ways through a command that chooses, and is nil for any other.
func (s *state) paths(n *node) []path {
	switch n.op {
	case "IF":
		return s.branches(n)
	case "REGEX":
		return s.regexPaths(n)
	case "INT":
		return s.tagPaths(n)
	}
	return nil
}

func (s *state) branches(n *node) []path {
	run := func(commands ...*node) path { return func(*state) []*node { return commands } }
	opposite := &node{line: n.line, op: "!", args: n.args}
	test := s.evaluate(n.args[0])
	switch {
	case test.is(1):
		return []path{run(n.body...)}
	case test.is(0):
		return []path{run(n.otherwise...)}
	case !readsInput([]*node{n}) && !holds([]*node{n}, "SET", "REP", "REPI", "WHILE", "WHILEI"):
		return []path{run(slices.Concat(s.guarded(n.args[0], n.body), s.guarded(opposite, n.otherwise))...)}
	}
	assert := func(test *node) []*node { return []*node{{line: n.line, op: "ASSERT", args: []*node{test}}} }
	return []path{run(append(assert(n.args[0]), n.body...)...), run(append(assert(opposite), n.otherwise...)...)}
}

// guarded rewrites the assertions under a test as assertions that stand alone.
func (s *state) guarded(test *node, commands []*node) (rewritten []*node) {
	for _, n := range commands {
		switch {
		case n.op == "IF":
			both := func(other *node) *node { return &node{line: n.line, op: "&&", args: []*node{test, other}} }
			rewritten = slices.Concat(rewritten, s.guarded(both(n.args[0]), n.body),
				s.guarded(both(&node{line: n.line, op: "!", args: n.args}), n.otherwise))
		case n.op == "ASSERT" && n.args[0].op == "UNIQUE" && isNonEmptyTest(test):
			rewritten = append(rewritten, n)
		case n.op == "ASSERT":
			either := &node{line: n.line, op: "||", args: []*node{{line: n.line, op: "!", args: []*node{test}}, n.args[0]}}
			rewritten = append(rewritten, &node{line: n.line, op: "ASSERT", args: []*node{either}})
		}
	}
	return rewritten
}

// isNonEmptyTest recognises n > 0, with which validators keep UNIQUE from an array that was never set.
func isNonEmptyTest(test *node) bool {
	return slices.Contains([]string{">", ">=", "!="}, test.op) && test.args[0].op == "variable" && slices.Contains([]string{"0", "1"}, test.args[1].text)
}

// tagPaths makes a literal of each value of a small integer that decides what follows it.
func (s *state) tagPaths(n *node) (paths []path) {
	const mostTags = 8
	target := n.target()
	if target == nil || !s.tested[target.text] || len(s.items) > 0 {
		return nil
	}
	lo, hi := s.number(n.args[0]), s.number(n.args[1])
	if !lo.isWhole() || !hi.isWhole() || !lo.constant.Num().IsInt64() || lo.signed || hi.constant.Cmp(big.NewRat(mostTags, 1)) > 0 || hi.signed {
		return nil
	}
	for tag := lo.constant.Num().Int64(); tag <= hi.constant.Num().Int64(); tag++ {
		paths = append(paths, func(s *state) []*node {
			s.add(quote(integer(tag).text))
			s.assign(target, integer(tag))
			return nil
		})
	}
	return paths
}

func (s *state) regexPaths(n *node) (paths []path) {
	target, patterns := n.target(), readRegex(n.line, s.word(n.args[0]))
	known := words(patterns)
	if known != nil && (len(known) == 1 || slices.Contains(known, "") || target != nil && s.tested[target.text]) {
		for _, word := range known {
			paths = append(paths, func(s *state) []*node {
				s.assign(target, value{word: &word, isString: true})
				return []*node{{line: n.line, op: "STRING", args: []*node{{op: "string", text: word}}}}
			})
		}
		return paths
	}
	for _, domain := range domains(patterns) {
		paths = append(paths, func(s *state) []*node {
			name := s.newName(target)
			s.add(name + ":" + domain)
			s.assign(target, value{text: name, level: atomLevel, isString: true})
			return nil
		})
	}
	return paths
}

// domains writes the alternatives of a regular expression, as one set if they are a few words.
func domains(patterns []pattern) (all []string) {
	if known := words(patterns); known != nil && len(patterns) > 1 {
		for i, word := range known {
			known[i] = quote(word)
		}
		return []string{"{" + strings.Join(known, ",") + "}"}
	}
	for _, p := range patterns {
		all = append(all, p.String())
	}
	return all
}

func (s *state) word(n *node) string {
	v := s.evaluate(n)
	if v.word == nil {
		refuse(n.line, "a spec cannot take this text from the input")
	}
	return *v.word
}

func (s *state) command(n *node) []*line {
	switch n.op {
	case "SPACE":
		s.space(n.line)
	case "NEWLINE":
		return s.endLine(n.line)
	case "EOF", "UNSET":
	case "INT", "FLOAT", "FLOATP":
		domain, signed := s.numbers(n, s.number(n.args[0]), s.number(n.args[1]))
		name := s.newName(n.target())
		s.add(name + ":" + domain)
		s.assign(n.target(), value{text: name, level: atomLevel, signed: signed})
	case "STRING":
		return s.literal(n)
	case "SET":
		for _, assignment := range n.args {
			if assignment.op != "=" || assignment.args[0].op != "variable" {
				refuse(n.line, "expected an assignment")
			}
			s.assign(assignment.args[0], s.evaluate(assignment.args[1]))
		}
	case "ASSERT":
		return s.assert(n.args[0])
	case "REP", "REPI", "WHILE", "WHILEI":
		return s.loop(n)
	default:
		refuse(n.line, "%s is not a command", n.op)
	}
	return nil
}

func (s *state) space(source int) {
	if s.spaced || len(s.items) == 0 {
		refuse(source, "a spec cannot ask for a blank at the start of a line, or for two in a row")
	}
	s.spaced = true
}

func (s *state) literal(n *node) (lines []*line) {
	for i, text := range strings.Split(s.word(n.args[0]), "\n") {
		if i > 0 {
			lines = append(lines, s.endLine(n.line)...)
		}
		for j, word := range strings.Split(text, " ") {
			if j > 0 {
				s.space(n.line)
			}
			if word != "" {
				s.add(quote(word))
			}
		}
	}
	return lines
}

// numbers writes the range of an INT or a FLOAT.
func (s *state) numbers(n *node, lo, hi value) (domain string, signed bool) {
	if n.op == "INT" {
		return lo.text + ".." + hi.text, lo.signed
	}
	if holds(n.args, "SCIENTIFIC") {
		refuse(n.line, "a spec has no numbers in scientific notation")
	}
	places := "0.." + strconv.Itoa(floatPlaces)
	if n.op == "FLOATP" {
		places = s.number(n.args[2]).text + ".." + s.number(n.args[3]).text
	} else {
		s.note("FLOAT takes any number of decimal places, and this spec up to " + strconv.Itoa(floatPlaces))
	}
	if !holds(n.args, "FIXED") {
		s.note("the validator also takes decimals such as 1e-3 and 00.5, and this spec only plain ones")
	}
	return lo.text + ".." + hi.text + " places " + places, lo.signed
}

// floatPlaces leaves room in 64 bits for values up to 10^9.
const floatPlaces = 9

func (s *state) assert(test *node) []*line {
	switch test.op {
	case "&&":
		return append(s.assert(test.args[0]), s.assert(test.args[1])...)
	case "UNIQUE":
		s.unique(test)
		return nil
	}
	v := s.evaluate(test)
	switch {
	case v.is(1):
		return nil
	case v.is(0):
		return []*line{{source: test.line, text: never}}
	}
	return s.after(test.line, "require "+v.text)
}

func (s *state) unique(test *node) {
	first := s.variables[test.args[0].text]
	if first.array != nil && len(test.args) == 1 {
		if !strings.Contains(first.array.text, " distinct") {
			first.array.text += " distinct"
		}
		return
	}
	var names []string
	for _, arg := range test.args {
		v := s.variables[arg.text]
		if v.loop == nil || v.loop != first.loop || !strings.HasPrefix(v.loop.text, "repeat") {
			refuse(test.line, "UNIQUE becomes distinct only for one row of values, or for the values that one REP reads on its lines")
		}
		names = append(names, v.text)
	}
	if modifier := " distinct(" + strings.Join(names, ",") + ")"; !strings.Contains(first.loop.text, modifier) {
		first.loop.text += modifier
	}
}
