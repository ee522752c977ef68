// Package stats sums up a campaign's cases in bounded memory.
package stats

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	maxSamples = 2048
	maxAnswers = 256 // an answer that nearly all cases share is among the first seen
)

// Record is what is kept of a case once its input and outputs are gone.
type Record struct {
	Input, Answer uint64 // fingerprints; 0 if there is none
	Size          int
	Verdict       string // of the first candidate that failed
	Discarded     string // why it was not judged
	Invalid       bool   // it was discarded as not legal
	Unjudged      bool   // it was neither discarded nor run to the end
	Repeated      bool   // its input had passed before
	Printed       bool   // some solver gave an output
	Blank         bool   // the input is a string with nothing but blanks
	Unread        bool   // no solver read it
}

// Cost is what one run of a solver took.
type Cost struct {
	Time   time.Duration
	Memory int64
}

// Sample is one of a few evenly spaced cases.
type Sample struct {
	Size  int
	Costs []Cost
}

// Tally is the sum of many records. Costs are those of the reference, and then of each candidate.
type Tally struct {
	Cases, Judged, Discarded, Invalid, Failing uint64
	FirstDiscard                               string
	// These say that some judged case had an output, an input that was not blank, and a solver that read it.
	AnyPrinted, AnyFilled, AnyRead bool
	LastInput                      uint64
	Changes                        uint64            // inputs that differed from the one before
	Answers                        map[uint64]uint64 // how often each of the first few was given
	Smallest, Largest              int
	Worst                          []Cost
	Samples                        []Sample

	complaints map[string]*complaint // by their words
	distinct   distinctCounter
	thinned    uint // one judged case in 2^thinned is sampled
}

// Distinct counts the different inputs.
func (t *Tally) Distinct() uint64 { return min(t.distinct.count(), t.Cases) }

// Prefetch makes adding these records quicker.
func (t *Tally) Prefetch(records []Record) { t.distinct.prefetch(records) }

// Add counts one case.
func (t *Tally) Add(r *Record, costs []Cost) {
	t.Cases++
	if r.Input != 0 {
		t.distinct.add(r.Input)
		if r.Input != t.LastInput {
			t.Changes++
			t.LastInput = r.Input
		}
	}
	switch {
	case r.Discarded != "":
		t.discard(r)
	case !r.Unjudged:
		t.measure(r, costs)
		t.sample(r, costs)
		t.Judged++
	}
}

func (t *Tally) discard(r *Record) {
	if t.Discarded == 0 {
		t.FirstDiscard = r.Discarded
	}
	t.Discarded++
	if r.Invalid {
		t.Invalid++
		t.noteComplaint(r.Discarded)
	}
}

type complaint struct {
	first string
	count uint64
}

// noteComplaint counts complaints as one if they differ only in their numbers.
func (t *Tally) noteComplaint(text string) {
	const mostComplaints = 64
	words := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
	if t.complaints == nil {
		t.complaints = map[string]*complaint{}
	}
	if known := t.complaints[words]; known != nil {
		known.count++
	} else if len(t.complaints) < mostComplaints {
		t.complaints[words] = &complaint{text, 1}
	}
}

// CommonestComplaint is why most of the invalid inputs were invalid.
func (t *Tally) CommonestComplaint() string {
	var commonest complaint
	for _, c := range t.complaints {
		if c.count > commonest.count || c.count == commonest.count && c.first < commonest.first {
			commonest = *c
		}
	}
	return commonest.first
}

func (t *Tally) measure(r *Record, costs []Cost) {
	if t.Judged == 0 {
		t.Smallest, t.Worst, t.Answers = r.Size, slices.Clone(costs), map[uint64]uint64{}
	}
	t.Smallest, t.Largest = min(t.Smallest, r.Size), max(t.Largest, r.Size)
	t.AnyPrinted = t.AnyPrinted || r.Printed
	t.AnyFilled = t.AnyFilled || !r.Blank
	t.AnyRead = t.AnyRead || !r.Unread
	for i, c := range costs {
		t.Worst[i] = Cost{max(t.Worst[i].Time, c.Time), max(t.Worst[i].Memory, c.Memory)}
	}
	if r.Verdict != "" {
		t.Failing++
	}
	if r.Answer != 0 && (len(t.Answers) < maxAnswers || t.Answers[r.Answer] > 0) {
		t.Answers[r.Answer]++
	}
}

func (t *Tally) sample(r *Record, costs []Cost) {
	if t.Judged&(1<<t.thinned-1) != 0 {
		return
	}
	if len(t.Samples) == maxSamples {
		for i := range maxSamples / 2 {
			t.Samples[i] = t.Samples[2*i]
		}
		t.Samples = t.Samples[:maxSamples/2]
		t.thinned++
	}
	t.Samples = append(t.Samples, Sample{r.Size, slices.Clone(costs)})
}

// EnoughJudged is how many cases make a pass, however many others were not legal.
const EnoughJudged = 50

// Hopeless spares the user a long campaign that is bound to end as an error.
func (t *Tally) Hopeless() bool { return t.Discarded >= 10_000 && t.Judged < EnoughJudged }
