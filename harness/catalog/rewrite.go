package catalog

import (
	"strconv"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

const rewriteManual = `A rule X Y replaces one occurrence of X, anywhere, by Y. Rules work one way and
may be used again. Find the fewest steps that turn A into B.

Input: A B on one line, then up to 6 rules, one a line. Each string is 1 to 20
printable ASCII characters, with no spaces.
Output: the number of steps if it is at most 10, or else NO ANSWER!

Overlapping occurrences each count, and rules may repeat. If A equals B the
answer is 0. Strings on the way may be longer than 20. The contest leaves those
two points open, so no generated or minimized input depends on them, and each
has a rule. The naive solver declines an input after 50,000 strings; the
bidirectional one after keeping 1.5 million or trying 12 million.
`

func rewriteAnswer(steps int) string {
	if steps < 0 {
		return "NO ANSWER!\n"
	}
	return strconv.Itoa(steps) + "\n"
}

// rewriteFair reports whether every reading of the statement gives r one answer.
func rewriteFair(r input.Rewrite) bool {
	if r.From == r.To || len(r.Rules) == 0 {
		return false
	}
	steps, finished := optimized.RewriteBidirectional(r.From, r.To, r.Rules)
	if !finished || steps < 0 {
		return finished // a limit on length cannot open a way
	}
	capped, finished := optimized.RewriteWithin(r.From, r.To, r.Rules, input.RewriteMaxLength)
	return finished && capped == steps
}
