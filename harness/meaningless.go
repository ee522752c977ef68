package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/stats"
)

// checkMeaning refuses a pass that would prove nothing, and warns of one that proves less than it seems.
func (r *run[I, O]) checkMeaning(ctx context.Context) error {
	if err := r.meaningless(ctx); err != nil {
		return err
	}
	t := &r.found.tally
	distinct, drawn := t.Distinct(), t.Cases-t.Discarded+t.Invalid
	if (distinct < 200 && distinct < drawn/10 || distinct == 1 && drawn >= 5) && !r.found.exhausted() {
		r.found.warnf("only %d of %d inputs were distinct: the generator has few to give", distinct, t.Cases)
	}
	if t.Invalid > 0 {
		r.found.warnf("%d drawn inputs were not valid and were discarded (%d%%); most often: %s", t.Invalid, 100*t.Invalid/t.Cases, t.CommonestComplaint())
	}
	const few = 100
	if t.Cases < min(few, r.options.budget().Share()) && r.options.Case == nil && !r.found.exhausted() && !r.options.Full {
		r.found.warnf("only %d cases fitted into %v", t.Cases, cmp.Or(r.options.Duration, r.found.Elapsed.Round(time.Second)))
	}
	return nil
}

// meaningless says why the absence of failures proves nothing, if it does not.
func (r *run[I, O]) meaningless(ctx context.Context) error {
	t := &r.found.tally
	switch {
	case t.Discarded > t.Cases/2 && (t.Discarded-t.Invalid > (t.Cases-t.Invalid)/2 || t.Judged < stats.EnoughJudged):
		return fmt.Errorf("%d of %d cases were discarded; the first because: %s", t.Discarded, t.Cases, t.FirstDiscard)
	case t.Judged == 0:
		return errors.New("no case was judged")
	case !t.AnyPrinted:
		return errors.New("the reference and the candidates printed nothing on every case")
	case r.eval.Candidates[0].Launch == nil: // the rest are mistakes in joining programs together
		return nil
	case !t.AnyFilled:
		return errors.New("every input was empty: the generator must print its input, or write it to one file")
	case !t.AnyRead && len(t.Answers) <= 1 && !r.eval.JudgesAlone:
		return errors.New("no solver read its input, so they agree on nothing: read standard input, or a file with a relative name")
	case r.eval.DrawsValid: // a description may allow very few inputs
		return nil
	case t.Distinct() == 1 && !r.drawsAnotherInput(ctx):
		return errors.New("every case was the same input: the generator ignores its seed, seeds itself from the clock, or expects input of its own")
	case t.Changes < t.Cases/20:
		return fmt.Errorf("%d cases were only %d inputs, each many times in a row: the generator seeds itself from the clock; give its source, or seed it from its last argument",
			t.Cases, t.Distinct())
	}
	return nil
}

// drawsAnotherInput tells a short campaign that met one input by chance from a generator that has no other.
func (r *run[I, O]) drawsAnotherInput(ctx context.Context) bool {
	const enough = 20
	for n := r.found.tally.Cases; n < enough; n++ {
		input, err := r.eval.drawAgain(ctx, new(r.options.caseAt(r.options.Shard+n)))
		if err != nil || gen.Fingerprint(input) != r.found.tally.LastInput {
			return true
		}
	}
	return false
}
