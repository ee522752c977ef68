// Package edit makes an input smaller through its record, in ways that keep it legal.
package edit

import (
	"context"
	"slices"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Grammar is a spec as the minimizer sees it. It is the Tag of a record's root.
type Grammar struct {
	*syntax.Spec
	indexes [][]*syntax.Field // by slot: the names of which a field may be an index
	ranges  []bool            // by slot: the field is the range of an index
}

// New follows each field's upper bound to the names that it comes from.
func New(s *syntax.Spec) *Grammar {
	g := &Grammar{s, make([][]*syntax.Field, len(s.Fields)), make([]bool, len(s.Fields))}
	for _, f := range s.Fields {
		if f.IsString() || f.Places > 0 || f.Counts && f.Kind != syntax.IsIndex || f.Least < -1 || f.Hi.Has(syntax.OpElement) {
			continue
		}
		f.Hi.Names(func(bound *syntax.Field) {
			g.ranges[bound.Slot] = g.ranges[bound.Slot] || bound.Size && bound.Kind != syntax.IsIndex
			for _, count := range append([]*syntax.Field{bound}, g.indexes[bound.Slot]...) {
				if !g.pointsAt(f, count) {
					g.indexes[f.Slot] = append(g.indexes[f.Slot], count)
				}
			}
		})
	}
	return g
}

func (g *Grammar) pointsAt(f, count *syntax.Field) bool {
	return slices.Contains(g.indexes[f.Slot], count)
}

// Read returns the record of a text, or nil if the text is not legal.
func (g *Grammar) Read(ctx context.Context, text string) *choice.Node {
	r := read.New(ctx, g.Spec, text)
	r.Recording = true
	record, ok := r.All()
	if ok {
		record.Tag = g
	}
	return record
}

// Write mends an edited record and prints it, unless the result is not legal.
func (g *Grammar) Write(ctx context.Context, record *choice.Node) (string, bool) {
	text, ok := write(g.Spec, record)
	if !ok {
		return "", false
	}
	r := read.New(ctx, g.Spec, text)
	_, ok = r.All()
	return r.Canonical(), ok
}

// Recorded draws an input. While a minimizer is watching the generator's choices,
// the input's record takes the place of the draws behind it.
func (g *Grammar) Recorded(source *gen.Source, draw func(*gen.Source) string) string {
	ctx := source.Context()
	recorder := choice.RecorderIn(ctx)
	if recorder == nil {
		return draw(source)
	}
	var text string
	if recorder.Replaying {
		old, ok := recorder.Next(choice.Group), false
		if old == nil {
			old = missing
		}
		if text, ok = g.Write(ctx, old); !ok {
			source.Discard()
		}
	} else {
		recorder.Unrecorded(func() { text = draw(source) })
	}
	record := g.Read(ctx, text)
	if record == nil {
		source.Discard()
	}
	recorder.Write(record)
	return text
}
