package value

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/choice"
)

// plainChars are the simplest characters, in order. All others follow by code point.
const plainChars = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ."

// classStarts are the ordinals of 0, a, A and the full stop. A character
// shrinks toward the first of its class.
var classStarts = [...]int64{0, 10, 36, 62}

func isBlank(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func charOrdinal(r rune) int64 {
	if isDigit(r) {
		return int64(r - '0')
	}
	if i := strings.IndexRune(plainChars, r); i >= 0 {
		return int64(i)
	}
	return int64(len(plainChars)) + int64(r)
}

// CompareChars orders characters, simplest first.
func CompareChars(a, b rune) int { return cmp.Compare(charOrdinal(a), charOrdinal(b)) }

func charLeaf(r rune) *choice.Node {
	ordinal := charOrdinal(r)
	class, exact := slices.BinarySearch(classStarts[:], ordinal)
	if !exact {
		class--
	}
	return choice.Number(choice.Char, ordinal, classStarts[class], int64(len(plainChars))+utf8.MaxRune)
}

// asciiLeaves are shared by all trees, which keeps a large grid small.
var asciiLeaves = func() (leaves [utf8.RuneSelf]*choice.Node) {
	for r := range leaves {
		leaves[r] = charLeaf(rune(r))
	}
	return leaves
}()

func readChars(text string) *choice.Node {
	chars := make([]*choice.Node, 0, len(text))
	for _, r := range text {
		if r < utf8.RuneSelf {
			chars = append(chars, asciiLeaves[r])
		} else {
			chars = append(chars, charLeaf(r))
		}
	}
	return choice.Sequence(chars)
}

func appendChars(text []byte, word *choice.Node) []byte {
	for _, char := range word.Kids {
		if plain := int64(len(plainChars)); char.Value < plain {
			text = append(text, plainChars[max(char.Value, 0)])
		} else {
			text = utf8.AppendRune(text, rune(char.Value-plain))
		}
	}
	return text
}

// ReadText returns text as a list of lines, each a list of tokens. A token is a
// number, with Shift decimal places, or a list of characters. With digitRows,
// a line that is one run of digits is read as characters, as in a grid or a bit string.
func ReadText(text string, digitRows bool) *choice.Node {
	var lines []*choice.Node
	for line := range strings.Lines(text) {
		fields := strings.FieldsFunc(line, isBlank)
		tokens := make([]*choice.Node, len(fields))
		for i, field := range fields {
			if !digitRows || len(fields) > 1 || len(field) == 1 || len(lines) == 0 && len(line) < len(text) {
				tokens[i] = readNumber(field)
			}
			if tokens[i] == nil {
				tokens[i] = readChars(field)
			}
		}
		lines = append(lines, choice.Sequence(tokens))
	}
	return choice.Sequence(lines)
}

// readNumber returns nil unless the token is a number that prints back the same.
func readNumber(token string) *choice.Node {
	whole, fraction, _ := strings.Cut(token, ".")
	n, err := strconv.ParseInt(whole+fraction, 10, 64)
	if err != nil || len(fraction) > 18 {
		return nil
	}
	number := choice.Number(choice.Int, n, math.MinInt64, math.MaxInt64)
	number.Shift = uint8(len(fraction))
	if string(appendNumber(make([]byte, 0, 24), number)) != token {
		return nil
	}
	return number
}

func appendNumber(text []byte, number *choice.Node) []byte {
	return AppendDecimal(text, number.Value, int(number.Shift))
}

// AppendDecimal prints number/10^places with that many decimal places.
func AppendDecimal(text []byte, number int64, places int) []byte {
	if places == 0 {
		return strconv.AppendInt(text, number, 10)
	}
	digits, negative := strings.CutPrefix(strconv.FormatInt(number, 10), "-")
	if negative {
		text = append(text, '-')
	}
	digits = strings.Repeat("0", max(0, places+1-len(digits))) + digits
	point := len(digits) - places
	return append(text, digits[:point]+"."+digits[point:]...)
}

// WriteText is the inverse of ReadText, with single blanks between tokens.
func WriteText(root *choice.Node, finalNewline bool) string {
	var text []byte
	for i, line := range root.Kids {
		for j, token := range line.Kids {
			if j > 0 {
				text = append(text, ' ')
			}
			if token.IsLeaf() {
				text = appendNumber(text, token)
			} else {
				text = appendChars(text, token)
			}
		}
		if i < len(root.Kids)-1 || finalNewline {
			text = append(text, '\n')
		}
	}
	return string(text)
}
