package program

import (
	"os"
	"slices"
	"strings"
)

// personalVariables change what a right program prints or may allocate, and no judge sets them.
var personalVariables = []string{
	"FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PY_COLORS", // colours, even in a file
	"_JAVA_OPTIONS", // it overrides the command line, and so the heap's size
}

// inheritedEnvironment is our own, without the user's tastes.
func inheritedEnvironment() []string {
	locale := os.Getenv("LC_ALL")
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(personalVariables, name) || locale != "" && strings.HasPrefix(name, "LC_")
	})
	// Numbers get a decimal point. LC_ALL would override that, so it is passed on as LANG.
	if locale != "" {
		env = append(env, "LANG="+locale)
	}
	return append(env, "LC_NUMERIC=C")
}
