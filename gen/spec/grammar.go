package spec

import (
	"context"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/internal/choice"
)

// grammar is a Spec as the minimizer sees it. It is the Tag of a record's root.
type grammar Spec

func (g *grammar) Read(ctx context.Context, text string) *choice.Node {
	r := (*Spec)(g).newReader(ctx, text)
	r.recording = true
	record, _ := r.readAll()
	return record
}

func (g *grammar) Write(ctx context.Context, record *choice.Node) (string, bool) {
	const padding = 256
	w := writer{(*Spec)(g).newState(), padding}
	if !w.block(g.root, record) {
		return "", false
	}
	r := (*Spec)(g).newReader(ctx, string(w.out))
	_, ok := r.readAll()
	return r.canonical(), ok
}

// recorded draws an input. While a minimizer is watching the generator's choices,
// the input's record takes the place of the draws behind it.
func (s *Spec) recorded(source *gen.Source, draw func() string) string {
	ctx, g := source.Context(), (*grammar)(s)
	recorder := choice.RecorderIn(ctx)
	if recorder == nil {
		return draw()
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
		recorder.Unheard(func() { text = draw() })
	}
	record := g.Read(ctx, text)
	if record == nil {
		source.Discard()
	}
	recorder.Write(record)
	return text
}
