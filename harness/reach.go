package harness

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
)

// Brute forces are written for small inputs. Above those, whatever goes wrong in the reference only ends its reach.

func isAimed(c *gen.Case) bool { return c != nil && c.Aim().Purpose != gen.Ordinary }

// excuse turns a trial that broke into one that is beyond the reference's reach, if it is, and reports whether it was.
func (e *evaluator[I, O]) excuse(t *trial[I, O], c gen.Case) bool {
	failure := t.reference.Verdict
	switch {
	case t.broken == nil || t.referenceLimit == 0 && t.mode == schedule.Compared:
		return false
	case !isAimed(&c) && failure != TimeLimit && failure != MemoryLimit && (failure == "" || !e.hasLargeValues(t.input)):
		return false
	case failure == TimeLimit:
		t.beyondReach = "got slow"
	case failure != "":
		t.beyondReach = "failed (" + t.reference.Detail + ")"
	default:
		firstLine, _, _ := strings.Cut(t.broken.Error(), "\n")
		t.beyondReach = "could not be used (" + firstLine + ")"
	}
	t.broken, t.reference = nil, Outcome[O]{}
	clear(t.outcomes)
	return true
}

// hasLargeValues reports whether a small input has a value that may be too much for a table or for recursion.
func (e *evaluator[I, O]) hasLargeValues(input I) bool {
	const large = 100
	return slices.ContainsFunc(e.measure(input, gen.Aim{}), func(size int64) bool { return size > large })
}

// measure returns an input's size on each axis. With no means to read it, that is the size that was aimed at.
func (e *evaluator[I, O]) measure(input I, aim gen.Aim) (sizes []int64) {
	if text, isText := any(input).(string); isText && e.Space.Measure != nil {
		return e.Space.Measure(text)
	}
	for _, axis := range e.Space.Axes {
		size := min(aim.Size(), axis.Most)
		if aim.Purpose == gen.AtLimits {
			size = axis.Most
		}
		sizes = append(sizes, size)
	}
	return sizes
}

// endsReach reports whether the second trial of an aimed case shows the reference to be at fault, and marks the first.
func (v *investigator[I, O]) endsReach(ctx context.Context, first, again *trial[I, O], candidate int, origin gen.Case) bool {
	switch {
	case ctx.Err() != nil:
		return false
	case again.discarded == referenceUnsound:
		first.beyondReach = "overflows or has undefined behaviour (" + again.referenceFault + ")"
	case v.eval.excuse(again, origin):
		first.beyondReach = again.beyondReach
	case again.verdict() == WrongAnswer && again.answered && origin.Aim().Purpose <= gen.AtLimits && v.referenceGivesUp(ctx, again, candidate, origin):
		first.beyondReach = "gives one answer to every input"
		v.noteGivingUp(again, candidate, origin)
	default:
		return false
	}
	clear(first.outcomes)
	return true
}
