package program

import (
	"testing"

	"github.com/duipai/duipai/harness/internal/runner"
)

func TestAnAbortOnWindowsIsNoRejection(t *testing.T) {
	validator := &Program{source: Source{Text: "val.cpp", Role: Validator}}
	for stderr, aborted := range map[string]bool{
		"FAIL Integer 0 violates the range [1, 9] (stdin, line 1)":                         false,
		"Assertion failed: n > 0, file val.cpp, line 7":                                    true,
		"terminate called after throwing an instance of 'std::out_of_range'":               true,
		"\r\nThis application has requested the Runtime to terminate it in an unusual way": true,
	} {
		var end runner.Ending
		end.Status, end.Verdict, end.Stderr = testlibFails, "runtime-error", stderr
		complaint, err := validator.validity(Testlib, end, "windows")
		if (err != nil) != aborted || (complaint == "") != aborted {
			t.Errorf("%q: got %q, %v", stderr, complaint, err)
		}
	}
}
