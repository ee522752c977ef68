package harness

import (
	"errors"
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
}

func (t *trial[I, O]) record() record {
	r := record{size: textSize(&t.input), verdict: t.verdict(), discarded: t.discarded, invalid: t.invalid, broken: t.broken != nil}
	if t.drawn {
		r.input = max(gen.Fingerprint(t.input), 1)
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

func (t *trial[I, O]) appendTimes(times []time.Duration) []time.Duration {
	times = append(times, t.reference.Took)
	for i := range t.outcomes {
		times = append(times, t.outcomes[i].Took)
	}
	return times
}

func (r *record) judgement(index uint64, times []time.Duration) Judgement {
	return Judgement{Index: index, Discarded: r.discarded != "" || r.broken, Verdict: r.verdict, Took: slices.Max(times[1:])}
}

// tally sums up cases in bounded memory.
type tally struct {
	cases, judged, discarded, invalid, failing uint64
	firstDiscard, firstComplaint               string
	spoke                                      bool
	distinct                                   distinctCounter
	answers                                    map[uint64]uint64

	smallest, largest int
	worst             []time.Duration // the reference and each candidate
	samples           []sample
	thinned           uint // one judged case in 2^thinned is sampled
}

type sample struct {
	size  int
	times []time.Duration
}

func (t *tally) add(r *record, times []time.Duration) {
	t.cases++
	if r.input != 0 {
		t.distinct.add(r.input)
	}
	switch {
	case r.discarded != "":
		t.discard(r)
	case !r.broken:
		t.measure(r, times)
	}
}

func (t *tally) discard(r *record) {
	if t.discarded++; t.discarded == 1 {
		t.firstDiscard = r.discarded
	}
	if r.invalid {
		if t.invalid++; t.invalid == 1 {
			t.firstComplaint = r.discarded
		}
	}
}

func (t *tally) measure(r *record, times []time.Duration) {
	if t.judged == 0 {
		t.smallest, t.worst, t.answers = r.size, slices.Clone(times), map[uint64]uint64{}
	}
	t.smallest, t.largest, t.spoke = min(t.smallest, r.size), max(t.largest, r.size), t.spoke || r.spoke
	for i, took := range times {
		t.worst[i] = max(t.worst[i], took)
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
		t.samples = append(t.samples, sample{r.size, slices.Clone(times)})
	}
	t.judged++
}

// hopeless spares the user a long campaign that is bound to end as an error.
func (t *tally) hopeless() bool { return t.cases >= 10_000 && t.judged < t.cases/100 }

// meaningless says why the absence of failures proves nothing, if it does not.
func (t *tally) meaningless() error {
	switch {
	case t.discarded > t.cases/2:
		return fmt.Errorf("%d of %d cases were discarded; the first because: %s", t.discarded, t.cases, t.firstDiscard)
	case t.judged == 0:
		return errors.New("no case was judged")
	case !t.spoke:
		return errors.New("the reference and the candidates printed nothing on every case")
	}
	return nil
}

// doubts lists what makes a pass weaker than its number of cases suggests.
func (t *tally) doubts() (doubts []string) {
	drawn := t.judged + t.invalid
	switch distinct := t.distinct.count(); {
	case distinct == 1 && drawn >= 5:
		doubts = append(doubts, "every case was the same input: the generator ignores its seed, seeds itself from the clock, or expects input of its own")
	case distinct < 200 && distinct < drawn/10:
		doubts = append(doubts, fmt.Sprintf(
			"only %d of %d inputs were distinct: the generator has few to give, or seeds itself from the clock", distinct, t.cases))
	}
	if t.invalid > 0 {
		doubts = append(doubts, fmt.Sprintf("%d drawn inputs were not valid and were discarded; the first: %s", t.invalid, t.firstComplaint))
	}
	return doubts
}

func (t *tally) timing(solver int, name string) Timing {
	timing := Timing{Solver: name, Worst: t.worst[solver]}
	for _, s := range t.samples {
		timing.Samples = append(timing.Samples, s.times[solver])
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
	if t.worst[0] > 0 {
		result.Timings = append(result.Timings, t.timing(0, r.Reference.Name))
	}
	for i, candidate := range r.Candidates {
		result.Timings = append(result.Timings, t.timing(1+i, candidate.Name))
	}
}
