// Package values copies, compares, encodes and prints the Go values that solvers take and return.
package values

import (
	"reflect"
	"slices"

	clone "github.com/huandu/go-clone"

	"github.com/duipai/duipai/gen"
)

// TextSize is the length of a string, and 0 for any other type.
func TextSize[T any](v *T) int {
	if text, isText := any(v).(*string); isText {
		return len(*text)
	}
	return 0
}

// HasPointers reports whether a T can hold something that has an identity.
func HasPointers[T any]() bool {
	return reaches(reflect.TypeFor[T](), nil, reflect.Pointer, reflect.Interface)
}

// Copier returns the cheapest way to copy a T deeply. The copy points to the
// same errors as the original, and to the same shared objects, if those are given.
func Copier[T any](shared *Shared) func(T) T {
	if HasPointers[T]() {
		return func(v T) T {
			copyInPlace(reflect.ValueOf(&v).Elem(), shared.has)
			return v
		}
	}
	if !reaches(reflect.TypeFor[T](), nil, reflect.Slice, reflect.Map) {
		return func(v T) T { return v }
	}
	for _, cloner := range []any{slices.Clone[[]int], slices.Clone[[]int64], slices.Clone[[]byte], slices.Clone[[]float64], slices.Clone[[]string]} {
		if cloneSlice, fits := cloner.(func(T) T); fits {
			return cloneSlice
		}
	}
	return func(v T) T { return clone.Clone(v).(T) }
}

// Unchanged reports whether a value still equals a copy that was made of it.
func Unchanged[T any](original, copied T) bool {
	return gen.Fingerprint(original) == gen.Fingerprint(copied)
}
