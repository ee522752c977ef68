package program_test

import (
	"path/filepath"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

func TestASlowFirstRunIsNoTimeLimit(t *testing.T) {
	t.Parallel()
	w := open(t, tight)
	campaign := harness.Campaign[string, string]{
		Gen:        gen.Element("1", "2", "3"),
		Reference:  zoo(t, w, program.Reference, "copy").Solver(),
		Candidates: []harness.Solver[string, string]{zoo(t, w, program.Candidate, "slow-once '"+filepath.Join(t.TempDir(), "ran")+"'").Solver()},
	}
	result, err := campaign.Run(t.Context(), harness.Options{Cases: 10, Jobs: 2, TimeLimit: 3 * hasty})
	if err != nil || len(result.Failures) > 0 || result.Cases != 10 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestBrokenSupportIsNotTheCandidatesFault(t *testing.T) {
	t.Parallel()
	w := open(t, tight)
	right := zoo(t, w, program.Candidate, "copy").Solver()
	campaign := harness.Campaign[string, string]{
		Gen:        gen.Element("input"),
		Reference:  zoo(t, w, program.Reference, "segfault").Solver(),
		Candidates: []harness.Solver[string, string]{right},
	}
	options := harness.Options{Cases: 5, TimeLimit: patient, Corpus: t.TempDir()}
	result, err := campaign.Run(t.Context(), options)
	wantError(t, err, "SIGSEGV")
	if len(result.Failures) > 0 || result.Unjudged == nil || result.Unjudged.Input != "input" {
		t.Errorf("got %+v", result)
	}

	campaign.Reference, options.Corpus = right, ""
	campaign.Gen = build(t, w, program.Source{Text: "gen", Dir: folderOf(t, "gen", "#!/bin/sh\nexit 9"), Role: program.Generator}).Generator()
	_, err = campaign.Run(t.Context(), options)
	wantError(t, err, "the generator gen failed: exit status 9; its last argument was the seed")

	campaign.Gen = build(t, w, program.Source{Text: "gen", Dir: folderOf(t, "gen", "#!/bin/sh\necho 1 >data.in; echo 2 >data.ans"), Role: program.Generator}).Generator()
	options.Cases = 100
	_, err = campaign.Run(t.Context(), options)
	wantError(t, err, "every case was the same input")
}
