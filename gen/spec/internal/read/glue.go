package read

import (
	"strings"

	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// ownPart returns the start of a token that belongs to a field, when the next item is glued to it.
// The field takes as much as it can.
func (r *Reader) ownPart(f *syntax.Field, token string, lo, hi int64) string {
	length := 0
	switch {
	case f.Words != nil:
		for _, word := range f.Words {
			if strings.HasPrefix(token, word) {
				length = max(length, len(word))
			}
		}
	case f.IsString():
		length = len(token)
		for at, letter := range token {
			if f.Position(letter) < 0 || hi == 0 {
				return token[:at]
			}
			hi--
		}
	case f.Bag != nil:
		for length = min(len(token), longestGluedMember); length > 0; length-- {
			if _, held := MemberOf(&r.State, f.Bag, token[:length]); held {
				break
			}
		}
	default:
		length = numeralLength(f, token, lo, hi)
	}
	if length == 0 { // so that the complaint shows what is there
		return token
	}
	return token[:length]
}

const longestGluedMember = 256

// numeralLength allows a number no more digits than its bounds have.
func numeralLength(f *syntax.Field, token string, lo, hi int64) (length int) {
	takeDigits := func(most int) {
		for ; most > 0 && length < len(token) && '0' <= token[length] && token[length] <= '9'; most-- {
			length++
		}
	}
	if strings.HasPrefix(token, "-") {
		length++
	}
	wholeDigits := func(bound int64) int {
		whole, _, _ := strings.Cut(strings.TrimPrefix(f.Show(bound), "-"), ".")
		return len(whole)
	}
	takeDigits(max(wholeDigits(lo), wholeDigits(hi)))
	if f.Places > 0 && strings.HasPrefix(token[length:], ".") {
		length++
		takeDigits(f.Places)
	}
	return length
}
