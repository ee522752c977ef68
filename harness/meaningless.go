package harness

import (
	"context"
	"errors"
	"fmt"

	"github.com/duipai/duipai/gen"
)

// meaningless says why the absence of failures proves nothing, if it does not.
func (r *run[I, O]) meaningless(ctx context.Context) error {
	t := &r.tally
	switch {
	case t.discarded > t.cases/2:
		return fmt.Errorf("%d of %d cases were discarded; the first because: %s", t.discarded, t.cases, t.firstDiscard)
	case t.judged == 0:
		return errors.New("no case was judged")
	case !t.spoke:
		return errors.New("the reference and the candidates printed nothing on every case")
	case r.Candidates[0].Launch == nil: // the rest are mistakes in joining programs together
		return nil
	case !t.anyFilled:
		return errors.New("every input was empty: the generator must print its input, or write it to one file")
	case !t.anyRead && len(t.answers) <= 1 && !r.JudgesAlone:
		return errors.New("no solver read its input, so they agree on nothing: read standard input, or a file with a relative name")
	case r.DrawsValid: // a description may allow very few inputs
		return nil
	case t.distinct.count() == 1 && !r.drawsAnotherInput(ctx):
		return errors.New("every case was the same input: the generator ignores its seed, seeds itself from the clock, or expects input of its own")
	case t.changes < t.cases/20:
		return fmt.Errorf("%d cases were only %d inputs, each many times in a row: the generator seeds itself from the clock; give its source, or seed it from its last argument",
			t.cases, t.distinct.count())
	}
	return nil
}

// drawsAnotherInput tells a short campaign that met one input by chance from a generator that has no other.
func (r *run[I, O]) drawsAnotherInput(ctx context.Context) bool {
	const enough = 20
	for n := r.tally.cases; n < enough; n++ {
		input, err := r.redraw(ctx, &gen.Case{Seed: r.Seed, Index: r.Shard + n, MaxSize: r.MaxSize, Full: r.Full})
		if err != nil || gen.Fingerprint(input) != r.tally.lastInput {
			return true
		}
	}
	return false
}
