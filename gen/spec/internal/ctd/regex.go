package ctd

import (
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// piece is a run of letters from one alphabet.
type piece struct {
	letters     []rune
	least, most int
}

// pattern is one of the alternatives of a regular expression.
type pattern []piece

const (
	maxPatterns = 32
	// longestRun stands for the length that * and + leave open.
	longestRun = 1_000_000
)

// regexReader is our own because package regexp allows no count above 1000, and strings are longer than that.
type regexReader struct {
	text  string
	line  int
	depth int
}

func readRegex(line int, text string) []pattern {
	r := regexReader{text: text, line: line}
	patterns := r.alternatives()
	if r.text != "" {
		r.refuse("has an unmatched parenthesis")
	}
	return patterns
}

func (r *regexReader) refuse(cause string) { refuse(r.line, "this REGEX %s", cause) }

func (r *regexReader) take(prefix string) (found bool) {
	r.text, found = strings.CutPrefix(r.text, prefix)
	return found
}

func (r *regexReader) alternatives() (all []pattern) {
	for more := true; more; more = r.take("|") {
		sequences := []pattern{nil}
		for r.text != "" && r.text[0] != '|' && r.text[0] != ')' {
			var longer []pattern
			for _, next := range r.repeated() {
				for _, start := range sequences {
					longer = append(longer, slices.Concat(start, next))
				}
			}
			sequences = longer
			if len(all)+len(sequences) > maxPatterns || len(sequences[0]) > maxExpressionBytes {
				r.refuse("is too long, or has too many alternatives")
			}
		}
		all = append(all, sequences...)
	}
	return all
}

var (
	quantifier = lazy.Regexp(`^(?:[?*+]|\{(\d{1,8})(,?)(\d{0,8})\})`)
	oneLetter  = lazy.Regexp(`^(?s:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|.)`)
)

func (r *regexReader) repeated() []pattern {
	patterns := r.atom()
	parts := quantifier().FindStringSubmatch(r.text)
	if parts == nil {
		return patterns
	}
	r.text = r.text[len(parts[0]):]
	least, _ := strconv.Atoi(parts[1])
	most, _ := strconv.Atoi(parts[3])
	switch {
	case parts[0] == "?":
		most = 1
	case parts[0] == "+":
		least, most = 1, longestRun
	case parts[0] == "*" || parts[2] != "" && parts[3] == "":
		most = longestRun
	case parts[2] == "":
		most = least
	}
	var letters []rune
	for _, p := range patterns {
		if len(p) == 1 && p[0].least == 1 && p[0].most == 1 {
			letters = append(letters, p[0].letters...)
		} else if parts[0] == "?" {
			return append(patterns, nil)
		} else {
			r.refuse("repeats a group, which a spec's strings cannot")
		}
	}
	slices.Sort(letters)
	return []pattern{{{slices.Compact(letters), least, most}}}
}

func (r *regexReader) atom() []pattern {
	if r.take("(") {
		r.depth++
		if r.depth > maxNesting {
			r.refuse("nests too deeply")
		}
		patterns := r.alternatives()
		if !r.take(")") {
			r.refuse("has an unmatched parenthesis")
		}
		r.depth--
		return patterns
	}
	text := oneLetter().FindString(r.text)
	r.text = r.text[len(text):]
	class, err := syntax.Parse(text, syntax.Perl|syntax.DotNL)
	if err != nil {
		r.refuse("cannot be read: " + err.Error())
	}
	ranges := class.Rune
	if class.Op == syntax.OpLiteral {
		ranges = []rune{class.Rune[0], class.Rune[0]}
		if class.Flags&syntax.FoldCase != 0 { // how the parser keeps a class such as [Aa]
			ranges = append(ranges, unicode.ToLower(class.Rune[0]), unicode.ToLower(class.Rune[0]))
		}
	}
	if len(ranges) == 0 || ranges[0] <= ' ' || ranges[len(ranges)-1] > '~' {
		r.refuse("can match a blank, or more than ASCII letters and marks; a spec's string is one token")
	}
	var letters []rune
	for bounds := range slices.Chunk(ranges, 2) {
		for letter := bounds[0]; letter <= bounds[1]; letter++ {
			letters = append(letters, letter)
		}
	}
	return []pattern{{{letters, 1, 1}}}
}

// words lists all that the patterns match, or returns nil if that is more than a few.
func words(patterns []pattern) (all []string) {
	for _, p := range patterns {
		starts := []string{""}
		for _, each := range p {
			if each.least != 1 || each.most != 1 || len(all)+len(starts)*len(each.letters) > maxPatterns {
				return nil
			}
			var longer []string
			for _, start := range starts {
				for _, letter := range each.letters {
					longer = append(longer, start+string(letter))
				}
			}
			starts = longer
		}
		all = append(all, starts...)
	}
	return all
}

func (p pattern) String() string {
	var text strings.Builder
	for _, each := range p {
		text.WriteString(alphabet(each.letters))
		switch {
		case each.least != each.most:
			text.WriteString("{" + strconv.Itoa(each.least) + ".." + integer(int64(each.most)).text + "}")
		case each.most != 1 || len(p) == 1:
			text.WriteString("{" + strconv.Itoa(each.most) + "}")
		}
	}
	return text.String()
}

// alphabet writes sorted letters, with runs of letters and digits as ranges.
func alphabet(letters []rune) string {
	isPlain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	text := "["
	for i := 0; i < len(letters); i++ {
		last := i
		for last+1 < len(letters) && letters[last+1] == letters[last]+1 && isPlain(letters[last]) && isPlain(letters[last+1]) {
			last++
		}
		switch {
		case last > i+2:
			text, i = text+string(letters[i])+"-"+string(letters[last]), last
		case strings.ContainsRune(`]\-|,/;'"~`, letters[i]):
			text += `\` + string(letters[i])
		default:
			text += string(letters[i])
		}
	}
	return text + "]"
}
