package project

import (
	"path/filepath"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/gen/spec"
)

// IsCTD reports whether a path names a validator in the checktestdata language.
func IsCTD(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ctd") }

// ReadSpec returns the text of a spec, which for a .ctd validator is its translation.
func ReadSpec(path string) (string, error) {
	text, err := textfile.Read(path)
	if err != nil || !IsCTD(path) {
		return text, err
	}
	return spec.FromCTD(path, text)
}
