package reference

import "strings"

const (
	rewriteMaxSteps = 10
	rewriteBudget   = 50_000
)

// Rewrite returns the fewest steps that turn from into to, or -1 if ten are
// not enough. A step replaces one occurrence of a rule's first string by its
// second. It lists every string within reach, nearest first, and gives up,
// with finished false, after 50,000 of them.
func Rewrite(from, to string, rules [][2]string) (steps int, finished bool) {
	distance := map[string]int{from: 0}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		if steps, found := distance[to]; found {
			return steps, true
		}
		text := queue[0]
		if distance[text] == rewriteMaxSteps {
			break
		}
		if len(distance) > rewriteBudget {
			return 0, false
		}
		for _, next := range rewriteOnce(text, rules) {
			if _, seen := distance[next]; !seen {
				distance[next] = distance[text] + 1
				queue = append(queue, next)
			}
		}
	}
	return -1, true
}

// rewriteOnce applies every rule at every position where it fits.
func rewriteOnce(text string, rules [][2]string) []string {
	var results []string
	for _, rule := range rules {
		for at := range len(text) {
			if rest, fits := strings.CutPrefix(text[at:], rule[0]); fits {
				results = append(results, text[:at]+rule[1]+rest)
			}
		}
	}
	return results
}
