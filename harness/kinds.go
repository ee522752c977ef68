package harness

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/duipai/duipai/harness/internal/crashid"
)

// One bug fails on thousands of inputs, so a campaign that keeps going follows
// up only so many failures of a kind, and merely counts the rest.
const (
	maxFollowedOfAKind = 32
	maxReportedOfAKind = 5
	maxKinds           = 50
)

// kind is what can be told of a failure's cause without minimizing it.
type kind struct {
	candidate int
	verdict   Verdict
	crash     crashid.Identity
	words     string // of a runtime error whose report shows no place
}

type kindHistory struct {
	followed, reported int
	spent              time.Duration
}

func kindOf[O any](candidate int, outcome *Outcome[O]) kind {
	k := kind{candidate: candidate, verdict: outcome.Verdict, crash: crashOf(outcome)}
	if k.verdict == RuntimeError && k.crash.Place == "" {
		// Numbers vary with the input, and so may anything late in a long message.
		words := strings.FieldsFunc(outcome.Detail, func(r rune) bool { return !unicode.IsLetter(r) })
		k.words = strings.Join(words[:min(len(words), 5)], " ")
	}
	return k
}

// crashOf is zero for anything but a runtime error.
func crashOf[O any](outcome *Outcome[O]) crashid.Identity {
	if outcome.Verdict != RuntimeError {
		return crashid.Identity{}
	}
	return crashid.Identify(outcome.Detail, outcome.Stderr)
}

// newFailures lists the candidates whose failure in a trial is worth following up.
func (f *findings[I, O]) newFailures(t *trial[I, O]) (candidates []int) {
	for i := range t.outcomes {
		if t.outcomes[i].Verdict == "" {
			continue
		}
		h := f.kinds[kindOf(i, &t.outcomes[i])]
		if h == nil || h.followed < maxFollowedOfAKind && h.reported < maxReportedOfAKind && h.spent < f.options.ShrinkTime/6 {
			candidates = append(candidates, i)
		}
	}
	return candidates
}

// addFailure reports a failure, unless it was minimized to one that is reported already.
func (f *findings[I, O]) addFailure(failure Failure[I, O], k kind, spent time.Duration) {
	if f.kinds[k] == nil {
		f.kinds[k] = new(kindHistory)
	}
	h := f.kinds[k]
	h.followed++
	h.spent += spent
	isRepeat := func(known Failure[I, O]) bool { return known.Verdict == failure.Verdict && known.sameInput(failure) }
	if !slices.ContainsFunc(f.Failures, isRepeat) {
		h.reported++
		f.Failures = append(f.Failures, failure)
	}
}
