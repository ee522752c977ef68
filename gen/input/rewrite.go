package input

import (
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	rewriteMaxRules = 6
	// RewriteMaxLength is the most characters in any string of a [Rewrite].
	RewriteMaxLength = 20
)

// Rewrite asks for the fewest steps from From to To, where a step replaces one
// occurrence of a rule's first string by its second.
type Rewrite struct {
	From, To string
	Rules    [][2]string
}

// ParseRewrite reads the start and the target, and then up to six rules, one
// pair of strings a line. A string is 1 to 20 printable ASCII characters.
func ParseRewrite(text string) (Rewrite, error) { return parse(text, readRewrite) }

func readRewrite(words *wordReader) Rewrite {
	var pairs [][2]string
	lastLine := -1
	for word := words.next(); word != ""; word = words.next() {
		if words.line == lastLine {
			words.failf("a line holds two strings, and %.24q is a third", word)
		}
		if len(pairs) > rewriteMaxRules {
			words.failf("there are more than %d rules", rewriteMaxRules)
		}
		lastLine = words.line
		first := *words
		second := words.next()
		if second == "" || words.line != lastLine {
			first.failf("%.24q needs a second string on its line", word)
		}
		checkRewriteString(&first, word)
		checkRewriteString(words, second)
		pairs = append(pairs, [2]string{word, second})
	}
	if len(pairs) == 0 {
		words.failf("the input ends before the start and the target")
	}
	return Rewrite{From: pairs[0][0], To: pairs[0][1], Rules: pairs[1:]}
}

func checkRewriteString(at *wordReader, word string) {
	if strings.ContainsFunc(word, func(c rune) bool { return c < '!' || c > '~' }) {
		at.failf("%.24q is not printable ASCII", word)
	}
	if len(word) > RewriteMaxLength {
		at.failf("a string has at most %d characters, not %d", RewriteMaxLength, len(word))
	}
}

// String returns the input as the contest writes it.
func (r Rewrite) String() string {
	var text strings.Builder
	text.WriteString(r.From + " " + r.To + "\n")
	for _, rule := range r.Rules {
		text.WriteString(rule[0] + " " + rule[1] + "\n")
	}
	return text.String()
}

// GenRewrite generates [Rewrite] values with at least one rule, and with From
// different from To.
func GenRewrite() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Rewrite {
		alphabets := [...]string{"ab", "abc", "abcd", "abcdefgh", "aA1(+)"}
		d := rewriteDraw{s: s, alphabet: alphabets[s.Weighted(3, 5, 5, 2, 1)], side: 3}
		if s.Chance(0.1) {
			d.side = s.Limit(6, RewriteMaxLength)
		}
		// Rules that lengthen a string multiply what the naive solver must list.
		d.grows = s.Chance(0.3)
		longest := s.Limit(12, RewriteMaxLength)
		if d.grows {
			longest = s.Limit(6, RewriteMaxLength)
		}
		shortest := 1
		if s.Chance(0.6) {
			shortest = (longest + 1) / 2
		}
		r := Rewrite{From: d.word(shortest, longest)}
		d.sources = []string{r.From}
		// So do rules for single letters, which fit all over a long string.
		d.singles = 1
		if len(r.From) <= longest/2 {
			d.singles = rewriteMaxRules
		} else if s.Chance(0.3) {
			d.singles = 2
		}
		r.Rules = gen.List(s, 1, rewriteMaxRules, func(int) [2]string { return d.rule() })
		r.To = d.target(r)
		return r
	})
}

// rewriteDraw is the settings of one generated case.
type rewriteDraw struct {
	s        *gen.Source
	alphabet string
	side     int      // the most letters on a side of a rule
	grows    bool     // whether a rule may lengthen a string
	singles  int      // how many more rules may have one letter on the left
	sources  []string // text that a rule may find: the start, and earlier right sides
}

func (d *rewriteDraw) letter(int) byte { return d.alphabet[d.s.Uniform(0, len(d.alphabet)-1)] }

func (d *rewriteDraw) word(shortest, longest int) string {
	return string(gen.List(d.s, shortest, longest, d.letter))
}

// rule mostly takes its left side from text that occurs, so that it applies.
func (d *rewriteDraw) rule() [2]string {
	fewest := 1
	if d.singles <= 0 {
		fewest = 2
	}
	left := d.word(fewest, max(fewest, d.side))
	if d.s.Chance(0.7) {
		source := d.sources[d.s.Uniform(0, len(d.sources)-1)]
		if len(source) >= len(left) {
			left = source[d.s.Uniform(0, len(source)-len(left)):][:len(left)]
		}
	}
	if len(left) == 1 {
		d.singles--
	}
	shortest, longest := 1, len(left)
	if d.s.Chance(0.5) {
		shortest = longest
	}
	if d.grows && d.s.Chance(0.4) {
		longest = max(longest, d.side)
	}
	right := d.word(shortest, longest)
	if right == left && d.s.Chance(0.9) {
		right = d.other(right)
	}
	d.sources = append(d.sources, right)
	return [2]string{left, right}
}

// other returns word with its last letter changed.
func (d *rewriteDraw) other(word string) string {
	last := len(word) - 1
	next := (strings.IndexByte(d.alphabet, word[last]) + 1) % len(d.alphabet)
	return word[:last] + d.alphabet[next:next+1]
}

// target is mostly the end of a walk from the start, since a random string is
// nearly always out of reach. Some are one letter off such an end.
func (d *rewriteDraw) target(r Rewrite) string {
	var to string
	switch d.s.Weighted(1, 16, 3) {
	case 0:
		to = d.word(1, d.s.Limit(8, RewriteMaxLength))
	case 1:
		to = d.walk(r)
	default:
		letters := []byte(d.walk(r))
		letters[d.s.Uniform(0, len(letters)-1)] = d.letter(0)
		to = string(letters)
	}
	if to == r.From {
		return d.other(to)
	}
	return to
}

// walk takes up to 14 random steps. It shuns the strings that it could have
// reached sooner, so that it has few short cuts and ends on either side of the
// limit of ten.
func (d *rewriteDraw) walk(r Rewrite) string {
	text, passed := r.From, map[string]bool{r.From: true}
	steps := d.s.Uniform(1, 14)
	gen.List(d.s, steps, steps, func(int) bool {
		var choices []string
		for _, next := range r.stepsFrom(text) {
			if !passed[next] && len(next) <= d.s.Limit(RewriteMaxLength, RewriteMaxLength) {
				passed[next] = true
				choices = append(choices, next)
			}
		}
		if len(choices) > 0 {
			text = choices[d.s.Uniform(0, len(choices)-1)]
		}
		return true
	})
	return text
}

// stepsFrom lists what one step can make of text.
func (r Rewrite) stepsFrom(text string) []string {
	var results []string
	for at := range len(text) {
		for _, rule := range r.Rules {
			if strings.HasPrefix(text[at:], rule[0]) {
				results = append(results, text[:at]+rule[1]+text[at+len(rule[0]):])
			}
		}
	}
	return results
}
