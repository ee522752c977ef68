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
	Name        string           `json:"name"`
	Seed        uint64           `json:"seed"`
	Cases       uint64           `json:"cases"`
	Distinct    uint64           `json:"distinct"`
	Discarded   uint64           `json:"discarded"`
	Replayed    uint64           `json:"replayed"`
	Seconds     float64          `json:"seconds"`
	Failures    []jsonFailure    `json:"failures"`
	Leads       []jsonLead       `json:"leads"`
	Solvers     []jsonSolver     `json:"solvers"`
	Coverage    *jsonCoverage    `json:"coverage,omitempty"`
	Submissions []jsonSubmission `json:"submissions,omitempty"`
	Unjudged    *jsonFailure     `json:"unjudged,omitempty"`
	Warnings    []string         `json:"warnings"`
	Error       string           `json:"error,omitempty"`
}

type jsonFailure struct {
	Verdict       harness.Verdict  `json:"verdict"`
	Candidate     string           `json:"candidate"`
	Case          *uint64          `json:"case"`
	Flaky         bool             `json:"flaky"`
	Input         string           `json:"input"`
	Expected      string           `json:"expected"`
	Got           string           `json:"got"`
	Stderr        string           `json:"stderr"`
	Detail        string           `json:"detail"`
	OriginalBytes int              `json:"original_bytes"`
	ShrinkRuns    int              `json:"shrink_runs"`
	ValidBy       string           `json:"valid_by"`
	Path          string           `json:"path"`
	Notes         []string         `json:"notes"`
	Generated     *string          `json:"generated,omitempty"`
	Finding       string           `json:"finding,omitempty"`
	Exchange      string           `json:"exchange,omitempty"`
	Sizes         map[string]int64 `json:"sizes,omitempty"`
	Growth        []jsonTimed      `json:"growth,omitempty"`
}

type jsonLead struct {
	jsonFailure
	Doubt string `json:"doubt"`
}

type jsonSolver struct {
	Name          string  `json:"name"`
	MedianSeconds float64 `json:"median_seconds"`
	WorstSeconds  float64 `json:"worst_seconds"`
	PeakBytes     int64   `json:"peak_bytes"`
}

// JSON writes the document of --json. Trouble, if not nil, becomes its error.
func JSON(w io.Writer, campaigns []Campaign, trouble error) error {
	document := jsonDocument{Version: 1, Campaigns: []jsonCampaign{}, Error: message(trouble)}
	for _, c := range campaigns {
		entry := jsonCampaign{
			Name: c.Name, Seed: c.Seed, Cases: c.Cases, Distinct: c.Distinct, Discarded: c.Discarded, Replayed: c.Replayed,
			Seconds: c.Elapsed.Seconds(), Failures: []jsonFailure{}, Warnings: append(append([]string{}, c.Remarks...), c.Warnings...),
			Leads: []jsonLead{}, Solvers: []jsonSolver{}, Error: message(c.Err), Coverage: coverageJSON(c.Coverage),
		}
		entry.Submissions = submissionsJSON(c.Submissions)
		for _, l := range c.Leads {
			entry.Leads = append(entry.Leads, jsonLead{toJSON(l.Failure), l.Doubt})
		}
		for _, timing := range c.Timings {
			entry.Solvers = append(entry.Solvers, jsonSolver{timing.Solver, timing.Median.Seconds(), timing.Worst.Seconds(), timing.Memory})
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
		Path: f.Path, Notes: append([]string{}, f.Notes...), Generated: f.Generated, Finding: f.Finding, Exchange: f.Exchange, Sizes: sizesJSON(f.Sizes),
	}
	for _, run := range f.Growth {
		entry.Growth = append(entry.Growth, timedJSON(run))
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
