package draft

import (
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

var notInName = lazy.Regexp(`[^\pL\d]`)

// nameFields gives every field a name of its own, from the statement where that has one.
func nameFields(nodes []*node, seen map[*field]*values) {
	all, isCounter := places(nodes), counters(nodes)
	taken := map[string]bool{"": true, "and": true, "or": true, "not": true}
	claim := func(f *field, wishes ...string) {
		free := slices.IndexFunc(wishes, func(name string) bool { return !taken[name] })
		f.name = wishes[max(free, 0)]
		for i := 2; taken[f.name]; i++ {
			f.name = wishes[0] + strconv.Itoa(i)
		}
		taken[f.name] = true
	}
	for _, p := range all {
		if name := notInName().ReplaceAllString(p.base+p.sub, ""); p.base != "" {
			claim(p.field, name)
		}
	}
	for i, p := range all {
		countsCases := i == 0 && len(nodes) == 2 && len(nodes[1].body) > 1 && len(p.line.fields) == 1
		switch {
		case p.base != "":
		case isCounter[p.field] && countsCases:
			claim(p.field, "t")
		case isCounter[p.field]:
			claim(p.field, "n", "m", "k", "q")
		case seen[p.field].isText:
			claim(p.field, "s", "w")
		default:
			claim(p.field, strings.Split("abcdefghpruvxyz", "")...)
		}
	}
}

// mention is a name that a statement's prose uses.
type mention struct {
	base, sub string
	indexed   bool
	limited   bool // it stands in a formula
}

var (
	flatSeries = lazy.Regexp(`\b([A-Za-z])(?:_\{?)?1\}?\s*,\s*(?:[A-Za-z][_{]*2\}?\s*,\s*)?\.\.\.`)
	flatIndex  = lazy.Regexp(`^([A-Za-z])(i|j|ij)$`)
	shortName  = lazy.Regexp(`^([A-Za-z\p{Greek}])(\d?)$`)
	article    = lazy.Regexp(`^[aAI] ([a-z]{2}|$)`)
	ordinal    = lazy.Regexp(`^\w-?th\b|^\w\.\w\.`)
)

// mentions lists the names in prose, in the order in which they first appear.
func mentions(sentences []string) []mention {
	var all []mention
	series := map[string]bool{}
	for _, parts := range flatSeries().FindAllStringSubmatch(strings.Join(sentences, "\n"), -1) {
		series[parts[1]] = true
	}
	for _, sentence := range sentences {
		tokens := tokenize(sentence)
		for i, t := range tokens {
			m, ok := mentionOf(t, series)
			quoted := i > 0 && strings.Contains("`'\"", tokens[i-1].text)
			if !ok || quoted || article().MatchString(sentence[t.start:]) || ordinal().MatchString(sentence[t.start:]) {
				continue
			}
			at := slices.IndexFunc(all, func(other mention) bool { return other.base == m.base && other.sub == m.sub })
			if at < 0 {
				at, all = len(all), append(all, m)
			}
			near := tokens[max(i-1, 0):min(i+2, len(tokens))]
			all[at].indexed = all[at].indexed || m.indexed
			all[at].limited = all[at].limited || slices.ContainsFunc(near, func(t token) bool { return slices.Contains(relations, t.text) })
		}
	}
	return all
}

func mentionOf(t token, series map[string]bool) (m mention, ok bool) {
	if parts := flatIndex().FindStringSubmatch(t.text); parts != nil {
		t.text, t.sub = parts[1], parts[2]
	}
	if parts := shortName().FindStringSubmatch(t.text); parts != nil {
		t.text, t.sub = parts[1], parts[2]+t.sub
	} else if t.sub == "" {
		return m, false
	}
	if _, numbered := integer(t.sub); numbered && !series[t.text] {
		return mention{base: t.text, sub: t.sub}, true
	}
	return mention{base: t.text, indexed: t.sub != ""}, t.text != "i" && t.text != "j"
}

// nameFromProse pairs the fields of a layout with the names that a statement mentions. Prose introduces
// values in the order of the input, so this is the best alignment of the two lists.
func nameFromProse(nodes []*node, samples []cursor, names []mention) {
	all, m := places(nodes), newMatcher()
	m.readAll(nodes, samples)
	isText := map[*field]bool{}
	for _, p := range all {
		isText[p.field] = summarize(p.field, m.fields[p.field]).isText
	}
	// best[i][j] is the score of pairing all[i:] with names[j:].
	best := make([][]int, len(all)+1)
	for i := range best {
		best[i] = make([]int, len(names)+1)
	}
	for i := len(all) - 1; i >= 0; i-- {
		for j := len(names) - 1; j >= 0; j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+likeness(all[i], isText[all[i].field], names[j]))
		}
	}
	for i, j := 0, 0; i < len(all) && j < len(names); {
		score := likeness(all[i], isText[all[i].field], names[j])
		switch {
		case score > 0 && best[i][j] == best[i+1][j+1]+score:
			all[i].base, all[i].sub = names[j].base, names[j].sub
			i, j = i+1, j+1
		case best[i][j] == best[i][j+1]:
			j++
		default:
			i++
		}
	}
}

func likeness(p place, isText bool, m mention) int {
	score := 2
	switch {
	case isText && m.limited:
		return 0
	case m.indexed && p.count == nil && p.loop() == nil:
		score = 1
	case !m.indexed && p.count != nil:
		score = 1
	case m.indexed && p.count != nil:
		score = 4
	}
	if m.limited {
		score++
	}
	return score
}

// formatMentions lists the names of a format block that could not be used as it stands.
func formatMentions(block []formatLine) []mention {
	var all []mention
	for _, a := range slices.Concat(block...) {
		if a.base != "" && !slices.ContainsFunc(all, func(m mention) bool { return m.base == a.base }) {
			all = append(all, mention{base: a.base, indexed: a.sub != ""})
		}
	}
	return all
}
