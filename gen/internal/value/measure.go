package value

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/duipai/duipai/gen/internal/choice"
)

// Measure says how complicated a value is.
type Measure struct {
	Size  int      // numbers, tokens and containers
	Chars int      // characters of tokens, minus signs aside
	Ranks []uint64 // how far each part is from its simplest, in order
}

// Compare orders measures, simplest first.
func (m Measure) Compare(other Measure) int {
	return cmp.Or(m.Size-other.Size, m.Chars-other.Chars, slices.Compare(m.Ranks, other.Ranks))
}

// SimplerThan returns a test of whether a value is simpler than best. Most often sizes settle that.
func SimplerThan(best any) func(any) bool {
	size, measure := Size(best), sync.OnceValue(func() Measure { return Of(best) })
	return func(v any) bool {
		if other := Size(v); other != size {
			return other < size
		}
		return Of(v).Compare(measure()) < 0
	}
}

// MaxPlaces is the most decimal places that make a float simpler than others.
const MaxPlaces = 6

// Places counts the decimal places of f, up to MaxPlaces+1.
func Places(f float64) uint64 {
	for places := range MaxPlaces + 1 {
		if unit := math.Pow10(places); math.Round(f*unit)/unit == f {
			return uint64(places)
		}
	}
	return MaxPlaces + 1
}

// Size is the Size of v's Measure, at less cost.
func Size(v any) int {
	size := 0
	walk(v, visitor{
		number: func(int64, choice.Kind) { size++ },
		token:  func(string) { size++ },
	})
	return size
}

// Bulk counts the numbers, tokens and characters of v.
func Bulk(v any) int {
	bulk := 0
	walk(v, visitor{
		number: func(int64, choice.Kind) { bulk++ },
		token:  func(token string) { bulk += 1 + len(token) },
	})
	return bulk
}

// Of measures v.
func Of(v any) (m Measure) {
	if text, ok := v.(string); ok {
		m.Ranks = make([]uint64, 0, 3*len(text)/2+4)
	}
	walk(v, visitor{number: m.addNumber, token: m.addToken})
	return m
}

func (m *Measure) addNumber(n int64, kind choice.Kind) {
	m.Size++
	if kind == choice.Float {
		m.Ranks = append(m.Ranks, Places(choice.FromOrdinal(n)))
	}
	if kind == choice.Raw || n >= 0 {
		m.Ranks = append(m.Ranks, uint64(n), 0)
	} else {
		m.Ranks = append(m.Ranks, -uint64(n), 1)
	}
}

func (m *Measure) addToken(token string) {
	digits := token
	if len(token) > 1 && token[0] == '-' && isDigit(rune(token[1])) {
		digits = token[1:]
	}
	m.Size++
	m.Chars += len(digits)
	m.Ranks = append(m.Ranks, uint64(len(digits)))
	for _, r := range digits {
		m.Ranks = append(m.Ranks, uint64(charOrdinal(r)))
	}
	m.Ranks = append(m.Ranks, uint64(len(token)-len(digits)))
}

// Numbers lists the numbers, lengths and characters in v.
func Numbers(v any) (numbers []int64) {
	walk(v, visitor{
		number: func(n int64, kind choice.Kind) {
			if kind != choice.Char {
				numbers = append(numbers, n)
			}
		},
		token: func(token string) {
			if n, err := strconv.ParseInt(token, 10, 64); err == nil {
				numbers = append(numbers, n)
				return
			}
			for _, r := range token {
				numbers = append(numbers, int64(r))
			}
		},
	})
	return numbers
}

// Floats lists the ordinals of the floats in v.
func Floats(v any) (ordinals []int64) {
	walk(v, visitor{token: func(string) {}, number: func(n int64, kind choice.Kind) {
		if kind == choice.Float {
			ordinals = append(ordinals, n)
		}
	}})
	return ordinals
}

// visitor receives the parts of a value. Unsigned numbers have the kind Raw,
// and the length that follows the tokens of a string has the kind Char.
type visitor struct {
	number func(int64, choice.Kind)
	token  func(string)
	seen   map[reference]bool
}

func walk(v any, visit visitor) {
	visit.seen = map[reference]bool{}
	visit.walk(reflect.ValueOf(v))
}

func (w *visitor) walk(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		w.number(v.Int(), choice.Int)
	case v.CanUint():
		w.number(int64(v.Uint()), choice.Raw)
	case v.CanFloat():
		w.number(choice.Ordinal(v.Float()), choice.Float)
	case kind == reflect.Bool:
		w.number(bit(v.Bool()), choice.Int)
	case kind == reflect.String:
		for token := range strings.FieldsFuncSeq(v.String(), isBlank) {
			w.token(token)
		}
		w.number(int64(v.Len()), choice.Char)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			w.walk(v.Field(i))
		}
	case kind == reflect.Interface, kind == reflect.Pointer && firstVisit(w.seen, v):
		w.walk(v.Elem())
	case kind == reflect.Array, kind == reflect.Slice && firstVisit(w.seen, v):
		w.number(int64(v.Len()), choice.List)
		for i := range v.Len() {
			w.walk(v.Index(i))
		}
	case kind == reflect.Map && firstVisit(w.seen, v):
		w.number(int64(v.Len()), choice.List)
		for _, entry := range entries(v) {
			w.walk(entry.key)
			w.walk(entry.value)
		}
	}
}

// firstVisit is false for a reference that could be part of a cycle and was met before.
func firstVisit(seen map[reference]bool, v reflect.Value) bool {
	if v.IsNil() || !canCycle(v.Type().Elem()) && v.Kind() != reflect.Map || v.Kind() != reflect.Pointer && v.Len() == 0 {
		return true
	}
	ref := referenceTo(v)
	first := !seen[ref]
	seen[ref] = true
	return first
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
