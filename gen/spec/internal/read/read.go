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

// Reader checks a text against the description, and can build its record.
//
// In a record, a block is a Group with one child for each field, loop and set of
// alternatives; the Group of an alternative holds its number. Arrays, strings
// and loops are Lists. The Tag of a node is its field, loop or statement.
type Reader struct {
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
	followed  bool             // the next item is glued to the present one
	puts      int64            // how many have been recorded
	latestPut map[putKey]int64
	checkAt   int // the work at which to look at ctx again

	faultAt int
	fault   string
	format  []any // the arguments of fault; most faults, in alternatives, are never shown
	fatal   bool
}

// New returns a reader of one text.
func New(ctx context.Context, s *syntax.Spec, text string) *Reader {
	r := &Reader{State: s.NewState(), spec: s, ctx: ctx, Text: strings.TrimPrefix(text, string(syntax.ByteOrderMark))}
	r.Out = make([]byte, 0, len(text)+1)
	return r
}

// Canonical is the strict form of what was read.
func (r *Reader) Canonical() string {
	if string(r.Out) == r.Text {
		return r.Text
	}
	return string(r.Out)
}

func (r *Reader) fail(at int, format string, args ...any) bool {
	r.faultAt, r.fault, r.format = at, format, args
	return false
}

// Complaint says where and why the text is not legal.
func (r *Reader) Complaint() string {
	before := r.Text[:r.faultAt]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("line %d, column %d: %s", 1+strings.Count(before, "\n"), column, fmt.Sprintf(r.fault, r.format...))
}

// All returns the record too, if the reader is recording.
func (r *Reader) All() (*choice.Node, bool) {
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
func (r *Reader) gather(start int, parent choice.Node) {
	if r.Recording {
		node := parent
		node.Kids = slices.Clone(r.nodes[start:])
		r.nodes = append(r.nodes[:start], &node)
	}
}

// proceed ends a read that is cancelled or too long.
func (r *Reader) proceed() bool {
	if r.Work++; r.Work < r.checkAt {
		return true
	}
	r.checkAt = r.Work + 1<<14
	r.fatal = r.ctx.Err() != nil || r.Work > 2*syntax.MaxValues
	return !r.fatal || r.fail(r.at, "the input holds more than %d values", syntax.MaxValues)
}

func (r *Reader) block(b *syntax.Block) bool {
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
		case st.Action != nil:
			ok = r.action(st)
		default:
			ok = r.Holds(st.Require.Expr) || r.fail(r.lineStart, "%s does not hold (line %d of the spec)", st.Require.Source, st.Line)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (r *Reader) line(st *syntax.Statement) bool {
	for i, it := range st.Items {
		r.BeginItem(it)
		r.followed = i+1 < len(st.Items) && st.Items[i+1].Glued
		if it.Field != nil {
			if !r.field(it.Field) {
				return false
			}
			continue
		}
		token := r.nextToken()
		if r.followed && strings.HasPrefix(token, it.Literal) {
			token, r.at = it.Literal, r.token+len(it.Literal)
		}
		if token != it.Literal {
			return r.fail(r.token, "expected %q, found %s", it.Literal, r.found(token))
		}
		r.AddLiteral(it.Literal)
	}
	return r.finishLine()
}

// finishLine lets an empty line be missing, since editors and judges drop them.
func (r *Reader) finishLine() bool {
	if extra := r.peek(); extra == "" {
		r.at = min(r.at+1, len(r.Text))
	} else if !r.AtLineStart() {
		return r.fail(r.at, "expected the end of the line, found %s", syntax.Quote(extra))
	}
	r.EndLine()
	return true
}

// alternatives takes the first that fits, or reports the one that got furthest.
func (r *Reader) alternatives(st *syntax.Statement) bool {
	start, nodes, before := r.at, len(r.nodes), r.Save()
	defer r.Release(before)
	r.skipBlankLines()
	first, tag := r.at, r.peek()
	faultAt, fault, format := -1, "", []any(nil)
	for i, b := range st.Alternatives {
		items := b.Statements[0].Items
		followed := len(items) > 1 && items[1].Glued
		if literal := items[0].Literal; literal != "" && literal != tag && (!followed || !strings.HasPrefix(tag, literal)) {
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
		return r.fail(first, "expected one of the alternatives from line %d of the spec, found %s", st.Line, found{token: tag, atEnd: first == len(r.Text)})
	}
	return r.fail(faultAt, fault, format...)
}
