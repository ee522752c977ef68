package program

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// A mention is a place where a source opens a file. It may never be reached.
type mention struct {
	names    []string // what the file may be called; none if that is computed
	writes   bool
	stream   string // "in", "out" or "err", if the file replaces a standard stream
	optional bool   // the source asks whether the file exists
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
	descriptor    = lazy.Regexp(`^(?:\d+|NULL|nullptr|&mut .*|.*fileno\(.*)$`)
	standard      = lazy.Regexp(`\b(?:[sS]td|set)(?i:(in|out|err))\b`)
)

// Templates look for their author's input file to learn that they are not on a judge, and may then print more.
var existenceTest = lazy.Regexp(`\b(?:exists|existsSync|isfile)\s*\(\s*(` + quoted + `)|(` + quoted + `)\s*\)+\s*\.(?:exists|isFile|is_file)\b`)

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
	names := resolver{text, map[string][][]int{}}
	var optional []string
	for _, test := range existenceTest().FindAllStringSubmatch(text, -1) {
		optional = append(optional, names.values(0, test[1]+test[2], 0)...)
	}
	for _, at := range opener().FindAllStringSubmatchIndex(text, 200) {
		function := text[max(at[2], at[4]):max(at[3], at[5])]
		before := text[strings.LastIndexAny(text[:at[0]], ";\n")+1 : at[0]]
		args, after := arguments(text[at[1]:])
		if len(args) == 0 || descriptor().MatchString(args[0]) || opener().MatchString(args[0]) {
			continue
		}
		m := mention{names: names.values(at[0], args[0], 3)}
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
		m.optional = len(m.names) == 1 && slices.Contains(optional, m.names[0])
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
