// Package ctd translates a validator in the checktestdata language into the text of a spec.
//
// It follows the validator's commands once, and keeps for each variable the spec's expression
// for its value. A condition that decides what is read next becomes a set of alternatives.
package ctd

import (
	"fmt"
	"slices"
	"strings"
)

// The limits, all stated in docs/drafting.md.
const (
	maxBytes           = 64 << 10
	maxNesting         = 32
	maxExpressionBytes = 2000
	maxSteps           = 200_000
)

// Error says which line of a validator cannot be read or translated.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Cause) }

func refuse(line int, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...)})
}

// Translate returns a spec that takes no input which the validator refuses. Where it takes fewer,
// a comment says so. For each line of the spec, sources has the line of the validator behind it.
func Translate(text string) (spec string, sources []int, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	if len(text) > maxBytes {
		refuse(1, "the validator is over 64 KiB")
	}
	commands := parse(strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"))
	s := &state{translator: survey(commands), variables: map[string]variable{}, taken: map[string]bool{}}
	lines := s.block(commands, func(end *state) []*line {
		if len(end.items) > 0 {
			refuse(commands[len(commands)-1].line, "the last line of a spec's input ends with a NEWLINE")
		}
		return nil
	})
	spec = render(lines, "", &sources)
	for _, note := range s.notes {
		spec += "# " + note + "\n"
	}
	return spec, sources, nil
}

// survey notes how variables are used, which decides how they must be read.
func survey(commands []*node) *translator {
	t := &translator{tested: map[string]bool{}, indexed: map[string]bool{}}
	var targets []*node
	walk(commands, func(n *node) {
		decides := n.op == "IF" && readsInput([]*node{n})
		if decides || slices.Contains(levels[comparisonLevel], n.op) && holds(n.args, "string") {
			walk(n.args, func(each *node) { t.tested[each.text] = t.tested[each.text] || each.op == "variable" })
		}
		if n.op == "variable" && n.args != nil && !slices.Contains(targets, n) {
			t.indexed[n.text] = true
		}
		if target := n.target(); target != nil {
			targets = append(targets, target)
		}
	})
	return t
}

// render adds the source of each line to sources, unless that is nil.
func render(lines []*line, indent string, sources *[]int) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(indent + l.text)
		if l.bar {
			text.WriteString("| ")
		}
		for i, it := range l.items {
			if it.glued {
				text.WriteString(" ~")
			}
			if i > 0 {
				text.WriteString(" ")
			}
			text.WriteString(it.text)
		}
		if sources != nil {
			*sources = append(*sources, l.source)
		}
		text.WriteString("\n" + render(l.block, indent+"  ", sources))
	}
	return text.String()
}
