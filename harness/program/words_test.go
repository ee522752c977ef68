package program

import (
	"slices"
	"testing"
)

func TestWindowsWords(t *testing.T) {
	got, err := splitWords(`C:\Users\O'Neil\a.exe "C:\My Files\" dir\ -cp a;b`, false)
	if want := []string{`C:\Users\O'Neil\a.exe`, `C:\My Files\`, `dir\`, "-cp", "a;b"}; !slices.Equal(got, want) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
