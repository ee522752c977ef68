package input

import (
	"fmt"
	"strings"
	"testing"
)

// checkParses maps each text to its clean form, or to part of its error.
func checkParses[T fmt.Stringer](t *testing.T, parse func(string) (T, error), good, bad map[string]string) {
	t.Helper()
	for text, want := range good {
		if got, err := parse(text); err != nil || got.String() != want {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range bad {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}
