package harness

import (
	"fmt"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/gen"
)

// saveDraft saves a failure before it is minimized. Settle saves what has become of it.
func (r *run[I, O]) saveDraft(f *Failure[I, O]) (settle func()) {
	withdraw := func(bool) {}
	if c, ok := r.encodeCase(f); ok && f.Path == "" {
		path, settleDraft, err := corpus.SaveDraft(r.Corpus, c)
		withdraw = settleDraft
		r.savedAt(f, path, err)
	}
	return func() {
		draft := f.Path
		if gen.Fingerprint(f.Input) != gen.Fingerprint(f.Original) {
			r.save(f, nil)
		}
		withdraw(f.Path != draft)
		switch _, survives := encode(f.Input); {
		case survives || r.Corpus == "":
		case f.Path == "":
			f.Notes = append(f.Notes, "this value does not survive JSON encoding, and is not saved")
		default:
			f.Notes = append(f.Notes, "this value does not survive JSON encoding, so it is saved as its seed and index, which a change to the generator outdates")
		}
	}
}

// save adds a failure to the corpus, or with a cause, an input that could not be judged.
func (r *run[I, O]) save(f *Failure[I, O], unjudged error) {
	c, ok := r.encodeCase(f)
	if !ok {
		return
	}
	if unjudged != nil {
		c.Notes.Unjudged, c.Notes.Verdict, c.Notes.Detail = true, "", unjudged.Error()
	}
	path, _, err := corpus.Save(r.Corpus, c)
	r.savedAt(f, path, err)
}

func (r *run[I, O]) savedAt(f *Failure[I, O], path string, err error) {
	if err != nil {
		r.warnf("the input could not be saved: %v", err)
		return
	}
	f.Path = path
}

// encodeCase returns what the corpus keeps of a failure, if it can keep it.
func (r *run[I, O]) encodeCase(f *Failure[I, O]) (c corpus.Case, ok bool) {
	if r.Corpus == "" {
		return c, false
	}
	c.Notes = corpus.Notes{
		Verdict: string(f.Verdict), Candidate: f.Candidate, Detail: f.Detail, Flaky: f.Flaky, ValidBy: f.ValidBy,
		Origin: (*corpus.Origin)(f.Origin), Reference: r.ReferenceID, Generator: r.GenID,
		ReferenceFiles: r.referenceFiles,
	}
	if c.Input, ok = encode(f.Input); !ok {
		if f.Origin == nil {
			return c, false
		}
		c.Input, c.Notes.Redraw = fmt.Sprintf("%+v\n", *f.Origin), true
		return c, true
	}
	if f.Answered {
		c.Answer, c.Answered = encode(f.Expected)
	}
	if original, survives := encode(f.Original); survives && original != c.Input {
		c.Original = original
	}
	return c, true
}
