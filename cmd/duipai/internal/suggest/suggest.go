// Package suggest corrects mistyped names.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest asks about the name nearest to a mistyped one, or if none is near, returns otherwise.
func Nearest(typed string, names []string, otherwise string) string {
	nearest := 1 + min(3, (len(typed)+1)/2)
	for _, name := range names {
		distance := levenshtein.ComputeDistance(strings.ToLower(typed), name)
		if len(typed) >= 3 && strings.HasPrefix(strings.TrimLeft(name, "-"), strings.TrimLeft(typed, "-")) {
			distance = 1
		}
		if distance < nearest {
			nearest, otherwise = distance, fmt.Sprintf("did you mean %s?", name)
		}
	}
	return otherwise
}
