// Package read checks an input against a spec, and builds the record through which it is edited.
package read

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// reader checks a text against the description, and can build its record.
//
// In a record, a block is a Group with one child for each field, loop and set of
// alternatives; the Group of an alternative holds its number. Arrays, strings
// and loops are Lists. The Tag of a node is its field, loop or statement.
type reader struct {
	syntax.State
	spec      *syntax.Spec
	ctx       context.Context
	Text      string
	at        int
	token     int // where the last token began
	lineStart int // where the last line with a token began
	Recording bool
	Largest   []int64          // if set, the largest value of each field so far
	nodes     []*choice.Node   // the children of all open nodes
	leaves    [][]*choice.Node // equal letters share one node
	checkAt   int              // the work at which to look at ctx again

	faultAt int
	fault   string
	format  []any // the arguments of fault; most faults, in alternatives, are never shown
	fatal   bool
}

// New returns a reader of one text.
func New(ctx context.Context, s *syntax.Spec, text string) *reader {
	r := &reader{State: s.NewState(), spec: s, ctx: ctx, Text: strings.TrimPrefix(text, string(syntax.ByteOrderMark))}
	r.Out = make([]byte, 0, len(text)+1)
	return r
}

func (r *reader) Canonical() string {
	if string(r.Out) == r.Text {
		return r.Text
	}
	return string(r.Out)
}

func (r *reader) fail(at int, format string, args ...any) bool {
	r.faultAt, r.fault, r.format = at, format, args
	return false
}

func (r *reader) Complaint() string {
	before := r.Text[:r.faultAt]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("line %d, column %d: %s", 1+strings.Count(before, "\n"), column, fmt.Sprintf(r.fault, r.format...))
}

// All returns the record too, if the reader is recording.
func (r *reader) All() (*choice.Node, bool) {
	if strings.HasPrefix(r.Text, "\xff\xfe") || strings.HasPrefix(r.Text, "\xfe\xff") {
		return nil, r.fail(0, "the input is UTF-16; save it as UTF-8")
	}
	if !r.block(r.spec.Root) {
		return nil, false
	}
	if r.skipBlankLines(); r.at < len(r.Text) {
		return nil, r.fail(r.at, "expected the end of the input, found %s", syntax.Quote(r.peek()))
	}
	return &choice.Node{Kind: choice.Group, Kids: r.nodes}, true
}

// gather makes the nodes from start on the children of a new one.
func (r *reader) gather(start int, parent choice.Node) {
	if r.Recording {
		node := parent
		node.Kids = slices.Clone(r.nodes[start:])
		r.nodes = append(r.nodes[:start], &node)
	}
}

// proceed ends a read that is cancelled or too long.
func (r *reader) proceed() bool {
	if r.Work++; r.Work < r.checkAt {
		return true
	}
	r.checkAt = r.Work + 1<<14
	r.fatal = r.ctx.Err() != nil || r.Work > 2*syntax.MaxValues
	return !r.fatal || r.fail(r.at, "the input holds more than %d values", syntax.MaxValues)
}

func (r *reader) block(b *syntax.Block) bool {
	r.Enter(b)
	for i := range b.Statements {
		var ok bool
		switch st := &b.Statements[i]; {
		case st.Items != nil:
			ok = r.line(st)
		case st.Loop != nil:
			ok = r.loop(st.Loop)
		case st.Alternatives != nil:
			ok = r.alternatives(st)
		default:
			ok = r.Holds(st.Require.Expr) || r.fail(r.lineStart, "%s does not hold (line %d of the spec)", st.Require.Source, st.Line)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (r *reader) line(st *syntax.Statement) bool {
	for _, it := range st.Items {
		if it.Field != nil {
			if !r.field(it.Field) {
				return false
			}
			continue
		}
		if token := r.nextToken(); token != it.Literal {
			return r.fail(r.token, "expected %q, found %s", it.Literal, found{token, r.token == len(r.Text)})
		}
		r.AddLiteral(it.Literal)
	}
	return r.finishLine()
}

// finishLine lets an empty line be missing, since editors and judges drop them.
func (r *reader) finishLine() bool {
	if extra := r.peek(); extra == "" {
		r.at = min(r.at+1, len(r.Text))
	} else if !r.AtLineStart() {
		return r.fail(r.at, "expected the end of the line, found %s", syntax.Quote(extra))
	}
	r.EndLine()
	return true
}

// alternatives takes the first that fits, or reports the one that got furthest.
func (r *reader) alternatives(st *syntax.Statement) bool {
	start, nodes, before := r.at, len(r.nodes), r.Save()
	defer r.Release(before)
	r.skipBlankLines()
	first, tag := r.at, r.peek()
	faultAt, fault, format := -1, "", []any(nil)
	for i, b := range st.Alternatives {
		if literal := b.Statements[0].Items[0].Literal; literal != "" && literal != tag {
			continue
		}
		r.at = start
		if r.proceed() && r.block(b) {
			r.gather(nodes, choice.Node{Kind: choice.Group, Value: int64(i), Tag: st})
			return true
		}
		if r.fatal {
			return false
		}
		if r.faultAt > faultAt {
			faultAt, fault, format = r.faultAt, r.fault, r.format
		}
		r.nodes = r.nodes[:nodes]
		r.Restore(before)
	}
	if faultAt < 0 {
		return r.fail(first, "expected one of the alternatives from line %d of the spec, found %s", st.Line, found{tag, first == len(r.Text)})
	}
	return r.fail(faultAt, fault, format...)
}

func (r *reader) loop(l *syntax.Loop) bool {
	count := syntax.MaxValues
	if l.Count != nil {
		var ok bool
		if count, ok = r.count(l.Count, l.Place); !ok {
			return false
		}
	}
	var keys syntax.KeySets
	var edges []syntax.Edge
	var starts []int
	nodes := len(r.nodes)
	for i := 0; l.Count == nil && !r.takeSentinel(l) || l.Count != nil && i < count; i++ {
		start, row := r.at, len(r.nodes)
		if l.Count == nil && r.at == len(r.Text) {
			return r.fail(r.at, "the input ends without the line %q", strings.Join(l.Sentinel, " "))
		}
		if !r.proceed() || !r.block(l.Body) {
			return false
		}
		if l.Count == nil && r.at == start {
			return r.fail(r.at, "unexpected %s", syntax.Quote(r.peek()))
		}
		if fields := r.AddKeys(l, &keys); fields != nil {
			return r.fail(r.lineStart, "an earlier line has the same %s", joinNames(fields))
		}
		if g := l.Graph; g != nil {
			edges, starts = append(edges, syntax.Edge{U: r.Values[g.U.Slot], V: r.Values[g.V.Slot]}), append(starts, r.lineStart)
		}
		r.gather(row, choice.Node{Kind: choice.Group})
		if r.Largest != nil && l.Repeats != nil {
			r.Largest[l.Repeats.Slot] = max(r.Largest[l.Repeats.Slot], int64(i+1))
		}
	}
	if l.Graph != nil {
		if culprit, fault := r.graphFault(l.Graph, edges); fault != "" {
			return r.fail(append(starts, r.lineStart)[culprit], "%s", fault)
		}
	}
	list := choice.Node{Kind: choice.List, Lo: int64(count), Hi: int64(count), Tag: l}
	if l.Count == nil {
		list.Lo = 0
	}
	r.gather(nodes, list)
	return true
}

func joinNames(fields []*syntax.Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return strings.Join(names, ", ")
}

func (r *reader) count(e *syntax.Expr, at syntax.Place) (int, bool) {
	count, ok := r.Length(e)
	switch {
	case !ok:
		return 0, r.fail(r.token, "the count on line %d of the spec is negative or has no value", at.Line)
	case count > syntax.MaxValues:
		return 0, r.fail(r.token, "the count on line %d of the spec is %d, but an input can hold at most %d values", at.Line, count, syntax.MaxValues)
	}
	return count, true
}

// takeSentinel reads the line that ends an until loop, if it comes next.
func (r *reader) takeSentinel(l *syntax.Loop) bool {
	start := r.at
	r.skipBlankLines()
	matches := l.Sentinel != nil || r.at == len(r.Text)
	for _, token := range l.Sentinel {
		if matches = matches && r.peek() == token; matches {
			r.at += len(token)
		}
	}
	if !matches || r.peek() != "" {
		r.at = start
		return false
	}
	r.at = min(r.at+1, len(r.Text))
	r.AddSentinel(l)
	return true
}
