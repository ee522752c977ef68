package harness_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
)

func asSaved(list []int) string {
	text, _ := json.Marshal(list)
	return string(text) + "\n"
}

func TestSaveFirst(t *testing.T) {
	o := fewIn(t.TempDir())
	var early []corpus.Case
	o.Progress = func(p harness.Progress) {
		if p.Minimizing != "" && p.Best.Runs == 0 {
			early = savedCases(t, o.Corpus)
		}
	}
	f := wantMinimal(t, run(t, against(wrongSum), o), harness.WrongAnswer)
	if len(early) != 1 || early[0].Input != asSaved(f.Original) {
		t.Errorf("before minimizing the corpus held %+v, want %v", early, f.Original)
	}
	if c := onlySaved(t, o.Corpus); c.Input != "[0,0,50]\n" || c.Answer != "50\n" || c.Original != asSaved(f.Original) {
		t.Errorf("saved %+v", c)
	}
}

func TestInterruptionKeepsTheBest(t *testing.T) {
	for stopAt := 2; stopAt <= 5; stopAt++ { // the first two failing runs find it and confirm it
		ctx, cancel := context.WithCancel(t.Context())
		var failed [][]int
		o := fewIn(t.TempDir())
		r, err := against(func(list []int) int {
			if triggers(list) {
				if failed = append(failed, list); len(failed) == stopAt {
					cancel()
				}
			}
			return wrongSum(list)
		}).Run(ctx, o)
		cancel()
		f, best := onlyFailure(t, r, harness.WrongAnswer), failed[stopAt-2]
		if !errors.Is(err, context.Canceled) || !slices.Equal(f.Input, best) || f.Expected != sum(best) || onlySaved(t, o.Corpus).Input != asSaved(best) {
			t.Errorf("stopped at %d of %v: error %v, failure %+v", stopAt, failed, err, f)
		}
		wantText(t, f.Notes, "interrupted")
	}
}

func TestAnUnwritableCorpusLosesNoFailure(t *testing.T) {
	o := fewIn(filepath.Join(t.TempDir(), "file"))
	must(t, os.WriteFile(o.Corpus, nil, 0o666))
	r := run(t, against(wrongSum), o)
	if wantText(t, r.Warnings, "could not be saved"); wantMinimal(t, r, harness.WrongAnswer).Path != "" {
		t.Error("the failure claims to be saved")
	}
}

func TestSavedCasesComeFirstAndAreJudgedAfresh(t *testing.T) {
	o := fewIn(t.TempDir())
	path := saveCase(t, o.Corpus, corpus.Case{Input: "[0,0,50]\n", Answer: "-1\n", Answered: true})
	r := run(t, against(wrongSum), o)
	if f := wantMinimal(t, r, harness.WrongAnswer); r.Cases != 0 || r.Replayed != 1 || f.Path != path || f.Origin != nil {
		t.Errorf("%d drawn, %d replayed, failure %+v", r.Cases, r.Replayed, f)
	}
	wantPass(t, run(t, against(sum), o))
	if o.NoReplay = true; run(t, against(sum), o).Replayed != 0 {
		t.Error("NoReplay replayed")
	}
}

func TestASavedCaseOutlivesItsMinimizing(t *testing.T) {
	c, o := against(wrongSum), fewIn(t.TempDir())
	c.Validate = noNegatives
	saveCase(t, o.Corpus, corpus.Case{Input: "[9,8,7,60]\n"})
	if wantMinimal(t, run(t, c, o), harness.WrongAnswer); len(savedCases(t, o.Corpus)) != 2 {
		t.Errorf("saved %+v", savedCases(t, o.Corpus))
	}
}

func TestRunSaysWhatItSkips(t *testing.T) {
	for _, test := range []struct {
		saved   corpus.Case
		skipped string
	}{
		{corpus.Case{Input: "[-1]"}, "a negative number"},
		{corpus.Case{Input: `"text"`}, "cannot unmarshal"},
		{corpus.Case{Input: "[1] [2]"}, "more text follows"},
		{corpus.Case{Input: "[1]", Notes: corpus.Notes{Reference: "old", Generator: "old"}}, "another reference and generator"},
		{corpus.Case{Input: "[1]", Notes: corpus.Notes{Reference: "r", Generator: "old", Unjudged: true}}, "another reference and generator"},
		{corpus.Case{Input: "[1]", Notes: corpus.Notes{Reference: "r", Generator: "old"}}, ""},
		{corpus.Case{Input: "[1]", Notes: corpus.Notes{Reference: "old", Generator: "g"}}, ""},
	} {
		c, o := against(sum), fewIn(t.TempDir())
		c.Validate, c.ReferenceID, c.GenID = noNegatives, "r", "g"
		path := saveCase(t, o.Corpus, test.saved)
		saveCase(t, o.Corpus, corpus.Case{Input: "[1, 2, 3, 4]"})
		r, replayed := run(t, c, o), uint64(2)
		if test.skipped != "" {
			wantText(t, r.Warnings, path, test.skipped)
			replayed--
		}
		if r.Replayed != replayed {
			t.Errorf("%+v: %d replayed, warnings %q", test.saved, r.Replayed, r.Warnings)
		}
	}
}

func TestReplay(t *testing.T) {
	o := fewIn(t.TempDir())
	_, err := against(sum).Replay(t.Context(), o)
	wantText(t, err, "no saved cases")

	saveCase(t, o.Corpus, corpus.Case{Input: "[1,1,70]"})
	for i := range 8 {
		saveCase(t, o.Corpus, corpus.Case{Input: asSaved([]int{i, 9, 60}), Answer: "-1", Answered: true})
	}
	// The saved answers side with the wrong solver, and the reference decides the other case.
	for failures, candidate := range map[int]func([]int) int{8: sum, 1: wrongSum} {
		r, err := against(candidate).Replay(t.Context(), o)
		if err != nil || len(r.Failures) != failures || r.Replayed != 9 || len(savedCases(t, o.Corpus)) != 9 {
			t.Errorf("error %v, %d replayed, %d failures, want %d", err, r.Replayed, len(r.Failures), failures)
		}
	}
}

func TestReplayNamesWhatItCannotRead(t *testing.T) {
	o := fewIn(t.TempDir())
	notes := strings.TrimSuffix(saveCase(t, o.Corpus, corpus.Case{Input: "[1]"}), ".in") + ".json"
	must(t, os.WriteFile(notes, []byte(`{"version": 2}`), 0o666))
	saveCase(t, o.Corpus, corpus.Case{Input: "[1,2]"})
	r, err := against(sum).Replay(t.Context(), o)
	wantText(t, err, "1 of 2")
	if wantText(t, r.Warnings, notes); r.Replayed != 1 {
		t.Errorf("%d replayed", r.Replayed)
	}
}

func TestShrink(t *testing.T) {
	c, o := against(wrongSum), fewIn(t.TempDir())
	_, err := c.Shrink(t.Context(), minimal, o)
	wantText(t, err, "still valid")

	c.Validate = noNegatives
	_, err = c.Shrink(t.Context(), []int{-1, 2, 60}, o)
	wantText(t, err, "not valid: a negative number")

	r, err := c.Shrink(t.Context(), []int{1, 2}, o)
	must(t, err)
	wantPass(t, r)

	r, err = c.Shrink(t.Context(), []int{500, 6, 7, 8, 900}, o)
	must(t, err)
	if f := wantMinimal(t, r, harness.WrongAnswer); f.ValidBy != "validator" || onlySaved(t, o.Corpus).Original != "[500,6,7,8,900]\n" {
		t.Errorf("got %+v", f)
	}
}

func TestShrinkBeyondTheReference(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, hang func()) {
		c := against(sumAfter(func() { panic("boom") }))
		c.Reference, c.Validate = solverOf("naive", sumAfter(hang)), noNegatives
		r, err := c.Shrink(t.Context(), []int{5, 6, 7, 80}, few())
		must(t, err)
		if f := onlyFailure(t, r, harness.RuntimeError); f.Answered || !slices.Equal(f.Input, minimal) {
			t.Errorf("got %+v", f)
		}
		c.Candidates = against(wrongSum).Candidates
		_, err = c.Shrink(t.Context(), minimal, few())
		wantText(t, err, "the reference failed: time-limit")
	})
}
