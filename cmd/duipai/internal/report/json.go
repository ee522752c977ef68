package report

import (
	"encoding/json"
	"io"

	"github.com/duipai/duipai/harness"
)

type jsonDocument struct {
	Version   int            `json:"version"`
	Campaigns []jsonCampaign `json:"campaigns"`
	Error     string         `json:"error,omitempty"`
}

type jsonCampaign struct {
	Name      string        `json:"name"`
	Seed      uint64        `json:"seed"`
	Cases     uint64        `json:"cases"`
	Distinct  uint64        `json:"distinct"`
	Discarded uint64        `json:"discarded"`
	Replayed  uint64        `json:"replayed"`
	Seconds   float64       `json:"seconds"`
	Failures  []jsonFailure `json:"failures"`
	Unjudged  *jsonFailure  `json:"unjudged,omitempty"`
	Warnings  []string      `json:"warnings"`
	Error     string        `json:"error,omitempty"`
}

type jsonFailure struct {
	Verdict       harness.Verdict `json:"verdict"`
	Candidate     string          `json:"candidate"`
	Case          *uint64         `json:"case"`
	Flaky         bool            `json:"flaky"`
	Input         string          `json:"input"`
	Expected      string          `json:"expected"`
	Got           string          `json:"got"`
	Stderr        string          `json:"stderr"`
	Detail        string          `json:"detail"`
	OriginalBytes int             `json:"original_bytes"`
	ShrinkRuns    int             `json:"shrink_runs"`
	ValidBy       string          `json:"valid_by"`
	Path          string          `json:"path"`
	Notes         []string        `json:"notes"`
}

// JSON writes the document of --json. Trouble, if not nil, becomes its error.
func JSON(w io.Writer, campaigns []Campaign, trouble error) error {
	document := jsonDocument{Version: 1, Campaigns: []jsonCampaign{}, Error: message(trouble)}
	for _, c := range campaigns {
		entry := jsonCampaign{
			Name: c.Name, Seed: c.Seed, Cases: c.Cases, Distinct: c.Distinct, Discarded: c.Discarded, Replayed: c.Replayed,
			Seconds: c.Elapsed.Seconds(), Failures: []jsonFailure{}, Warnings: append(append([]string{}, c.Remarks...), c.Warnings...),
			Error: message(c.Err),
		}
		for _, f := range c.Failures {
			entry.Failures = append(entry.Failures, toJSON(f))
		}
		if c.Unjudged != nil {
			entry.Unjudged = new(toJSON(*c.Unjudged))
		}
		document.Campaigns = append(document.Campaigns, entry)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

func toJSON(f failure) jsonFailure {
	entry := jsonFailure{
		Verdict: f.Verdict, Candidate: f.Candidate, Flaky: f.Flaky, Input: f.Input, Expected: f.Expected, Got: f.Output,
		Stderr: f.Stderr, Detail: f.Detail, OriginalBytes: len(f.Original), ShrinkRuns: f.ShrinkRuns, ValidBy: f.ValidBy,
		Path: f.Path, Notes: append([]string{}, f.Notes...),
	}
	if f.Origin != nil {
		entry.Case = &f.Origin.Index
	}
	return entry
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
