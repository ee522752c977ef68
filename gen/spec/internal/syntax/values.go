package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/prime"
	"github.com/duipai/duipai/gen/internal/value"
)

// Position returns where a letter is in the alphabet, or -1.
func (f *Field) Position(r rune) int {
	if r < utf8.RuneSelf {
		return int(f.ascii[r]) - 1
	}
	if i, found := slices.BinarySearchFunc(f.Letters, r, value.CompareChars); found {
		return i
	}
	return -1
}

// HasGaps reports whether a field's values are other than evenly spaced.
func (f *Field) HasGaps() bool { return f.Members != nil || f.Prime }

// Snap returns the greatest of the field's values that is at most v. Its values start at lo.
func (f *Field) Snap(v, lo int64) int64 {
	switch {
	case f.Members != nil:
		at, found := slices.BinarySearch(f.Members, v)
		if !found {
			at = max(at-1, 0)
		}
		return f.Members[at]
	case f.Prime:
		return max(prime.AtMost(v), lo)
	case f.Step == 1:
		return v
	}
	return v - int64((uint64(v)-uint64(lo))%uint64(f.Step))
}

// Next returns the field's value after v, which must be one of them and not the greatest.
func (f *Field) Next(v int64) int64 {
	switch {
	case f.Members != nil:
		at, _ := slices.BinarySearch(f.Members, v)
		return f.Members[at+1]
	case f.Prime:
		return prime.AtLeast(v + 1)
	}
	return v + f.Step
}

// TowardZero returns the field's value in lo..hi that is next to v on the side of zero.
func (f *Field) TowardZero(v, lo, hi int64) int64 {
	v = min(max(v, lo), hi)
	below := f.Snap(v, lo)
	if below == v || below >= 0 || below == f.Snap(hi, lo) {
		return below
	}
	above := f.Next(below)
	if above > 0 && above+below > 0 && v <= 0 { // they are on both sides of zero, and the negative one is nearer
		return below
	}
	return above
}

// AppendValue prints a value. Where the number of decimal places is free, it has as few as it can, and then the given zeros.
func (f *Field) AppendValue(text []byte, number int64, zeros int) []byte {
	if f.Places == 0 && f.Pad == 0 && f.Words == nil {
		return strconv.AppendInt(text, number, 10)
	}
	if f.Words != nil {
		return append(text, f.Words[number]...)
	}
	places := f.Places
	for ; places > f.FewestPlaces && number%10 == 0; places-- {
		number /= 10
	}
	for ; places < f.Places && zeros > 0; zeros-- {
		number, places = number*10, places+1
	}
	if f.Pad == 0 {
		return value.AppendDecimal(text, number, places)
	}
	digits, negative := strings.CutPrefix(string(value.AppendDecimal(nil, number, places)), "-")
	if negative {
		text = append(text, '-')
	}
	whole, _, _ := strings.Cut(digits, ".")
	return append(append(text, strings.Repeat("0", max(f.Pad-len(whole), 0))...), digits...)
}

// Show prints a value, or a string's length, for a message.
func (f *Field) Show(number int64) string {
	if f.IsString() {
		return strconv.FormatInt(number, 10)
	}
	return string(f.AppendValue(nil, number, 0))
}

// ShowRange prints two bounds for a message.
func (f *Field) ShowRange(lo, hi int64) string { return f.Show(lo) + ".." + f.Show(hi) }

// pieceBounds returns the least and greatest length of a piece.
func (s *State) pieceBounds(piece *Field) (lo, hi int64) {
	lo, _ = s.Number(piece.Lo)
	hi, _ = s.Number(piece.Hi)
	return max(lo, 0), hi
}

// MatchPieces reports whether letters, as positions in the field's alphabet, are its pieces in a row.
// It also returns how many of them can begin such a string.
func (s *State) MatchPieces(f *Field, letters []int64) (good int, ok bool) {
	ends := make([]bool, len(letters)+1) // where the pieces so far can end
	ends[0] = true
	for _, piece := range f.Pieces {
		lo, hi := s.pieceBounds(piece)
		next := make([]bool, len(ends))
		// The piece can start anywhere in the run of its own letters, and the latest start is the one to keep.
		runStart, latestStart, latestLongEnough := 0, -1, -1
		for end := range ends {
			if end > 0 && piece.Position(f.Letters[letters[end-1]]) < 0 {
				runStart = end
			}
			if ends[end] {
				latestStart = end
			}
			if start := int64(end) - lo; start >= 0 && ends[start] {
				latestLongEnough = int(start)
			}
			next[end] = latestLongEnough >= runStart && int64(end-latestLongEnough) <= hi
			if latestStart >= runStart && int64(end-latestStart) <= hi {
				good = max(good, end)
			}
		}
		ends = next
	}
	return good, ends[len(letters)]
}

// FitPieces changes letters so that they are the field's pieces in a row.
// choose settles the length of each piece, from the range that is open to it.
func (s *State) FitPieces(f *Field, letters []int64, choose func(lo, hi int64) int64) {
	for i, piece := range f.Pieces {
		left := int64(len(letters))
		fewest, most := left, left // what the later pieces leave to this one
		for _, later := range f.Pieces[i+1:] {
			lo, hi := s.pieceBounds(later)
			fewest, most = max(fewest-min(hi, left), 0), max(most-lo, 0)
		}
		lo, hi := s.pieceBounds(piece)
		hi = max(min(hi, most), 0)
		length := choose(min(max(lo, fewest), hi), hi)
		for j, at := range letters[:length] {
			if piece.Position(f.Letters[at]) < 0 {
				letters[j] = int64(f.Position(piece.Letters[at%int64(len(piece.Letters))]))
			}
		}
		letters = letters[length:]
	}
}

// Balance turns round the brackets that could not be matched. There is an even number of them.
func (f *Field) Balance(letters []int64) {
	open, depth := int64(f.Position('(')), 0
	for i := range letters {
		if depth == 0 || letters[i] == open && depth < len(letters)-i {
			letters[i] = open
			depth++
		} else {
			letters[i] = 1 - open
			depth--
		}
	}
}
