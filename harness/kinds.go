package harness

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/crashid"
)

// One bug fails on thousands of inputs, so a campaign that keeps going follows
// up only so many failures of a kind, and merely counts the rest.
const (
	maxPursuedOfAKind  = 32
	maxReportedOfAKind = 5
)

// kind is what can be told of a failure's cause without minimizing it.
type kind struct {
	candidate int
	verdict   Verdict
	crash     crashid.Identity
	words     string // of a runtime error whose report shows no place
}

type kindHistory struct {
	pursued, reported int
	spent             time.Duration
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
func (r *run[I, O]) newFailures(t *trial[I, O]) (candidates []int) {
	for i := range t.outcomes {
		if t.outcomes[i].Verdict == "" {
			continue
		}
		h := r.kinds[kindOf(i, &t.outcomes[i])]
		if h == nil || h.pursued < maxPursuedOfAKind && h.reported < maxReportedOfAKind && h.spent < r.ShrinkTime/6 {
			candidates = append(candidates, i)
		}
	}
	return candidates
}

// collect reports a failure, unless it was minimized to one that is reported already.
func (r *run[I, O]) collect(f Failure[I, O], k kind, spent time.Duration) {
	const maxKinds = 50
	if len(r.kinds) >= maxKinds {
		r.KeepGoing = false
	}
	if r.kinds[k] == nil {
		r.kinds[k] = new(kindHistory)
	}
	h := r.kinds[k]
	h.pursued, h.spent = h.pursued+1, h.spent+spent
	if !slices.ContainsFunc(r.result.Failures, func(known Failure[I, O]) bool {
		return known.Candidate == f.Candidate && known.Verdict == f.Verdict && gen.Fingerprint(known.Input) == gen.Fingerprint(f.Input)
	}) {
		h.reported++
		r.result.Failures = append(r.result.Failures, f)
	}
}
