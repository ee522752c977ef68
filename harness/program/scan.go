package program

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// A mention is a place where a source opens a file. It may never be reached.
type mention struct {
	names  []string // what the file may be called; none if that is computed
	writes bool
	stream string // "in", "out" or "err", if the file replaces a standard stream
}

const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

var (
	// The digits come first for 1'000'000.
	slashComments = lazy.Regexp(`\b\d[\w']*|` + quoted + `|//.*|/\*(?s:.*?)\*/`)
	hashComments  = lazy.Regexp(`"""(?s:.*?)"""|'''(?s:.*?)'''|` + quoted + `|#.*`)

	opener = lazy.Regexp(`\b(?:([io]?fstream)(?:\s+\w+)?\s*[({]|(freopen|fopen|[oO]pen|[cC]reate|File|FileReader|FileInputStream|` +
		`FileWriter|FileOutputStream|PrintWriter|PrintStream|Paths\.get|Path\.of|Path|[rR]eadFile(?:Sync)?|[wW]riteFile(?:Sync)?|read_to_string|fs::write)\s*\()`)
	writingOpener = lazy.Regexp(`^(?:ofstream|[cC]reate|FileWriter|FileOutputStream|Print\w+|[wW]riteFile\w*|fs::write)$`)
	writingMode   = lazy.Regexp(`^(?:mode\s*=\s*)?["'][wax][bt+]*["']$|\b(?:out|app|O_WRONLY)\b`)
	writingCall   = lazy.Regexp(`(?:Writer|PrintStream|OutputStream|Files\.write\w*)\s*\((?:\s*new)?\s*$`)
	descriptor    = lazy.Regexp(`^(?:\d+|NULL|nullptr|.*fileno\(.*)$`)
	standard      = lazy.Regexp(`\b(?:[sS]td|set)(?i:(in|out|err))\b`)

	operand    = lazy.Regexp(`(?:\b[rf])?(?:` + quoted + `)|[\w.:]+`)
	conversion = lazy.Regexp(`\.c_str\(\)|\b(?:std::)?string\b|^\s*file\s*=`)
	hole       = lazy.Regexp(`\{(\w+)\}`)
)

// scan lists the files that a source may open, outside comments.
func scan(text string, python bool) (mentions []mention) {
	comments := slashComments
	if python {
		comments = hashComments
	}
	text = comments().ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '/' || token[0] == '#' || strings.HasPrefix(token, `"""`) || strings.HasPrefix(token, `'''`) {
			return " "
		}
		return token
	})
	for _, at := range opener().FindAllStringSubmatchIndex(text, 200) {
		function := text[max(at[2], at[4]):max(at[3], at[5])]
		before := text[strings.LastIndexAny(text[:at[0]], ";\n")+1 : at[0]]
		args, after := arguments(text[at[1]:])
		if len(args) == 0 || descriptor().MatchString(args[0]) {
			continue
		}
		m := mention{names: values(text, args[0], 2)}
		m.writes = writingOpener().MatchString(function) || writingCall().MatchString(before) ||
			slices.ContainsFunc(args[1:], writingMode().MatchString) ||
			strings.HasPrefix(after, ".write") || writtenThrough(text, before)
		if function == "freopen" {
			before = args[len(args)-1]
		}
		for _, found := range standard().FindAllStringSubmatch(before, -1) {
			if stream := strings.ToLower(found[1]); (stream != "in") == m.writes {
				m.stream = stream
			}
		}
		mentions = append(mentions, m)
	}
	return mentions
}

var variable = lazy.Regexp(`(\w+)(?:\.|\s*=\s*(?:new\s+)?)$`)

// writtenThrough recognizes fout.open(...), and f = new File(...) where f is then given to a writer.
func writtenThrough(text, before string) bool {
	found := variable().FindStringSubmatch(before)
	if found == nil {
		return false
	}
	name := `\b` + found[1] + `\b`
	return regexp.MustCompile(`\bofstream\s[\w\s,]*` + name + `|(?:Writer|PrintStream|OutputStream|Files\.write\w*)\s*\(\s*` + name + `|` + name + `\.write_text`).MatchString(text)
}

var argumentToken = lazy.Regexp(quoted + `|[(){},]`)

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

// values works out an expression that joins literals, constants and parameters.
func values(text, expression string, depth int) []string {
	var joined []string
	for i, token := range operand().FindAllString(conversion().ReplaceAllString(expression, ""), -1) {
		var parts []string
		switch quote := strings.IndexAny(token, `"'`); {
		case quote < 0:
			parts = lookUp(text, token, depth)
		case token[0] == 'r':
			parts = []string{token[2 : len(token)-1]}
		case token[0] == 'f':
			parts = values(text, hole().ReplaceAllString(token[1:], token[1:2]+" $1 "+token[1:2]), depth)
		default:
			parts = []string{strings.ReplaceAll(token[1:len(token)-1], `\\`, `\`)}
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
		joined = next[:min(len(next), 8)]
	}
	return joined
}

// lookUp finds what a name is defined as, or what is passed for it if it is a first parameter.
func lookUp(text, name string, depth int) (found []string) {
	if depth == 0 || name[0] <= '9' {
		return nil
	}
	name = regexp.QuoteMeta(name)
	definition := regexp.MustCompile(`(?:#\s*define\s+` + name + `[ \t]+|\b` + name + `(?:\[\d*\])?\s*:?=\s*)([^;,\n)=]+)`)
	for _, match := range definition.FindAllStringSubmatch(text, 8) {
		found = append(found, values(text, match[1], depth-1)...)
	}
	header := regexp.MustCompile(`(define\s+)?(\w+)\s*\((?:[\w\s:]*[\s&*])?` + name + `\s*(?:[=:][^()\n]*)?\)`)
	for _, function := range header.FindAllStringSubmatch(text, 8) {
		argument := quoted
		if function[1] != "" { // a macro may make a string of a bare word
			argument += `|\w+`
		}
		for _, match := range regexp.MustCompile(`\b`+function[2]+`\s*\(\s*(`+argument+`)\s*\)`).FindAllStringSubmatch(text, 8) {
			if match[1] != name {
				found = append(found, strings.Trim(match[1], `"'`))
			}
		}
	}
	return slices.DeleteFunc(found, func(value string) bool { return value == "" })
}
