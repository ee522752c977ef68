package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// rewordings turn phrases into the formulas that they mean.
var rewordings = []struct {
	pattern func() *regexp.Regexp
	formula string
}{
	{lazy.Regexp(`(?i)(?:sum of (?:the )?lengths of|total length of)(?: all| the)*(?: strings)? (\S+)`), "sum of |$1|"},
	{lazy.Regexp(`(?i)sum of (?:all |the |values? (?:of )?)*(.{1,20}?)(?: (?:over|across|for|in) (?:all|the|a single|one).{0,30}?)? ` +
		`(?:(?:does|do|will) not exceed|(?:doesn|don|won)'t exceed|is at most|is (?:not|no) (?:greater|more) than)`), "∑($1) <="},
	{lazy.Regexp(`∑\((\S+) and (\S+)\) <= (\S+(?: ?\* ?\S+)?)`), "∑($1) <= $3, ∑($2) <= $3"},
	{lazy.Regexp(`∑\((\S+) and the sum of (\S+)\) <= (\S+(?: ?\* ?\S+)?)`), "∑($1) <= $3, ∑($2) <= $3"},
	{lazy.Regexp(`([A-Za-z]\w*) ?(?:的总和|之和|的和|の総和は) ?(?:不超过|不会超过)`), "∑($1) <="},
	{lazy.Regexp(`(?i)(?:the )?length of (\S+) is`), "|$1| is"},
	{lazy.Regexp(`(\S+) is (?:an integer )?between (\S+) and ([^\s,]+)`), "$2 <= $1 <= $3"},
	{lazy.Regexp(`([A-Za-z]\w*(?:\{[^{}]*\})?) ?∈ ?\[([^,\]]+),([^,\]]+)\]`), "$2 <= $1 <= $3"},
	{lazy.Regexp(`(\S+) (?:is at most|does not exceed)`), "$1 <="},
	{lazy.Regexp(`(\S+) is at least`), "$1 >="},
	{lazy.Regexp(`(\|\S+\|) is`), "$1 ="},
	{lazy.Regexp(`(?i)\(?(?:if|when|for) \(?i ?!= ?j\)?,?(?: then)?`), ""},
}

var (
	// A sentence with one of these holds only in part of the inputs, or says the opposite of its formulas.
	conditional = lazy.Regexp(`(?i)\b(if|unless|when|otherwise|except|exists?|subtask|points|not|no|at least one)\b|\b\d?\d ?%|若|如果|或`)
	// A sentence about the layout ends in a description of its values, which is no constraint.
	description = lazy.Regexp(`(?: — | -+ |, where |,表示|,分别表示|,代表)[^<>]*$`)
	aboutLayout = lazy.Regexp(`(?i)\b(lines?|of them contains|formats?|follows?|multiple test)\b|行|形式`)
	guarantee   = lazy.Regexp(`(?i)guarantee|保证|[<>=]`)
	wordPattern = lazy.Regexp(`\pL+|[<>=∈]`)
)

// fillers are the words that add no constraint to a sentence.
var fillers = strings.Fields(`a all also an and are as at be both by character characters consist consisting consists contains
	each either english every for given graph guaranteed has here holds i in inclusive input inputs integer integers is it j latin letter letters
	number numbers of only or pairwise string strings that the these they undirected value values edges form forms
	对于 的数据 数据 保证 满足 对于全部的测试点 对于所有数据 对于所有测试数据 且 は整数 は整数である 入力はすべて整数 入力は全て整数 入力はすべて整数である 入力は全て整数である`)

// phrases are the ways of saying what no formula does. Each is given the match, and the fields that the sentence names before it.
var phrases = []struct {
	pattern func() *regexp.Regexp
	facts   func(l *layout, match []string, subjects []place) []fact
}{
	{lazy.Regexp(`(?:of|with|has) (?:a )?length (?:between (\S+) and |at (most) |exactly )?([^\s,]+?)[.,]?(?: |$)|长度为 ?(\w+)`), (*layout).length},
	{lazy.Regexp(`(?i)lower ?-?case|小写\S*字母|英小文字`), alphabetOf("a-z")},
	{lazy.Regexp(`(?i)upper ?-?case|大写\S*字母|英大文字`), alphabetOf("A-Z")},
	{lazy.Regexp(`(?i)\bdigits\b`), alphabetOf("0-9")},
	{lazy.Regexp(`(?i)\bbinary string|01 ?串`), alphabetOf("01")},
	{lazy.Regexp(`(?:(?:consist\w*(?: only)? of|is(?: either)?|are(?: either)?)(?: the)?(?: characters)? |∈ ?\{)` +
		`((?:(?:` + member + `)(?:,? (?:and|or) |, ?))+(?:` + member + `))(?:\.?$|[ ),}])`), (*layout).members},
	{lazy.Regexp(`(?i)\b(?:distinct|different)\b|互不相同|两两不同|相異なる`), func(_ *layout, _ []string, subjects []place) []fact { return distinct(subjects) }},
	{lazy.Regexp(`(?i)\bprimes?\b|[质素]数`), prime},
	{lazy.Regexp(`(?i)permutation(?: of [(\d,. \w]+\)?)?|排列`), (*layout).permutation},
	{lazy.Regexp(`(?i)\btree\b|一棵树|木である`), graphThatIs("tree", "")},
	{lazy.Regexp(`(?i)\bsimple\b|(?:no|not (?:contain|have)) (?:self-?)?loops (?:or|and|nor) (?:multi\w*|parallel)[ -]edges|无重边和自环`), graphThatIs("graph", " simple")},
	{lazy.Regexp(`(?i)\bconnected\b|连通|連結`), graphThatIs("graph", " connected")},
}

const member = "`[^`]+`|'[^']+'|\"[^\"]+\"|-?\\d+|[^\\s\\w,]|[A-Za-z]\\b"

var (
	memberPattern = lazy.Regexp(`(?:^|, ?| )(` + member + `)`)
	tuplesDiffer  = lazy.Regexp(`\(([^()]+_i)\) ?!= ?\([^()]+_j\)`)
)

// readSentence returns the facts of a sentence, and whether they are all that it says.
func (l *layout) readSentence(sentence string) (facts []fact, whole bool) {
	text := tuplesDiffer().ReplaceAllString(sentence, "$1 distinct")
	for _, r := range rewordings {
		text = r.pattern().ReplaceAllString(text, r.formula)
	}
	describesLayout := aboutLayout().MatchString(text)
	if describesLayout {
		text = description().ReplaceAllString(text, "")
	}
	unconditional := text
	for _, phrase := range phrases {
		unconditional = phrase.pattern().ReplaceAllString(unconditional, "")
	}
	if conditional().MatchString(unconditional) {
		return nil, false
	}
	chains, rest := l.chains(text)
	if len(chains) > 1 && strings.Contains(rest, " or ") {
		return nil, false
	}
	whole = true
	for _, c := range chains {
		more, ok := l.factsOf(c)
		facts, whole = append(facts, more...), whole && ok
	}
	for _, phrase := range phrases {
		at := phrase.pattern().FindStringIndex(rest)
		if at == nil {
			continue
		}
		subjects := l.subjects(rest[:at[0]])
		if subjects == nil {
			subjects = l.subjects(rest[at[1]:])
		}
		more := phrase.facts(l, phrase.pattern().FindStringSubmatch(rest), subjects)
		facts, whole = append(facts, more...), whole && more != nil
		rest = phrase.pattern().ReplaceAllString(rest, " ")
	}
	return facts, whole && (describesLayout && !guarantee().MatchString(rest) || l.saysNothing(rest))
}

// saysNothing reports whether a text is made of names and fillers.
func (l *layout) saysNothing(text string) bool {
	for _, t := range tokenize(text) {
		if namePattern().MatchString(t.text) && l.nameIn(t) != nil {
			text = text[:t.start] + strings.Repeat(" ", t.end-t.start) + text[t.end:]
		} else if isDigit(t.text[0]) && !strings.HasPrefix(text[t.start:], "100%") {
			return false
		}
	}
	return every(wordPattern().FindAllString(text, -1), func(word string) bool { return slices.Contains(fillers, strings.ToLower(word)) })
}

// subjects returns the fields that a text names, without the counts among them.
func (l *layout) subjects(text string) []place {
	var found []place
	isCounter := counters(l.nodes)
	for _, t := range tokenize(text) {
		name := l.nameIn(t)
		if name == nil || article().MatchString(text[t.start:]) && !strings.HasPrefix(text[t.end:], " is ") {
			continue
		}
		for _, p := range l.named(name) {
			if !isCounter[p.field] && !slices.ContainsFunc(found, func(q place) bool { return q.field == p.field }) {
				found = append(found, p)
			}
		}
	}
	return found
}

// orTexts stands in for a subject that is not named, as in "a string of lowercase letters".
func (l *layout) orTexts(subjects []place) []place {
	if subjects != nil {
		return subjects
	}
	return slices.DeleteFunc(slices.Clone(l.places), func(p place) bool { return !l.seen[p.field].isText })
}

func alphabetOf(letters string) func(*layout, []string, []place) []fact {
	return func(l *layout, _ []string, subjects []place) (facts []fact) {
		for _, p := range l.orTexts(subjects) {
			if v := l.seen[p.field]; v.isText || len(v.tokens) == 0 || letters == "01" {
				facts = append(facts, fact{kind: isText, field: p.field, text: letters})
			}
		}
		return facts
	}
}

// members reads a list of the letters of a string, or of the values that a field may take.
func (l *layout) members(match []string, subjects []place) (facts []fact) {
	var items, quoted []string
	letters := ""
	for _, parts := range memberPattern().FindAllStringSubmatch(match[1], -1) {
		item := parts[1]
		if len(item) > 2 {
			item = strings.Trim(item, "`'\"")
		}
		items, quoted = append(items, item), append(quoted, quote(item))
		for _, letter := range item {
			letters += escapeLetter(letter)
		}
	}
	numeric := every(items, func(item string) bool { _, ok := integer(item); return ok })
	for _, p := range l.orTexts(subjects) {
		v := l.seen[p.field]
		switch {
		case numeric && !v.isText && !strings.HasPrefix(match[0], "consist"):
			facts = append(facts, fact{kind: oneOf, field: p.field, text: strings.Join(items, ",")})
		case every(items, func(item string) bool { return len([]rune(item)) == 1 }):
			facts = append(facts, fact{kind: isText, field: p.field, text: letters})
			if !strings.HasPrefix(match[0], "consist") && !p.letters && (v.greatest == "1" || v.greatest == "") {
				facts = append(facts, fact{kind: atLeast, field: p.field, bound: number(1)}, fact{kind: atMost, field: p.field, bound: number(1)})
			}
		default:
			facts = append(facts, fact{kind: oneOf, field: p.field, text: strings.Join(quoted, ",")})
		}
	}
	return facts
}

func (l *layout) length(match []string, subjects []place) (facts []fact) {
	for _, p := range l.orTexts(subjects) {
		longest := l.knownAt(wholeFormula(match[3]+match[4], l.nameIn), p, false)
		shortest := longest
		if match[1] != "" {
			shortest = l.knownAt(wholeFormula(match[1], l.nameIn), p, false)
		} else if match[2] != "" {
			shortest = number(1)
		}
		if longest == nil || shortest == nil || p.count != nil {
			return nil
		}
		facts = append(facts, fact{kind: isText, field: p.field},
			fact{kind: atLeast, field: p.field, bound: shortest}, fact{kind: atMost, field: p.field, bound: longest})
	}
	return facts
}

func (l *layout) permutation(match []string, subjects []place) (facts []fact) {
	first := 1
	if strings.Contains(match[0], "0") {
		first = 0
	}
	for _, p := range subjects {
		count := p.count
		if count == nil && p.loop() != nil {
			count = p.loop().count
		}
		if count == nil {
			return nil
		}
		facts = append(append(facts, distinct([]place{p})...),
			fact{kind: atLeast, field: p.field, bound: number(first)}, fact{kind: atMost, field: p.field, bound: count.plus(first - 1)})
	}
	return facts
}

func prime(_ *layout, _ []string, subjects []place) []fact {
	if len(subjects) != 1 {
		return nil
	}
	return []fact{{kind: modifier, field: subjects[0].field, text: "prime"}}
}

func graphThatIs(form, property string) func(*layout, []string, []place) []fact {
	return func(l *layout, _ []string, _ []place) []fact {
		for _, ends := range l.edges() {
			if count := ends[0].loop().count; form == "graph" || count.op == "-" {
				return []fact{{kind: modifier, loop: ends[0].loop(), text: graphHead(form, ends) + property}}
			}
		}
		return nil
	}
}

// edges lists the first two values of each table whose rows could be the edges of a graph.
func (l *layout) edges() (tables [][2]place) {
	for i := 1; i < len(l.places); i++ {
		u, v := l.places[i-1], l.places[i]
		isVertex := func(p place) bool { return p.isSingle() && !l.seen[p.field].isText && l.seen[p.field].mostPlaces == 0 }
		if loop := u.loop(); loop != nil && loop.count != nil && len(loop.body) == 1 && u.line.tag == "" &&
			u.line == v.line && u.field == u.line.fields[0] && isVertex(u) && isVertex(v) {
			tables = append(tables, [2]place{u, v})
		}
	}
	return tables
}

func graphHead(form string, ends [2]place) string {
	return form + "(" + ends[0].name + "," + ends[1].name + ")"
}

func quote(token string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(token) + `"`
}
