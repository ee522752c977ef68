package program

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// mostValues bounds the guesses at each step of working out a name.
const mostValues = 8

var (
	argumentToken = lazy.Regexp(quoted + `|[(){},]`)
	operand       = lazy.Regexp(`(?:\b[rf])?(?:` + quoted + `)|[\w.:]+`)
	conversion    = lazy.Regexp(`\.c_str\(\)|\.data\(\)|\b(?:std::)?string\b|^\s*file\s*=`)
	formatted     = lazy.Regexp(`^["']([^"']*)(?:%s|\{0?\})([^"']*)["']\s*(?:%|\.format)(.*)`)
	hole          = lazy.Regexp(`\{(\w+)\}`)
)

// arguments splits what follows a call's opening bracket.
func arguments(text string) (args []string, after string) {
	depth, start := 0, 0
	for _, at := range argumentToken().FindAllStringIndex(text[:min(len(text), 1000)], -1) {
		switch token := text[at[0]]; {
		case token == '(' || token == '{':
			depth++
		case token == ',' && depth == 0:
			args, start = append(args, strings.TrimSpace(text[start:at[0]])), at[1]
		case token == ')' || token == '}':
			if depth--; depth < 0 {
				return append(args, strings.TrimSpace(text[start:at[0]])), text[at[1]:]
			}
		}
	}
	return nil, ""
}

// A resolver works out the names of files from a source's text.
type resolver struct {
	text    string
	matches map[string][][]int // by pattern, as the same short names come up again and again
}

func (r resolver) find(pattern string) [][]int {
	if _, done := r.matches[pattern]; !done {
		r.matches[pattern] = regexp.MustCompile(pattern).FindAllStringSubmatchIndex(r.text, -1)
	}
	return r.matches[pattern]
}

func firstFew[T any](all []T) []T { return all[:min(len(all), mostValues)] }

// values works out an expression, at an offset in the text, that joins literals, constants and parameters.
func (r resolver) values(at int, expression string, depth int) []string {
	expression = formatted().ReplaceAllString(expression, `"$1" $3 "$2"`)
	var joined []string
	for i, token := range operand().FindAllString(conversion().ReplaceAllString(expression, ""), -1) {
		var parts []string
		switch quote := strings.IndexAny(token, `"'`); {
		case quote < 0:
			parts = r.lookUp(at, token, depth)
		case token[0] == 'r':
			parts = []string{token[2 : len(token)-1]}
		case token[0] == 'f':
			parts = r.values(at, hole().ReplaceAllString(token[1:], token[1:2]+" $1 "+token[1:2]), depth)
		default:
			parts = []string{strings.ReplaceAll(token[1:len(token)-1], `\\`, `\`)}
		}
		if len(parts) == 0 {
			return nil
		}
		if i == 0 {
			joined = []string{""}
		}
		var next []string
		for _, head := range joined {
			for _, part := range parts {
				next = append(next, head+part)
			}
		}
		joined = firstFew(next)
	}
	return joined
}

// lookUp finds what is passed for a name, and what it is defined as.
func (r resolver) lookUp(at int, name string, depth int) []string {
	if depth == 0 || name[0] <= '9' {
		return nil
	}
	name = regexp.QuoteMeta(name)
	found := r.passed(at, name, depth)
	definitions := r.find(`(?:#\s*define\s+` + name + `[ \t]+|\b` + name + `(?:\[\d*\])?\s*:?=\s*)([^;,\n)=]+)`)
	for _, match := range firstFew(definitions) {
		found = append(found, r.values(match[0], r.text[match[2]:match[3]], depth-1)...)
	}
	return slices.DeleteFunc(found, func(value string) bool { return value == "" })
}

// passed takes a name for a parameter of the nearest function or macro above that has one so named.
// Templates call the parameters of setIn, setOut and setIO alike.
func (r resolver) passed(at int, name string, depth int) (found []string) {
	untyped := `\b(define|def|func|fn|function)\s+(\w+)\s*\(([^()]*,)?\s*` + name + `\b[^()]*\)`
	typed := `(\w+)\s*\(([^();]*,)?[\w\s:]*\w[\s&*]+` + name + `\s*(?:[,=[][^();]*)?\)`
	var header []int
	for _, match := range r.find(untyped + "|" + typed) {
		if match[1] <= at {
			header = match
		}
	}
	if header == nil {
		return nil
	}
	group := func(n int) string { return r.text[max(header[2*n], 0):max(header[2*n+1], 0)] }
	function, position := group(2)+group(4), strings.Count(group(3)+group(5), ",")
	for _, call := range firstFew(r.find(`\b` + function + `\s*\(`)) {
		args, _ := arguments(r.text[call[1]:])
		if position >= len(args) || header[0] <= call[0] && call[0] < header[1] {
			continue
		}
		given := r.values(call[0], args[position], depth-1)
		if len(given) == 0 && group(1) == "define" { // a macro may make a string of a bare word
			given = []string{args[position]}
		}
		found = append(found, given...)
	}
	return found
}
