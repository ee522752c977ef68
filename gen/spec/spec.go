// Package spec reads a short description of a problem's input, and makes from it
// a generator, a validator and the grammar through which inputs are minimized.
// The language is described in docs/spec.md.
package spec

import (
	"context"
	"slices"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/internal/shrink"
	"github.com/duipai/duipai/gen/spec/internal/draw"
	"github.com/duipai/duipai/gen/spec/internal/edit"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Spec is a parsed description. It is safe for concurrent use.
type Spec struct {
	grammarHolder
	parsed    *syntax.Spec
	grammar   *edit.Grammar
	generator *draw.Generator
	samples   []string // legal ones
}

// grammarHolder makes a Spec a [gen.Grammar].
type grammarHolder = shrink.Holder

// Parse reads a description. An error gives name:line:column, the cause and a hint.
func Parse(name, text string) (*Spec, error) {
	parsed, err := syntax.Parse(name, text)
	if err != nil {
		return nil, err
	}
	grammar := edit.New(parsed)
	return &Spec{grammarHolder: shrink.Hold(grammar), parsed: parsed, grammar: grammar, generator: draw.New(parsed)}, nil
}

// Gen returns a generator of legal inputs, as strings. Sizes stay near 10 unless
// the [gen.Case] sets MaxSize or Full. If the description cannot be met, drawing
// fails with an error that names the line.
func (s *Spec) Gen() gopter.Gen {
	return gen.Custom(func(source *gen.Source) string { return s.grammar.Recorded(source, s.draw) })
}

// Validate returns a legal input in its strict form, with single blanks and a
// newline after each line, or else a complaint: "line L, column C: cause".
// The error is that of ctx.
func (s *Spec) Validate(ctx context.Context, text string) (canonical, complaint string, err error) {
	r := read.New(ctx, s.parsed, text)
	if _, ok := r.All(); ok {
		return r.Canonical(), "", nil
	}
	if err := ctx.Err(); err != nil {
		return "", "", err
	}
	return "", r.Complaint(), nil
}

// GuessedLines returns the numbers of the lines that end in the comment "# guessed",
// with which a draft marks the limits that it took from samples.
func (s *Spec) GuessedLines() []int { return slices.Clone(s.parsed.GuessedLines) }
