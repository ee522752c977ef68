package harness

import (
	"context"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// An input may point to objects that its generator does not make, such as a sentinel node.
// They show as the pointers that two draws of one case have in common.

// drawAndLearn draws a case and, if its input has pointers, notes the shared ones.
func (e *evaluator[I, O]) drawAndLearn(ctx context.Context, drawer *gen.Drawer[I], c gen.Case) (I, error) {
	input, err := drawer.Draw(ctx, c)
	if err == nil && e.shared != nil {
		e.shared.Learn(new(input), func() any {
			again, _ := drawer.Draw(ctx, c) // if this fails, it has no pointer in common
			return &again
		})
	}
	return input, err
}

// learnShared looks at some cases before any is run, since a saved or minimized input may use
// what the failing case does not. With shared objects, only one solver may run at a time.
func (r *run[I, O]) learnShared(ctx context.Context) {
	const cases, stride = 24, 4
	e := r.eval
	if e.shared == nil || e.Gen == nil {
		return
	}
	// A generator that breaks here does so again on a case, where it is reported.
	e.outsidePool(ctx, e.newTrial(*new(I)), func(ctx context.Context, w *watchdog.Watch, _ *trial[I, O]) {
		drawer := gen.NewDrawer[I](e.Gen)
		defer drawer.Close()
		for i := range uint64(cases) {
			w.CallUntimed(func() { _, _ = e.drawAndLearn(ctx, drawer, r.options.caseAt(i*stride)) })
		}
	})
	if e.shared.Any() {
		r.options.Jobs = 1
	}
}

// sharedIn lists the shared objects that an input points to.
func (e *evaluator[I, O]) sharedIn(input I) []any {
	if e.shared == nil {
		return nil
	}
	return e.shared.In(new(input))
}

// snapshotShared is nil unless an input points to shared objects.
func (e *evaluator[I, O]) snapshotShared(input I) *values.Snapshot {
	if pointers := e.sharedIn(input); pointers != nil {
		return values.TakeSnapshot(pointers)
	}
	return nil
}
