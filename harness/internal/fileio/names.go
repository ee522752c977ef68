package fileio

import (
	"os"
	"path/filepath"

	"github.com/duipai/duipai/harness/internal/lazy"
)

var (
	inputName  = lazy.Regexp(`(?i)(^|[^a-z])(in|inp|input)([^a-z]|$)|(in|input)\.txt$`)
	sampleName = lazy.Regexp(`(?i)data|test|sample`)
	outputName = lazy.Regexp(`(?i)(^|[^a-z])(out|output|ans|answer|res|result)([^a-z]|$)|out(put)?\.txt$`)
	logName    = lazy.Regexp(`(?i)(^|[^a-z])(log|debug|dbg|err|errors?|stderr|trace|tmp|temp)([^a-z]|$)`)
	textName   = lazy.Regexp(`(?i)\.(in|inp|out|ans|txt|dat)$`)
	// Loaders and interpreters look for these on their own.
	codeName   = lazy.Regexp(`(?i)^[.<]|\.(so[.\d]*|py[cd]?|class|jar|[cm]?js|rb|sh|pl|lua|c|cc|cpp|h|hpp|java|go|rs|exe|dll)$`)
	systemPath = lazy.Regexp(`^/(dev|proc|sys|etc|usr/(lib\w*|share|local)|lib\w*)/|/(site-packages|node_modules|__pycache__)/`)
)

func namedAsInput(path string) bool {
	return inputName().MatchString(filepath.Base(path)) && !namedAsOutput(path)
}
func namedAsSample(path string) bool { return sampleName().MatchString(filepath.Base(path)) }
func namedAsOutput(path string) bool { return outputName().MatchString(filepath.Base(path)) }
func namedAsLog(path string) bool    { return logName().MatchString(filepath.Base(path)) }
func namedAsCode(path string) bool   { return codeName().MatchString(filepath.Base(path)) }

// namedAsText tells a user's input or output from the many files that a runtime opens by absolute paths.
func namedAsText(path string) bool {
	if systemPath().MatchString(path) || namedAsCode(path) {
		return false
	}
	return textName().MatchString(path) || filepath.Ext(path) == "" && (namedAsInput(path) || namedAsOutput(path))
}

// mayProduce reports whether a file's name suggests that it is this role's output.
func (r Role) mayProduce(path string) bool {
	if r == Generator {
		return namedAsInput(path) || namedAsSample(path) && !namedAsOutput(path)
	}
	return namedAsOutput(path)
}

func isRooted(name string) bool {
	return name != "" && (os.IsPathSeparator(name[0]) || filepath.VolumeName(name) != "")
}

func filter(names []string, keep func(string) bool) (kept []string) {
	for _, name := range names {
		if keep(name) {
			kept = append(kept, name)
		}
	}
	return kept
}
