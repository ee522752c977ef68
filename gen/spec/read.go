package spec

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/choice"
)

// reader checks a text against the description, and can build its record.
//
// In a record, a block is a Group with one child for each field, loop and set of
// alternatives; the Group of an alternative holds its number. Arrays, strings
// and loops are Lists. The Tag of a node is its field, loop or statement.
type reader struct {
	state
	spec      *Spec
	ctx       context.Context
	text      string
	at        int
	token     int // where the last token began
	lineStart int // where the last line with a token began
	recording bool
	largest   []int64        // if set, the largest value of each field so far
	nodes     []*choice.Node // the children of all open nodes
	checkAt   int            // the work at which to look at ctx again

	faultAt int
	fault   string
	format  []any // the arguments of fault; most faults, in alternatives, are never shown
	fatal   bool
}

func (s *Spec) newReader(ctx context.Context, text string) *reader {
	r := &reader{state: s.newState(), spec: s, ctx: ctx, text: strings.TrimPrefix(text, string(byteOrderMark))}
	r.out = make([]byte, 0, len(text)+1)
	return r
}

func (r *reader) canonical() string {
	if string(r.out) == r.text {
		return r.text
	}
	return string(r.out)
}

func (r *reader) fail(at int, format string, args ...any) bool {
	r.faultAt, r.fault, r.format = at, format, args
	return false
}

func (r *reader) complaint() string {
	before := r.text[:r.faultAt]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("line %d, column %d: %s", 1+strings.Count(before, "\n"), column, fmt.Sprintf(r.fault, r.format...))
}

// readAll returns the record too, if the reader is recording.
func (r *reader) readAll() (*choice.Node, bool) {
	if strings.HasPrefix(r.text, "\xff\xfe") || strings.HasPrefix(r.text, "\xfe\xff") {
		return nil, r.fail(0, "the input is UTF-16; save it as UTF-8")
	}
	if !r.block(r.spec.root) {
		return nil, false
	}
	if r.skipBlankLines(); r.at < len(r.text) {
		return nil, r.fail(r.at, "expected the end of the input, found %s", quote(r.peek()))
	}
	return &choice.Node{Kind: choice.Group, Kids: r.nodes, Tag: (*grammar)(r.spec)}, true
}

// gather makes the nodes from start on the children of a new one.
func (r *reader) gather(start int, parent choice.Node) {
	if r.recording {
		node := parent
		node.Kids = slices.Clone(r.nodes[start:])
		r.nodes = append(r.nodes[:start], &node)
	}
}

// proceed ends a read that is cancelled or too long.
func (r *reader) proceed() bool {
	if r.work++; r.work < r.checkAt {
		return true
	}
	r.checkAt = r.work + 1<<14
	r.fatal = r.ctx.Err() != nil || r.work > 2*maxValues
	return !r.fatal || r.fail(r.at, "the input holds more than %d values", maxValues)
}

func (r *reader) block(b *block) bool {
	r.enter(b)
	for i := range b.statements {
		var ok bool
		switch st := &b.statements[i]; {
		case st.items != nil:
			ok = r.line(st)
		case st.loop != nil:
			ok = r.loop(st.loop)
		case st.alternatives != nil:
			ok = r.alternatives(st)
		default:
			ok = r.holds(st.require.expr) || r.fail(r.lineStart, "%s does not hold (line %d of the spec)", st.require.source, st.line)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (r *reader) line(st *statement) bool {
	for _, it := range st.items {
		if it.field != nil {
			if !r.field(it.field) {
				return false
			}
			continue
		}
		if token := r.nextToken(); token != it.literal {
			return r.fail(r.token, "expected %q, found %s", it.literal, found{token, r.token == len(r.text)})
		}
		r.addLiteral(it.literal)
	}
	return r.finishLine()
}

// finishLine lets an empty line be missing, since editors and judges drop them.
func (r *reader) finishLine() bool {
	if extra := r.peek(); extra == "" {
		r.at = min(r.at+1, len(r.text))
	} else if !r.atLineStart() {
		return r.fail(r.at, "expected the end of the line, found %s", quote(extra))
	}
	r.endLine()
	return true
}

// alternatives takes the first that fits, or reports the one that got furthest.
func (r *reader) alternatives(st *statement) bool {
	start, nodes, before := r.at, len(r.nodes), r.save()
	defer r.release(before)
	r.skipBlankLines()
	first, tag := r.at, r.peek()
	faultAt, fault, format := -1, "", []any(nil)
	for i, b := range st.alternatives {
		if literal := b.statements[0].items[0].literal; literal != "" && literal != tag {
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
		r.restore(before)
	}
	if faultAt < 0 {
		return r.fail(first, "expected one of the alternatives from line %d of the spec, found %s", st.line, found{tag, first == len(r.text)})
	}
	return r.fail(faultAt, fault, format...)
}

func (r *reader) loop(l *loop) bool {
	count := maxValues
	if l.count != nil {
		var ok bool
		if count, ok = r.count(l.count, l.place); !ok {
			return false
		}
	}
	var keys keySets
	var edges []edge
	var starts []int
	nodes := len(r.nodes)
	for i := 0; l.count == nil && !r.takeSentinel(l) || l.count != nil && i < count; i++ {
		start, row := r.at, len(r.nodes)
		if l.count == nil && r.at == len(r.text) {
			return r.fail(r.at, "the input ends without the line %q", strings.Join(l.sentinel, " "))
		}
		if !r.proceed() || !r.block(l.body) {
			return false
		}
		if l.count == nil && r.at == start {
			return r.fail(r.at, "unexpected %s", quote(r.peek()))
		}
		if fields := r.addKeys(l, &keys); fields != nil {
			return r.fail(r.lineStart, "an earlier line has the same %s", joinNames(fields))
		}
		if g := l.graph; g != nil {
			edges, starts = append(edges, edge{r.values[g.u.slot], r.values[g.v.slot]}), append(starts, r.lineStart)
		}
		r.gather(row, choice.Node{Kind: choice.Group})
	}
	if l.graph != nil {
		if culprit, fault := r.graphFault(l.graph, edges); fault != "" {
			return r.fail(append(starts, r.lineStart)[culprit], "%s", fault)
		}
	}
	list := choice.Node{Kind: choice.List, Lo: int64(count), Hi: int64(count), Tag: l}
	if l.count == nil {
		list.Lo = 0
	}
	r.gather(nodes, list)
	return true
}

func joinNames(fields []*field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return strings.Join(names, ", ")
}

func (r *reader) count(e *expr, at place) (int, bool) {
	count, ok := r.length(e)
	switch {
	case !ok:
		return 0, r.fail(r.token, "the count on line %d of the spec is negative or has no value", at.line)
	case count > maxValues:
		return 0, r.fail(r.token, "the count on line %d of the spec is %d, but an input can hold at most %d values", at.line, count, maxValues)
	}
	return count, true
}

// takeSentinel reads the line that ends an until loop, if it comes next.
func (r *reader) takeSentinel(l *loop) bool {
	start := r.at
	r.skipBlankLines()
	matches := l.sentinel != nil || r.at == len(r.text)
	for _, token := range l.sentinel {
		if matches = matches && r.peek() == token; matches {
			r.at += len(token)
		}
	}
	if !matches || r.peek() != "" {
		r.at = start
		return false
	}
	r.at = min(r.at+1, len(r.text))
	r.addSentinel(l)
	return true
}
