package spec

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen/spec/internal/ctd"
)

// FromCTD translates a validator in the checktestdata language into the text of a spec.
// If any part of it cannot be translated, the error gives name:line and the cause.
func FromCTD(name, validator string) (string, error) {
	text, sources, err := ctd.Translate(validator)
	if err != nil {
		return "", fmt.Errorf("%s:%w", name, err)
	}
	_, err = Parse("", text)
	if err == nil {
		return text, nil
	}
	// The message is ":line:column: cause; hint: ...", about a text that the user has not seen.
	parts := strings.SplitN(err.Error(), ":", 4)
	line, _ := strconv.Atoi(parts[1])
	cause, _, _ := strings.Cut(parts[3], "; hint")
	if line > len(sources) {
		return "", fmt.Errorf("%s:1: the validator reads nothing", name)
	}
	return "", fmt.Errorf("%s:%d: a spec cannot say this:%s", name, sources[line-1], cause)
}
