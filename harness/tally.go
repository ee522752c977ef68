package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/gen"
)

const (
	maxSamples = 2048
	maxAnswers = 256 // an answer that nearly all cases share is among the first seen
)

// record is what is kept of a case once its input and outputs are gone.
type record struct {
	input, answer  uint64 // fingerprints; 0 if there is none
	size           int
	verdict        Verdict
	discarded      string
	invalid, spoke bool
	broken         bool
	blank          bool // the input is a string with nothing but blanks
	unread         bool // no solver read it
}

func (t *trial[I, O]) record() record {
	r := record{size: textSize(&t.input), verdict: t.verdict(), discarded: t.discarded, invalid: t.invalid, broken: t.broken != nil}
	if t.drawn {
		r.input = max(gen.Fingerprint(t.input), 1)
	}
	if input, isText := any(&t.input).(*string); isText {
		r.blank = strings.TrimSpace(*input) == ""
		r.unread = t.reference.InputUnread || !t.answered
		for i := range t.outcomes {
			r.unread = r.unread && t.outcomes[i].InputUnread
		}
	}
	answer, isText := any(&t.reference.Output).(*string)
	if r.spoke = !isText || !t.answered; !r.spoke {
		r.answer = gen.Fingerprint(*answer)
		r.spoke = r.verdict != "" || strings.TrimSpace(*answer) != "" || slices.ContainsFunc(t.outcomes, func(o Outcome[O]) bool {
			return strings.TrimSpace(any(o.Output).(string)) != ""
		})
	}
	return r
}

// cost is what one run of a solver took.
type cost struct {
	time   time.Duration
	memory int64
}

// appendCosts appends the reference's cost, and then each candidate's.
func (t *trial[I, O]) appendCosts(costs []cost) []cost {
	costs = append(costs, cost{t.reference.Took, t.reference.Memory})
	for i := range t.outcomes {
		costs = append(costs, cost{t.outcomes[i].Took, t.outcomes[i].Memory})
	}
	return costs
}

func (r *record) judgement(index uint64, costs []cost) Judgement {
	judgement := Judgement{Index: index, Discarded: r.discarded != "" || r.broken, Verdict: r.verdict}
	for _, candidate := range costs[1:] {
		judgement.Took = max(judgement.Took, candidate.time)
	}
	return judgement
}

// tally sums up cases in bounded memory.
type tally struct {
	cases, judged, discarded, invalid, failing uint64
	firstDiscard, firstComplaint               string
	tooSlow                                    uint64 // discarded because the reference ran out of time
	spoke                                      bool
	anyFilled, anyRead                         bool // some judged input was not blank; some was read by a solver
	lastInput                                  uint64
	changes                                    uint64 // inputs that differed from the one before
	distinct                                   distinctCounter
	answers                                    map[uint64]uint64

	smallest, largest int
	worst             []cost // the reference and each candidate
	samples           []sample
	thinned           uint // one judged case in 2^thinned is sampled
}

type sample struct {
	size  int
	costs []cost
}

func (t *tally) add(r *record, costs []cost) {
	t.cases++
	if r.input != 0 {
		t.distinct.add(r.input)
		if r.input != t.lastInput {
			t.changes++
			t.lastInput = r.input
		}
	}
	switch {
	case r.discarded != "":
		t.discard(r)
	case !r.broken:
		t.measure(r, costs)
	}
}

func (t *tally) discard(r *record) {
	if t.discarded++; t.discarded == 1 {
		t.firstDiscard = r.discarded
	}
	if r.discarded == referenceTooSlow {
		t.tooSlow++
	}
	if r.invalid {
		if t.invalid++; t.invalid == 1 {
			t.firstComplaint = r.discarded
		}
	}
}

func (t *tally) measure(r *record, costs []cost) {
	if t.judged == 0 {
		t.smallest, t.worst, t.answers = r.size, slices.Clone(costs), map[uint64]uint64{}
	}
	t.smallest, t.largest, t.spoke = min(t.smallest, r.size), max(t.largest, r.size), t.spoke || r.spoke
	t.anyFilled = t.anyFilled || !r.blank
	t.anyRead = t.anyRead || !r.unread
	for i, c := range costs {
		t.worst[i] = cost{max(t.worst[i].time, c.time), max(t.worst[i].memory, c.memory)}
	}
	if r.verdict != "" {
		t.failing++
	}
	if r.answer != 0 && (len(t.answers) < maxAnswers || t.answers[r.answer] > 0) {
		t.answers[r.answer]++
	}
	if t.judged&(1<<t.thinned-1) == 0 {
		if len(t.samples) == maxSamples {
			for i := range maxSamples / 2 {
				t.samples[i] = t.samples[2*i]
			}
			t.samples, t.thinned = t.samples[:maxSamples/2], t.thinned+1
		}
		t.samples = append(t.samples, sample{r.size, slices.Clone(costs)})
	}
	t.judged++
}

// hopeless spares the user a long campaign that is bound to end as an error.
func (t *tally) hopeless() bool { return t.cases >= 10_000 && t.judged < t.cases/100 }

// doubts lists what makes a pass weaker than its number of cases suggests.
func (t *tally) doubts() (doubts []string) {
	drawn := t.judged + t.invalid
	if distinct := t.distinct.count(); distinct < 200 && distinct < drawn/10 || distinct == 1 && drawn >= 5 {
		doubts = append(doubts, fmt.Sprintf("only %d of %d inputs were distinct: the generator has few to give", distinct, t.cases))
	}
	if t.invalid > 0 {
		doubts = append(doubts, fmt.Sprintf("%d drawn inputs were not valid and were discarded; the first: %s", t.invalid, t.firstComplaint))
	}
	return doubts
}

func (t *tally) timing(solver int, name string) Timing {
	timing := Timing{Solver: name, Worst: t.worst[solver].time, Memory: t.worst[solver].memory}
	for _, s := range t.samples {
		timing.Samples = append(timing.Samples, s.costs[solver].time)
	}
	timing.Median = slices.Sorted(slices.Values(timing.Samples))[len(t.samples)/2]
	return timing
}

// summarize copies the tally into the result.
func (r *run[I, O]) summarize() {
	t, result := &r.tally, &r.result
	result.Cases, result.Distinct, result.Discarded, result.Failing = t.cases, min(t.distinct.count(), t.cases), t.discarded, t.failing
	if t.judged == 0 {
		return
	}
	result.Smallest, result.Largest = t.smallest, t.largest
	for count := range maps.Values(t.answers) {
		result.SameAnswers = max(result.SameAnswers, float64(count)/float64(t.judged))
	}
	for _, s := range t.samples {
		result.Sizes = append(result.Sizes, s.size)
	}
	if t.worst[0] != (cost{}) {
		result.Timings = append(result.Timings, t.timing(0, r.Reference.Name))
	}
	for i, candidate := range r.Candidates {
		result.Timings = append(result.Timings, t.timing(1+i, candidate.Name))
	}
}
