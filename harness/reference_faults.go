package harness

import (
	"context"
	"fmt"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// A reference may run out of time on rare inputs. From this many on, it must be on under a quarter of the cases.
const maxReferenceTimeouts = 5

// referenceFault is a trial on which the reference, and no candidate, was at fault.
type referenceFault[I, O any] struct {
	*trial[I, O]
	from provenance
}

// noteUnsound keeps a disagreement that may be the reference's fault. From then
// on the workers check the reference themselves, in search of one that is not.
func (v *investigator[I, O]) noteUnsound(t *trial[I, O], from provenance) {
	if v.firstUnsound == nil {
		v.firstUnsound, v.eval.referenceSuspect = &referenceFault[I, O]{t, from}, true
	}
}

// wrapsOnPurpose reports whether the line at which the reference has overflowed also does so on each
// small input on which the candidate agrees with it, as a random number generator's does.
func (v *investigator[I, O]) wrapsOnPurpose(ctx context.Context, t *trial[I, O], candidate int) bool {
	const tries, enough = 30, 5
	if !v.eval.Reference.MayWrap || v.eval.Gen == nil {
		return false
	}
	agreed := 0
	for nth := uint64(0); nth < tries && agreed < enough; nth++ {
		small := v.tryOther(ctx, t, candidate, v.options.caseAt(nth), gen.Aim{Nth: nth})
		if small == nil || !small.passed() {
			continue
		}
		checked, err := v.eval.Reference.Sanitized(ctx, Job[I, O]{Input: small.input, TimeLimit: v.eval.supportLimit})
		if err != nil || placeOf(checked.Detail) != placeOf(t.referenceFault) {
			return false
		}
		agreed++
	}
	return agreed == enough
}

// noteTimeout passes over a drawn case on which the reference ran out of time, while that is rare.
func (v *investigator[I, O]) noteTimeout(ctx context.Context, t *trial[I, O], from provenance) error {
	e, tally := v.eval, &v.found.tally
	e.tooSlow[gen.Fingerprint(t.input)] = true
	v.lastTimeout = &referenceFault[I, O]{t, from}
	// A Go function that was given up is still running, and only so many may be.
	if len(e.tooSlow) >= maxReferenceTimeouts && v.timesOutOften() || e.supervisor.Strays() >= watchdog.MaxStrays/2 {
		return v.giveUp(ctx, t, from)
	}
	if tally.Judged > 0 {
		e.referenceLimit = min(e.referenceLimit, max(e.candidateLimit, 4*tally.Worst[0].Time))
	}
	return nil
}

func (v *investigator[I, O]) timesOutOften() bool {
	return 4*uint64(len(v.eval.tooSlow)) > v.found.tally.Cases
}

// reportReference tells of the reference's faults when a campaign ends. Unless a
// candidate has failed, those that leave too much in doubt are an error.
func (v *investigator[I, O]) reportReference(ctx context.Context) error {
	passing := len(v.found.Failures) == 0
	if unsound := v.firstUnsound; unsound != nil {
		unsound.broken = fmt.Errorf("%s on %s, so a disagreement there accuses nobody: %s", referenceUnsound, unsound.from, unsound.referenceFault)
		if passing {
			return v.giveUp(ctx, unsound.trial, unsound.from)
		}
		v.found.warnf("%v", unsound.broken)
	}
	switch slow := v.lastTimeout; {
	case slow == nil:
	case passing && v.timesOutOften():
		return fmt.Errorf("%s: %w", slow.from, v.giveUp(ctx, slow.trial, slow.from))
	default:
		v.found.warnf("%s on %d of %d cases, such as %s, and they were not judged", referenceTooSlow, v.found.tooSlow, v.found.tally.Cases, slow.from)
	}
	return nil
}
