package harness

import (
	"fmt"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/values"
)

// store saves a campaign's failures in its corpus, if it has one.
type store[I, O any] struct {
	folder               string
	reference, generator string
	referenceFiles       map[string]string // as corpus.Notes has them
	sharedIn             func(I) []any
	warnf                func(format string, args ...any)
}

// encode reports whether an input survives. One that points to a shared object would come back with a copy of it.
func (s *store[I, O]) encode(input I) (text string, survives bool) {
	if s.sharedIn(input) != nil {
		return "", false
	}
	return values.Encode(input)
}

// saveDraft saves a failure before it is minimized. The function that it returns saves what has become of it.
func (s *store[I, O]) saveDraft(f *Failure[I, O]) (saveFinal func()) {
	withdraw := func(bool) {}
	if c, ok := s.encodeCase(f); ok && f.Path == "" {
		path, settleDraft, err := corpus.SaveDraft(s.folder, c)
		withdraw = settleDraft
		s.savedAt(f, path, err)
	}
	return func() {
		draft := f.Path
		if gen.Fingerprint(f.Input) != gen.Fingerprint(f.Original) {
			s.save(f, nil)
		}
		withdraw(f.Path != draft)
		switch _, survives := s.encode(f.Input); {
		case survives || s.folder == "":
		case f.Path == "":
			f.Notes = append(f.Notes, "this value does not survive JSON encoding, and is not saved")
		default:
			f.Notes = append(f.Notes, "this value does not survive JSON encoding, so it is saved as its seed and index, which a change to the generator outdates")
		}
	}
}

// save adds a failure to the corpus, or with a cause, an input that could not be judged.
func (s *store[I, O]) save(f *Failure[I, O], unjudged error) {
	c, ok := s.encodeCase(f)
	if !ok {
		return
	}
	if unjudged != nil {
		c.Notes.Unjudged, c.Notes.Verdict, c.Notes.Detail = true, "", unjudged.Error()
	}
	path, _, err := corpus.Save(s.folder, c)
	s.savedAt(f, path, err)
}

func (s *store[I, O]) savedAt(f *Failure[I, O], path string, err error) {
	if err != nil {
		s.warnf("the input could not be saved: %v", err)
		return
	}
	f.Path = path
}

// encodeCase returns what the corpus keeps of a failure, if it can keep it.
func (s *store[I, O]) encodeCase(f *Failure[I, O]) (c corpus.Case, ok bool) {
	if s.folder == "" {
		return c, false
	}
	c.Notes = corpus.Notes{
		Verdict: string(f.Verdict), Candidate: f.Candidate, Detail: f.Detail, Flaky: f.Flaky, ValidBy: f.ValidBy,
		Origin: (*corpus.Origin)(f.Origin), Reference: s.reference, Generator: s.generator,
		ReferenceFiles: s.referenceFiles, Alone: f.Alone, Sanitized: f.Sanitized,
	}
	c.Input, ok = s.encode(f.Input)
	if !ok {
		if f.Origin == nil {
			return c, false
		}
		c.Input, c.Notes.Redraw = fmt.Sprintf("%+v\n", *f.Origin), true
		return c, true
	}
	if f.Answered {
		c.Answer, c.Answered = values.Encode(f.Expected)
	}
	if original, survives := values.Encode(f.Original); survives && original != c.Input {
		c.Original = original
	}
	return c, true
}
