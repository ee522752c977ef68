// Package spec reads a short description of a problem's input, and makes from it
// a generator, a validator and the grammar through which inputs are minimized.
// The language is described in docs/spec.md.
package spec

import (
	"context"
	"sync"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/internal/shrink"
)

// The limits, all stated in docs/spec.md.
const (
	maxSpecBytes = 64 << 10
	maxNesting   = 32         // of blocks, and of the parts of one expression
	maxValues    = 30_000_000 // numbers, characters and repetitions in one input
	maxPlaces    = 18
	maxLetters   = 1 << 16
)

// Spec is a parsed description. It is safe for concurrent use.
type Spec struct {
	name   string
	root   *block
	fields []*field // by slot
	totals []*total // by slot
	loops  []*loop  // by slot
	floor  []int64  // the least of each field
	// ambiguous means that a drawn text might be read in another way than it was drawn.
	ambiguous bool

	hints   Hints
	drawers sync.Pool
	canMeet func() bool
}

// Parse reads a description. An error gives name:line:column, the cause and a hint.
func Parse(name, text string) (*Spec, error) {
	s := &Spec{name: name}
	if err := s.parse(text); err != nil {
		return nil, err
	}
	s.analyze()
	s.canMeet = sync.OnceValue(s.probe)
	return s, nil
}

// Gen returns a generator of legal inputs, as strings. Sizes stay near 10 unless
// the [gen.Case] sets MaxSize or Full. If the description cannot be met, drawing
// fails with an error that names the line.
func (s *Spec) Gen() gopter.Gen { return gen.Custom(s.generate) }

// Validate returns a legal input in its strict form, with single blanks and a
// newline after each line, or else a complaint: "line L, column C: cause".
// The error is that of ctx.
func (s *Spec) Validate(ctx context.Context, text string) (canonical, complaint string, err error) {
	r := s.newReader(ctx, text)
	if _, ok := r.readAll(); ok {
		return r.canonical(), "", nil
	}
	if err := ctx.Err(); err != nil {
		return "", "", err
	}
	return "", r.complaint(), nil
}

// Record makes a Spec a [gen.Grammar]. Its result is of use only to the minimizer.
func (s *Spec) Record() shrink.Grammar { return (*grammar)(s) }
