//go:build slow

package spec_test

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/spec"
)

// TestDraftFormats measures the drafter on a file of problems, one JSON object a line, that
// DUIPAI_FORMATS names. With -v it lists each problem that it got wrong.
func TestDraftFormats(t *testing.T) {
	data, err := os.ReadFile(os.Getenv("DUIPAI_FORMATS"))
	if err != nil {
		t.Skip("set DUIPAI_FORMATS to a file of problems")
	}
	total, withFormat, alone := 0, 0, 0
	for line := range strings.Lines(string(data)) {
		var problem struct {
			Problem, Format string
			Samples         []string
		}
		if err := json.Unmarshal([]byte(line), &problem); err != nil {
			t.Fatal(err)
		}
		total++
		if fault := draftFault(t, problem.Format, problem.Samples); fault == "" {
			withFormat++
		} else {
			t.Logf("%s, with its format: %s", problem.Problem, fault)
		}
		if fault := draftFault(t, "", problem.Samples); fault == "" {
			alone++
		} else {
			t.Logf("%s, from samples: %s", problem.Problem, fault)
		}
	}
	t.Logf("of %d problems, %d are right with the format and %d from samples alone", total, withFormat, alone)
	if withFormat*100 < 90*total || alone*100 < 70*total {
		t.Error("want 90% and 70%")
	}
}

// draftFault is empty if the draft reads every sample, and refuses the first when it is cut short or made longer.
func draftFault(t *testing.T, format string, texts []string) string {
	if len(texts) == 0 {
		return "no samples"
	}
	var samples []spec.Sample
	for i, text := range texts {
		samples = append(samples, spec.Sample{Name: strconv.Itoa(i + 1), Text: text})
	}
	text, err := spec.Draft(t.Context(), format, samples)
	if err != nil {
		return err.Error()
	}
	s, err := spec.Parse("draft", text)
	if err != nil {
		return err.Error()
	}
	first := strings.TrimSpace(texts[0])
	shorter := first[:strings.LastIndexAny(first, " \n")+1] + "\n"
	longer := first + "\n" + first[strings.LastIndex(first, "\n")+1:] + "\n"
	for i, input := range append([]string{shorter, longer}, texts...) {
		if _, complaint, _ := s.Validate(t.Context(), input); (complaint == "") != (i >= 2) {
			return "it misjudges an input: " + strconv.Quote(text)
		}
	}
	return ""
}
