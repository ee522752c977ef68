package draft

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// values sums up what the samples hold for one field.
type values struct {
	sightings []sighting
	tokens    []string
	isText    bool
	// The least and the greatest number as they were written, or for a text, length.
	least, greatest          string
	fewestPlaces, mostPlaces int
	// A number may turn out to be a string of digits, so these are known for every field.
	shortest, longest, letters string
}

var decimalPattern = lazy.Regexp(`^(?:0|-?[1-9]\d*|-0)\.(\d{1,17})$`)

func summarize(f *field, sightings []sighting) *values {
	v := &values{sightings: sightings, isText: f.letters, fewestPlaces: math.MaxInt}
	for _, s := range sightings {
		v.tokens = append(v.tokens, s.tokens...)
	}
	for _, token := range v.tokens {
		places := 0
		if _, whole := integer(token); !whole {
			parts := decimalPattern().FindStringSubmatch(token)
			if parts == nil {
				v.isText = true
				break
			}
			places = len(parts[1])
		}
		v.fewestPlaces, v.mostPlaces = min(v.fewestPlaces, places), max(v.mostPlaces, places)
	}
	if v.isText {
		v.mostPlaces = 0
	}
	if len(v.tokens) > 0 {
		v.least, v.greatest = v.extremes(v.isText)
		v.shortest, v.longest = v.extremes(true)
		v.letters = v.alphabet()
	}
	return v
}

func (v *values) extremes(ofLengths bool) (least, greatest string) {
	numbers := v.tokens
	if ofLengths {
		numbers = nil
		for _, token := range v.tokens {
			numbers = append(numbers, strconv.Itoa(utf8.RuneCountInString(token)))
		}
	}
	return slices.MinFunc(numbers, compareNumbers), slices.MaxFunc(numbers, compareNumbers)
}

// compareNumbers is exact for integers, which may be too large for a float.
func compareNumbers(a, b string) int {
	x, wholeA := integer(a)
	y, wholeB := integer(b)
	if wholeA && wholeB {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(toFloat(a), toFloat(b))
}

func toFloat(token string) float64 {
	value, _ := strconv.ParseFloat(token, 64)
	return value
}

// always reports whether there are tokens, and each passes the test.
func (v *values) always(holds func(token string, known *binding) bool) bool {
	return len(v.tokens) > 0 && every(v.sightings, func(s sighting) bool {
		return every(s.tokens, func(token string) bool { return holds(token, s.known) })
	})
}

// alphabet returns the letters of the samples. Many letters of one class stand for the whole class.
func (v *values) alphabet() string {
	const many = 6
	set := map[rune]bool{}
	for _, token := range v.tokens {
		for _, letter := range token {
			set[letter] = true
		}
	}
	var text strings.Builder
	for _, class := range []string{"a-z", "A-Z", "0-9"} {
		var members []rune
		for letter := rune(class[0]); letter <= rune(class[2]); letter++ {
			if set[letter] {
				members = append(members, letter)
				delete(set, letter)
			}
		}
		if len(members) >= many {
			text.WriteString(class)
		} else {
			text.WriteString(string(members))
		}
	}
	for _, letter := range slices.Sorted(maps.Keys(set)) {
		text.WriteString(escapeLetter(letter))
	}
	return text.String()
}

// escapeLetter keeps a mark from being read as part of a range, a separator or the end of an alphabet.
func escapeLetter(letter rune) string {
	if strings.ContainsRune(`]\-|,/;'"~，、`, letter) {
		return `\` + string(letter)
	}
	return string(letter)
}

// words returns the few words that a text keeps to, such as the names of commands, or nil.
func (v *values) words() []string {
	const most = 5
	words := slices.Compact(slices.Sorted(slices.Values(v.tokens)))
	isWord := func(word string) bool {
		return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	if len(words) < 2 || len(words) > most || 2*len(words) > len(v.tokens) || v.greatest == "1" || !every(words, isWord) {
		return nil
	}
	return words
}
